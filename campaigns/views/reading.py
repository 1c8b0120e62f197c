"""Pages that are only read: the journal and the rules."""

from django.http import HttpResponse

from campaigns.rules import attrition
from campaigns.rules.absence import MOST_TURNS_AWAY
from campaigns.selectors.desk import dates_ahead
from campaigns.selectors.journal import entries
from campaigns.views.guards import Context, Visit, campaign_page
from campaigns.wording.earnings import word_claims
from campaigns.wording.factions import factions_offered, word_faction
from campaigns.wording.sites import describe_sites
from missions.selectors.catalogue import find_missions
from missions.wording import mission_name


@campaign_page("readers")
def journal(visit: Visit) -> HttpResponse:
    before = visit.request.GET.get("before", "")

    def context() -> Context:
        page = entries(
            visit.situation, int(before) if before.isdecimal() and len(before) < 10 else None
        )
        return {"journal": page, "older": page and page[-1].number > 1 and page[-1].number}

    return visit.live_page("campaigns/journal.html", context)


@campaign_page("readers")
def rules(visit: Visit) -> HttpResponse:
    situation = visit.situation
    names, options = situation.names, situation.game.options
    listed = set(situation.game.sites.values())
    return visit.page(
        "campaigns/series_rules.html" if visit.campaign.is_series else "campaigns/rules.html",
        allowance=attrition.allowance(situation.game),
        factions=[word_faction(f, options.setting) for f in factions_offered(options).values()],
        most_away=MOST_TURNS_AWAY,
        sites=[
            site for site in describe_sites(names) if site.key in listed or not options.is_mapless
        ],
        notes=[(names.sector(s), note) for s, note in situation.game.board.notes.items()],
        supplying=[kind.name for kind in names.site_kinds().values() if kind.supplies],
        options=options,
        claims_earned=word_claims(options.claims),
        has_aid=options.has_aid,
        has_teams=options.teams_win or any(p.team for p in situation.players.values()),
        pool=situation.game.pool,
        missions={
            s: mission_name(m) for s, m in find_missions(situation.game.pool.missions).items()
        },
        dates=dates_ahead(situation),
        scheduled=situation.setup.schedule is not None,
    )
