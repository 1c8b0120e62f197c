"""What an organiser needs to keep a campaign moving."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from campaigns.models import Heartbeat
from campaigns.rules import claims, combat, offers
from campaigns.rules.calendar import (
    Calendar,
    TurnDates,
    combat_deadline,
    deployment_deadline,
    forecast,
)
from campaigns.rules.moves import Action, ClaimSector, Confirm, Move, Phase, Plan
from campaigns.rules.offers import Duty
from campaigns.rules.state import Battle
from campaigns.selectors.access import Viewer
from campaigns.selectors.situation import Situation


@dataclass(frozen=True)
class Desk:
    waiting_for: dict[int, Duty]
    # With the recorded games that no player can answer.
    disputes: list[Battle]
    scheduler_ran_at: datetime | None
    scheduler_stalled: bool
    # When the clock's latest close was due, if it came more than an hour after that.
    closed_late: datetime | None


def last_sweep() -> tuple[datetime | None, bool]:
    """When the scheduler last ran, and whether that is too long ago."""
    ran_at = Heartbeat.objects.values_list("at", flat=True).first()
    patience = timedelta(seconds=max(settings.SWEEP_SECONDS * 4, 120))
    return ran_at, ran_at is None or timezone.now() - ran_at > patience


def desk(situation: Situation) -> Desk:
    ran_at, stalled = last_sweep()
    recent = situation.campaign.journal.filter(kind="clock", turn__gte=situation.campaign.turn - 1)
    late = [
        datetime.fromisoformat(events[0]["due"])
        for events in recent.values_list("events", flat=True)
        if events[0]["type"] == "closed_late"
    ]
    return Desk(
        waiting_for=offers.duties(situation.game),
        disputes=[b for b in situation.game.undecided() if combat.needs_ruling(situation.game, b)],
        scheduler_ran_at=ran_at,
        scheduler_stalled=stalled,
        closed_late=late[0] if late else None,
    )


def next_awaited(situation: Situation, viewer: Viewer, made: Move) -> int | None:
    """The seat that an organiser who has just moved for another should move for next."""
    game = situation.game
    if not isinstance(made, Action | Plan | Confirm | ClaimSector):
        return None
    duties, unspent = offers.duties(game), claims.unspent(game)
    if isinstance(made, Plan) and game.options.play != "sealed":
        # They may well have another standing order to leave.
        return None
    if made.player and (
        claims.claimable(game, made.player) or duties.get(made.player) == "confirm"
    ):
        return made.player
    may_order = {n for n, player in situation.players.items() if viewer.may_see_secrets_of(player)}
    awaited = [
        *(n for n, duty in duties.items() if duty in ("pick", "go")),
        *(n for n, duty in duties.items() if duty == "orders" and n in may_order),
        *(n for n, duty in duties.items() if duty == "confirm"),
        *(n for n in unspent if claims.claimable(game, n)),
    ]
    return next(iter(awaited), None)


def dates_ahead(situation: Situation) -> list[TurnDates]:
    """The closings of the turns whose conquest, or only phase, is still to close."""
    game = situation.game
    schedule, clock, phase, turn = (
        game.schedule,
        game.clock,
        game.progress.phase,
        game.progress.turn,
    )
    if phase == Phase.FINISHED or clock.paused_at or game.options.series:
        return []
    opens, dates = clock.deadline or game.now, []
    if phase == Phase.LOBBY and not game.owners and game.options.is_drafted:
        opens = deployment_deadline(schedule, opens) or opens
    if phase == Phase.CONQUEST and (ends := combat_deadline(schedule, opens, clock.slot)):
        dates, opens = [TurnDates(turn, opens, ends)], ends
    if phase == Phase.COMBAT and clock.deadline and schedule and not game.options.has_conquest:
        dates = [TurnDates(turn, opens, opens)]
    first = turn if phase in (Phase.LOBBY, Phase.DEPLOYMENT) else turn + 1
    turns, one_phase = range(first, game.options.turns + 1), not game.options.has_conquest
    return dates + forecast(schedule, opens, turns, clock.slot, one_phase)


def is_open_in_break(situation: Situation) -> bool:
    """A break that is planned over a turn that has opened does not move it."""
    schedule, state = situation.setup.schedule, situation.state
    if not isinstance(schedule, Calendar) or state.clock.slot is None:
        return False
    is_open = state.progress.phase in (Phase.CONQUEST, Phase.COMBAT)
    return is_open and schedule.on_holiday(state.clock.slot)


def results_due(situation: Situation) -> datetime | None:
    """When this turn's combat closes, if conquest runs to its deadline."""
    game = situation.game
    if game.progress.phase == Phase.CONQUEST:
        return combat_deadline(game.schedule, game.clock.deadline or game.now, game.clock.slot)
    return game.clock.deadline
