"""The campaign's page: the map, and what to do now."""

import msgspec
from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.forms.move import form_key, read_move
from campaigns.rules import conquest
from campaigns.rules.moves import MAX_ORDERS, Action, Aid, Alert, Phase, SetLastingChoice
from campaigns.selectors import access
from campaigns.selectors.aid import helps, team_mates
from campaigns.selectors.journal import entries
from campaigns.selectors.pointing import Choice, Pointed, choice_for
from campaigns.selectors.rows import rows_for
from campaigns.services.play import make_move
from campaigns.views import panels, series
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.views.map import map_context
from campaigns.wording.orders import word_order
from web.live import already_has, in_one_trip


@campaign_page("readers")
def campaign(visit: Visit) -> HttpResponse:
    if visit.campaign.is_series:
        return series.front_page(visit)
    return visit.live_page("campaigns/campaign.html", lambda: _context(visit))


@in_one_trip
@campaign_page("members", ("POST",))
def moves(visit: Visit) -> HttpResponse:
    query = ""
    with telling_refusals(visit.request):
        move = read_move(visit.posted, visit.campaign.time_zone)
        if visit.viewer.is_organiser and move.player not in (None, visit.viewer.number):
            query = f"?as={move.player}"
        make_move(visit.campaign, visit.account, move, form_key(visit.posted, move))
        if isinstance(move, SetLastingChoice):
            # Nothing else on the page would change.
            messages.success(visit.request, _("Your choice is saved."))
    if visit.posted.get("back") == "desk":
        return visit.go_to("desk")
    return visit.go_to("campaign", query=query)


def _context(visit: Visit) -> Context:
    situation, seat, query = visit.situation, visit.seat, visit.request.GET
    game, players = situation.game, situation.players
    pointed = Pointed(
        query.get("sector"), query.get("from"), tuple(query.getlist("pick")), query.get("mission")
    )
    choice = choice_for(situation, visit.viewer, seat, pointed)
    number = seat.number if seat else 0
    chosen_mission = {"mission": pointed.mission} if pointed.mission in choice.missions else {}
    return {
        **panels.now(situation, visit.viewer, seat),
        "choice": choice,
        "map": map_context(situation, choice, seat),
        "sector": choice.sector and panels.sector_facts(situation, choice.sector),
        "stakes": [
            (a, visit.query(sector=a.move.target, **{"from": a.move.source}, **chosen_mission))
            for a in choice.attacks
        ],
        "unpick": [
            (sector, visit.query(pick=[s for s in choice.picking.picked if s != sector]))
            for sector in choice.picking.picked
        ]
        if choice.picking
        else [],
        "seated": len(players),
        "to_move": players.get(game.progress.to_move or 0),
        "has_acted": game.progress.phase == Phase.CONQUEST and number in game.progress.acted,
        "may_alert": not game.clock.paused_at
        and seat
        and conquest.may_alert_while_engaged(game, number),
        "orders": _orders(visit, choice),
        "helps": helps(situation, number) if choice.mode in ("act", "plan") else [],
        **_overview(visit, choice),
    }


def _overview(visit: Visit, choice: Choice) -> Context:
    """What no tap changes. It is most of the page, so it is not sent to a page that has it."""
    situation, seat = visit.situation, visit.seat
    basis = access.etag(visit.campaign, visit.viewer, seat and seat.number).strip('"')
    if already_has(visit.request, basis):
        return {"basis": basis, "same": True}
    return {
        "basis": basis,
        "same": False,
        "teams": panels.teams(situation),
        "listed": panels.listed_targets(situation, choice.targets),
        **rows_for(situation, seat)._asdict(),
        "journal": entries(situation, size=panels.JOURNAL_SHOWN),
    }


def _orders(visit: Visit, choice: Choice) -> Context | None:
    """The standing orders, with the whole new plan that each button would leave."""
    seat, situation = visit.seat, visit.situation
    if not (seat and visit.viewer.may_see_secrets_of(seat)):
        return None
    if visit.campaign.phase in (Phase.LOBBY, Phase.FINISHED) or visit.campaign.paused_at:
        return None
    secrets = situation.state.seats[seat.number]
    plan = secrets.plan

    def written(*orders: Action) -> str:
        return msgspec.json.encode(orders).decode()

    def adding(order: Action | None) -> str | None:
        room = choice.mode == "plan" and len(plan) < MAX_ORDERS
        return written(*plan, order) if order is not None and room and order not in plan else None

    return {
        "list": [
            {
                "text": word_order(order, situation.names),
                "without": written(*plan[:rank], *plan[rank + 1 :]),
                "raised": rank
                and written(*plan[: rank - 1], order, plan[rank - 1], *plan[rank + 1 :]),
            }
            for rank, order in enumerate(plan)
        ],
        "with_action": adding(choice.action),
        "with_alert": adding(Alert()),
        "with_aid": [
            (situation.players[ally], longer)
            for ally in team_mates(situation.game, seat.number)
            if (longer := adding(Aid(ally)))
        ],
        "is_full": len(plan) >= MAX_ORDERS,
        "lasting_choice": secrets.lasting_choice,
    }
