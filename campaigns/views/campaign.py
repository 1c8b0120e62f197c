"""The campaign's page: the map, and what to do now."""

from dataclasses import astuple

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.forms.move import form_key, read_move
from campaigns.rules import conquest
from campaigns.rules.moves import Phase, Plan, SetLastingChoice
from campaigns.selectors import access
from campaigns.selectors.aid import helps
from campaigns.selectors.desk import next_awaited
from campaigns.selectors.journal import entries
from campaigns.selectors.pointing import Attack, Choice, Pointed, choice_for
from campaigns.selectors.rows import rows_for
from campaigns.services.play import make_move
from campaigns.views import orders, panels, series
from campaigns.views.front_page import front_page
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.views.map import map_context
from web.live import already_has


@campaign_page("readers")
def campaign(visit: Visit) -> HttpResponse:
    if visit.campaign.is_series:
        return series.series_page(visit)
    return front_page(visit, "campaigns/campaign.html", lambda: _context(visit))


@campaign_page("members", ("POST",))
def moves(visit: Visit) -> HttpResponse:
    query = ""
    with telling_refusals(visit.request):
        move = read_move(visit.posted, visit.campaign.time_zone)
        stands_in = visit.viewer.is_organiser and move.player not in (None, visit.viewer.number)
        if stands_in:
            query = f"?as={move.player}"
        key, seen = form_key(visit.posted, move), visit.posted.get("plan_seen")
        after = make_move(visit.campaign, visit.actor, move, key, plan_seen=seen)
        if stands_in and (seat := next_awaited(after, visit.viewer, move)):
            query = "" if seat == visit.viewer.number else f"?as={seat}"
        if isinstance(move, SetLastingChoice):
            # Nothing else on the page would change.
            messages.success(visit.request, _("Your choice is saved."))
        elif isinstance(move, Plan):
            messages.success(visit.request, _("Your orders are saved."))
    if visit.posted.get("back") == "desk":
        return visit.go_to("desk")
    return visit.go_to("campaign", query=query)


def _context(visit: Visit) -> Context:
    situation, seat, query = visit.situation, visit.seat, visit.request.GET
    game, players = situation.game, situation.players
    pointed = Pointed(
        query.get("sector"),
        query.get("from"),
        tuple(query.getlist("pick")),
        query.get("mission"),
        query.get("opponent"),
        "instead" in query,
    )
    choice = choice_for(situation, visit.viewer, seat, pointed)
    number = seat.number if seat else 0
    chosen_mission = {"mission": pointed.mission} if pointed.mission in choice.missions else {}
    composing = orders.composing(visit, choice)
    kept = {"draft": composing["draft"]} if composing and composing["draft"] else {}
    return {
        **panels.now(situation, visit.viewer, seat),
        "choice": choice,
        "map": map_context(situation, choice, seat),
        "sector": choice.sector and panels.sector_facts(situation, choice.sector),
        **_other_attacks(visit, choice, {**kept, **chosen_mission}),
        "unpick": [
            (sector, visit.query(pick=[s for s in choice.picking.picked if s != sector], **kept))
            for sector in choice.picking.picked
        ]
        if choice.picking
        else [],
        "seated": len(players),
        "own_battles": [b.id for b in game.undecided() if number in b.players],
        "to_move": players.get(game.progress.to_move or 0),
        "has_acted": game.progress.phase == Phase.CONQUEST and number in game.progress.acted,
        "may_alert": not game.clock.paused_at
        and seat
        and conquest.may_alert_while_engaged(game, number),
        "orders": orders.given(visit, choice),
        "composing": composing,
        "kept_query": visit.query(**kept),
        "is_ready": number in game.progress.ready,
        "instead": choice.claim
        and _may_act_on(choice)
        and visit.query(sector=choice.sector, instead=1, **kept),
        "helps": helps(situation, number) if choice.mode in ("act", "plan") else [],
        **_overview(visit, choice),
    }


def _may_act_on(choice: Choice) -> bool:
    return any(choice.sector in land for land in astuple(choice.targets))


def _other_attacks(visit: Visit, choice: Choice, kept: Context) -> Context:
    """From another sector, or against another member of the team that holds this one."""
    if (chosen := choice.attack) is None:
        return {}
    if choice.sector in choice.claimable:
        kept = {**kept, "instead": 1}
    has_team = len({attack.move.opponent for attack in choice.attacks}) > 1

    def link(attack: Attack) -> tuple[Attack, str]:
        named = {"from": attack.move.source or ""}
        if has_team:
            named["opponent"] = str(attack.move.opponent)
        return attack, visit.query(sector=attack.move.target, **named, **kept)

    return {
        "stakes": [link(a) for a in choice.attacks if a.move.opponent == chosen.move.opponent],
        "opponents": [link(a) for a in choice.attacks if a.move.source == chosen.move.source],
    }


def _overview(visit: Visit, choice: Choice) -> Context:
    """What no tap changes. It is most of the page, so it is not sent to a page that has it."""
    situation, seat = visit.situation, visit.seat
    basis = access.etag(visit.campaign, visit.viewer, seat and seat.number).strip('"')
    if already_has(visit.request, basis):
        # The list's form carries a draft of orders, so it is sent again while there can be one.
        has_draft = seat is not None and seat.number in situation.game.progress.unready
        listed = has_draft and panels.listed_targets(situation, choice.targets, choice.claimable)
        return {"basis": basis, "same": True, "listed": listed}
    return {
        "basis": basis,
        "same": False,
        "teams": panels.teams(situation),
        "listed": panels.listed_targets(situation, choice.targets, choice.claimable),
        **rows_for(situation, seat)._asdict(),
        "journal": entries(situation, size=panels.JOURNAL_SHOWN),
    }
