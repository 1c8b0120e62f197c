from datetime import datetime

from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.rules.offers import Duty
from campaigns.selectors.desk import desk
from campaigns.selectors.state import BattleState, battle_state
from web.api.endpoint import operation


class Awaited(Struct, frozen=True):
    player: int
    duty: Duty


class Desk(Struct, frozen=True):
    """`closed_late` is when the latest close was due, if it came over an hour after that."""

    waiting_for: list[Awaited]
    disputes: list[BattleState]
    scheduler_ran_at: datetime | None
    scheduler_stalled: bool
    closed_late: datetime | None


class DeskView(CampaignEndpoint):
    @operation(login=True)
    def get(self) -> Desk:
        """For organisers: who is holding things up, disputes, and the scheduler's health."""
        self.require_organiser()
        found = desk(self.situation)
        return Desk(
            waiting_for=[Awaited(player, duty) for player, duty in found.waiting_for.items()],
            disputes=[
                battle_state(battle, self.situation.setup.options) for battle in found.disputes
            ],
            scheduler_ran_at=found.scheduler_ran_at,
            scheduler_stalled=found.scheduler_stalled,
            closed_late=found.closed_late,
        )
