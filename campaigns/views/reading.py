"""Pages that are only read: the journal and the rules."""

from django.http import HttpResponse

from campaigns.rules import attrition
from campaigns.rules.absence import MOST_TURNS_AWAY
from campaigns.rules.effects import SITE_OF
from campaigns.rules.state import Effect
from campaigns.selectors.desk import dates_ahead
from campaigns.selectors.journal import entries
from campaigns.views.guards import Context, Visit, campaign_page
from campaigns.wording.battles import word_effects
from campaigns.wording.earnings import word_claims
from campaigns.wording.factions import word_faction
from mapgraph.sites import Site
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
    sites = {
        site.value: {
            "site": site,
            "name": names.site(site),
            "texts": [
                text
                for _, text in word_effects(
                    [Effect(kind, "defender") for kind, of in SITE_OF.items() if of == site],
                    "defender",
                    names,
                )
            ],
        }
        for site in Site
    }
    return visit.page(
        "campaigns/series_rules.html" if visit.campaign.is_series else "campaigns/rules.html",
        allowance=attrition.allowance(situation.game),
        factions=[word_faction(f) for f in attrition.factions(situation.game).values()],
        most_away=MOST_TURNS_AWAY,
        sites=sites,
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
