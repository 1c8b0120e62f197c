"""Picking for hundreds of players takes a second or more, so it is done before the lock is taken.

On SQLite that lock is the whole site's.
"""

from dataclasses import dataclass
from datetime import datetime

from campaigns.models import Campaign
from campaigns.rules.engine import Outcome
from campaigns.rules.moves import Phase
from campaigns.selectors.situation import Situation

MANY_PLAYERS = 40


@dataclass(frozen=True)
class Ahead:
    """What the rules made of a situation that was not locked."""

    situation: Situation
    outcome: Outcome

    def outcome_in(self, locked: Situation) -> Outcome | None:
        """None if anything has changed since, and the rules must be asked again."""
        then, now = ((s.campaign.version, s.state) for s in (self.situation, locked))
        return self.outcome if then == now else None


def has_many_picks_to_come(campaign: Campaign) -> bool:
    return campaign.phase in (Phase.LOBBY, Phase.DEPLOYMENT) and campaign.capacity >= MANY_PLAYERS


def is_slow_to_settle(situation: Situation, now: datetime) -> bool:
    clock = situation.state.clock
    is_due = clock.wake_at and clock.deadline and clock.deadline <= now
    return bool(is_due) and has_many_picks_to_come(situation.campaign)
