"""What an organiser needs to keep a campaign moving."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from campaigns.models import Heartbeat
from campaigns.rules import offers
from campaigns.rules.calendar import TurnDates, combat_deadline, deployment_deadline, forecast
from campaigns.rules.moves import Phase
from campaigns.rules.offers import Duty
from campaigns.rules.state import Battle
from campaigns.selectors.situation import Situation


@dataclass(frozen=True)
class Desk:
    waiting_for: dict[int, Duty]
    disputes: list[Battle]
    scheduler_ran_at: datetime | None
    scheduler_stalled: bool
    # When the clock's latest close was due, if it came more than an hour after that.
    closed_late: datetime | None


def desk(situation: Situation) -> Desk:
    ran_at = Heartbeat.objects.values_list("at", flat=True).first()
    patience = timedelta(seconds=max(settings.SWEEP_SECONDS * 4, 120))
    recent = situation.campaign.journal.filter(kind="clock", turn__gte=situation.campaign.turn - 1)
    late = [
        datetime.fromisoformat(events[0]["due"])
        for events in recent.values_list("events", flat=True)
        if events[0]["type"] == "closed_late"
    ]
    return Desk(
        waiting_for=offers.duties(situation.game),
        disputes=[b for b in situation.state.battles.values() if b.status == "disputed"],
        scheduler_ran_at=ran_at,
        scheduler_stalled=ran_at is None or timezone.now() - ran_at > patience,
        closed_late=late[0] if late else None,
    )


def dates_ahead(situation: Situation) -> list[TurnDates]:
    """The closings of the turns whose conquest phase is still to close."""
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
    if phase == Phase.LOBBY and not game.owners:
        opens = deployment_deadline(schedule, opens) or opens
    if phase == Phase.CONQUEST and (combat := combat_deadline(schedule, opens, clock.slot)):
        dates, opens = [TurnDates(turn, opens, combat)], combat
    first = turn if phase in (Phase.LOBBY, Phase.DEPLOYMENT) else turn + 1
    return dates + forecast(schedule, opens, range(first, game.options.turns + 1), clock.slot)
