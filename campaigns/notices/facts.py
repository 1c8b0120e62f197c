"""What a notice says, as data. Stored for good: add to these, never rename.

A fact holds only what every member of the campaign may know.
"""

from datetime import datetime
from typing import ClassVar, Literal

from msgspec import Struct

from accounts.models import Topic
from campaigns.rules.moves import Phase, Result, Verdict
from campaigns.rules.state import Manner

Duty = Literal["deploy", "act", "prepare", "report", "confirm"]


class BaseFact(Struct, frozen=True, tag_field="type"):
    topic: ClassVar[Topic] = Topic.ORGANISING


class YourGo(BaseFact, frozen=True, tag="your_go"):
    topic = Topic.GO
    turn: int
    phase: Phase
    until: datetime | None


class UnderAttack(BaseFact, frozen=True, tag="challenged"):
    topic = Topic.CHALLENGE
    battle: int
    by: int
    sector: str


class Paired(BaseFact, frozen=True, tag="paired"):
    topic = Topic.CHALLENGE
    battle: int
    sides: tuple[int, int]
    sector: str


class BattleAhead(BaseFact, frozen=True, tag="battle_ahead"):
    topic = Topic.BATTLE
    battle: int
    opponent: int
    prepare: bool
    until: datetime | None


class ReportToConfirm(BaseFact, frozen=True, tag="report_to_confirm"):
    topic = Topic.REPORT
    battle: int
    by: int
    sides: tuple[int, int]
    result: Result
    forfeit: bool


class DateProposed(BaseFact, frozen=True, tag="date_proposed"):
    topic = Topic.BATTLE
    battle: int
    by: int
    at: datetime


class DateAgreed(BaseFact, frozen=True, tag="date_agreed"):
    topic = Topic.BATTLE
    battle: int
    by: int
    at: datetime


class DeadlineNear(BaseFact, frozen=True, tag="deadline_near"):
    topic = Topic.REMINDER
    at: datetime
    duty: Duty
    battle: int | None


class Fought(Struct, frozen=True):
    sides: tuple[int, int]
    result: Verdict
    manner: Manner


class TurnOutcome(BaseFact, frozen=True, tag="turn_outcome"):
    """One player's turn. `sectors` is None in a series, and when a later turn has also ended."""

    topic = Topic.OUTCOME
    turn: int
    battles: tuple[Fought, ...]
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    sectors: int | None
    missed: bool
    wiped_out: bool
    dormant: bool


class CampaignOver(BaseFact, frozen=True, tag="campaign_over"):
    topic = Topic.OUTCOME
    winners: tuple[int, ...]


class DisputeToRule(BaseFact, frozen=True, tag="dispute"):
    battle: int
    by: int
    reason: str


class SeasonBreak(BaseFact, frozen=True, tag="season_break"):
    season: int


class ShortHanded(BaseFact, frozen=True, tag="short_handed"):
    pass


class LateClose(BaseFact, frozen=True, tag="closed_late"):
    due: datetime


Fact = (
    YourGo
    | UnderAttack
    | Paired
    | BattleAhead
    | ReportToConfirm
    | DateProposed
    | DateAgreed
    | DeadlineNear
    | TurnOutcome
    | CampaignOver
    | DisputeToRule
    | SeasonBreak
    | ShortHanded
    | LateClose
)
