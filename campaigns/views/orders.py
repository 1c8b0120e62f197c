"""A seat's secret orders on the campaign's page: those given, and those being put together."""

import msgspec

from campaigns.rules.moves import MAX_ORDERS, Action, Aid, Alert, Pass, Phase
from campaigns.selectors.aid import team_mates
from campaigns.selectors.pointing import Choice
from campaigns.views.guards import Context, Visit
from campaigns.wording.orders import word_order
from web.seen import digest


def written(*orders: Action) -> str:
    return msgspec.json.encode(orders).decode()


def composing(visit: Visit, choice: Choice) -> Context | None:
    """Sealed orders are ranked in the address and sent whole, as the last ones end the phase."""
    seat, situation = visit.seat, visit.situation
    if not (seat and choice.mode == "plan" and seat.number in situation.game.progress.unready):
        return None
    try:
        draft = msgspec.json.decode(visit.request.GET.get("draft", "[]"), type=list[Action])
    except msgspec.DecodeError:
        draft = []
    draft = draft[: MAX_ORDERS - 1]
    longer = list(dict.fromkeys([*draft, choice.action])) if choice.action else draft
    return {
        "draft": written(*draft) if draft else "",
        "list": [word_order(order, situation.names) for order in draft],
        "with_action": written(*longer),
        "with_alert": written(*draft, Alert()),
        "seen": digest(()),
        "with_pass": written(*draft, Pass()),
        "goes_on": len(longer) < MAX_ORDERS and visit.query(draft=written(*longer)),
    }


def given(visit: Visit, choice: Choice) -> Context | None:
    """The standing orders, with the whole new plan that each button would leave."""
    seat, situation = visit.seat, visit.situation
    if not (seat and visit.viewer.may_see_secrets_of(seat)):
        return None
    if visit.campaign.phase in (Phase.LOBBY, Phase.FINISHED) or visit.campaign.paused_at:
        return None
    if not situation.game.options.has_conquest:
        return None
    secrets = situation.state.seats[seat.number]
    plan = secrets.plan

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
        "seen": digest(plan),
        "is_full": len(plan) >= MAX_ORDERS,
        "lasting_choice": secrets.lasting_choice,
    }
