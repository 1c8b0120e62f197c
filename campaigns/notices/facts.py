"""What a notice says, as data. Stored for good: add to these, never rename.

A fact holds only what every member of the campaign may know, unless it `is_secret`.
"""

from datetime import datetime
from typing import ClassVar, Literal

from msgspec import Struct

from accounts.models import Topic
from campaigns.rules import events, offers
from campaigns.rules.moves import Phase, Result, Verdict
from campaigns.rules.secret_work import Work
from campaigns.rules.state import Battle, Lineup, Manner

Duty = Literal["deploy", "act", "prepare", "report", "confirm", "orders"]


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
    # None with no stake.
    sector: str | None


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
    lineup: Lineup = ()
    winner: int | None = None
    major: bool = False
    victory_points: tuple[int, ...] | None = None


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


class Reminded(BaseFact, frozen=True, tag="reminded"):
    """By an organiser, of a duty that everybody can see."""

    topic = Topic.REMINDER
    turn: int
    duty: offers.Duty
    battle: int | None


class Fought(Struct, frozen=True):
    sides: tuple[int, int]
    result: Verdict
    manner: Manner
    lineup: Lineup = ()
    winner: int | None = None
    major: bool = False


def fought(battle: Battle) -> Fought:
    assert battle.result
    manner = battle.manner or "played"
    return Fought(battle.sides, battle.result, manner, battle.lineup, battle.won_by, battle.major)


class TurnOutcome(BaseFact, frozen=True, tag="turn_outcome"):
    """One player's turn. `sectors` is None in a series."""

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
    teams: tuple[str, ...] = ()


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


class OrdersWanted(BaseFact, frozen=True, tag="orders_wanted"):
    topic = Topic.GO
    turn: int
    until: datetime | None


class OpenTurn(BaseFact, frozen=True, tag="open_turn"):
    topic = Topic.GO
    turn: int
    until: datetime | None


class Contest(BaseFact, frozen=True, tag="contest"):
    topic = Topic.CHALLENGE
    battle: int
    opponent: int
    sector: str


class BattleOff(BaseFact, frozen=True, tag="battle_off"):
    topic = Topic.BATTLE
    battle: int
    lineup: Lineup
    by: int | None


class BattleOver(BaseFact, frozen=True, tag="battle_over"):
    """A result that applied at once."""

    topic = Topic.OUTCOME
    battle: int
    fought: Fought


class LandLost(BaseFact, frozen=True, tag="land_lost"):
    topic = Topic.OUTCOME
    sector: str
    by: int


class ClaimsToSpend(BaseFact, frozen=True, tag="claims_to_spend"):
    topic = Topic.OUTCOME
    count: int


class GameToRule(BaseFact, frozen=True, tag="game_to_rule"):
    battle: int
    lineup: Lineup


class DateOff(BaseFact, frozen=True, tag="date_off"):
    topic = Topic.BATTLE
    battle: int
    by: int
    at: datetime
    how: Literal["cancelled", "declined", "withdrawn"]


class ReportDisputed(BaseFact, frozen=True, tag="report_disputed"):
    topic = Topic.REPORT
    battle: int
    by: int
    reason: str


class Ruled(BaseFact, frozen=True, tag="ruled"):
    topic = Topic.OUTCOME
    battle: int
    fought: Fought
    reason: str


class CorrectionMade(BaseFact, frozen=True, tag="correction"):
    topic = Topic.OUTCOME
    change: events.Awarded | events.Reassigned | events.LossesEntered
    reason: str


class RewindMade(BaseFact, frozen=True, tag="rewind"):
    topic = Topic.OUTCOME
    reason: str


class SeatChangedHands(BaseFact, frozen=True, tag="seat_changed_hands"):
    player: int
    is_free: bool


class SeatLost(BaseFact, frozen=True, tag="seat_lost"):
    """Its reader may no longer be a member, so it holds the one name that it needs."""

    topic = Topic.OUTCOME
    army: str


class LinkMade(BaseFact, frozen=True, tag="link_made"):
    """By an organiser, for its reader's seat."""

    topic = Topic.GO


class OpponentChanged(BaseFact, frozen=True, tag="opponent_changed"):
    topic = Topic.BATTLE
    battle: int
    opponent: int
    is_free: bool


class OrderPlayed(BaseFact, frozen=True, tag="order_played"):
    topic = Topic.GO
    action: events.Acted


class NoOrderLegal(BaseFact, frozen=True, tag="no_order_legal"):
    topic = Topic.GO


class PlanDropped(BaseFact, frozen=True, tag="plan_dropped"):
    topic = Topic.BATTLE
    battle: int
    prepare: bool = True


class WorkDropped(BaseFact, frozen=True, tag="work_dropped"):
    topic = Topic.GO
    work: tuple[Work, ...]


class CounterChanged(BaseFact, frozen=True, tag="counter_changed"):
    topic = Topic.OUTCOME
    change: events.CounterAdjusted


class TitleChanged(BaseFact, frozen=True, tag="title_changed"):
    topic = Topic.OUTCOME
    change: events.TitleGiven | events.TitleTakenBack


class NewsFromOrganiser(BaseFact, frozen=True, tag="news"):
    topic = Topic.NEWS
    text: str


class SeatKept(BaseFact, frozen=True, tag="seat_kept"):
    """`prequel` is the name of the campaign that the reader played in."""

    topic = Topic.NEWS
    prequel: str


Fact = (
    YourGo
    | UnderAttack
    | Paired
    | BattleAhead
    | ReportToConfirm
    | DateProposed
    | DateAgreed
    | DeadlineNear
    | Reminded
    | TurnOutcome
    | CampaignOver
    | DisputeToRule
    | SeasonBreak
    | ShortHanded
    | LateClose
    | OrdersWanted
    | OpenTurn
    | Contest
    | BattleOff
    | BattleOver
    | LandLost
    | ClaimsToSpend
    | GameToRule
    | DateOff
    | ReportDisputed
    | Ruled
    | CorrectionMade
    | RewindMade
    | SeatChangedHands
    | SeatLost
    | LinkMade
    | OpponentChanged
    | OrderPlayed
    | NoOrderLegal
    | PlanDropped
    | WorkDropped
    | CounterChanged
    | TitleChanged
    | NewsFromOrganiser
    | SeatKept
)


def is_secret(fact: Fact) -> bool:
    """Whether it shows, by being there at all, that its reader had secret work or had none."""
    owes_action = isinstance(fact, DeadlineNear) and fact.duty == "act"
    return owes_action or isinstance(fact, NoOrderLegal | WorkDropped)
