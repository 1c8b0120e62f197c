"""Everything that a player or an organiser can ask for, as it is written in the API."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from campaigns.rules.options import NewOptions
from campaigns.rules.pool import Slug
from mapgraph.native import SectorId
from mapgraph.site_kinds import SiteKey
from rosters.rules.covert import Covert, CovertPlan, Spent
from rosters.rules.models import MAX_MODELS, Model, ModelId
from rosters.rules.roster import Fate
from rulekit.text import Label, Name, Reason, Story

MAX_ORDERS = 5
MOST_SIDES = MOST_A_SIDE = 8

Number = Annotated[int, Meta(ge=0, le=1_000_000)]
Tally = Annotated[int, Meta(ge=0, le=10_000)]
Die = Annotated[int, Meta(ge=1, le=20)]
ModelIds = Annotated[tuple[ModelId, ...], Meta(max_length=MAX_MODELS)]
Result = Literal["attacker", "defender", "draw"]
Verdict = Literal["attacker", "defender", "draw", "void"]
LastingChoice = Literal["pass", "alert", "annex"]
SideIndex = Annotated[int, Meta(ge=0, le=MOST_SIDES - 1)]
# One for each side.
Tallies = Annotated[tuple[Tally, ...], Meta(min_length=2, max_length=MOST_SIDES)]
# Seats by their numbers, and guests by their names.
Party = Annotated[tuple[Number | Name, ...], Meta(min_length=1, max_length=MOST_A_SIDE)]


class Phase(StrEnum):
    LOBBY = "lobby"
    DEPLOYMENT = "deployment"
    CONQUEST = "conquest"
    COMBAT = "combat"
    SEASON_BREAK = "season_break"
    FINISHED = "finished"


class BaseMove(
    Struct,
    frozen=True,
    kw_only=True,
    tag_field="type",
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    player: Number | None = None
    turn: Number | None = None
    phase: Phase | None = None


class Deploy(BaseMove, frozen=True, tag="deploy"):
    sectors: Annotated[tuple[SectorId, ...], Meta(max_length=20)]
    bastion: SectorId | None = None


class Challenge(BaseMove, frozen=True, tag="challenge"):
    opponent: Number
    target: SectorId = field(name="to")
    source: SectorId | None = field(name="from", default=None)
    mission: Slug | None = None


class Annex(BaseMove, frozen=True, tag="annex"):
    sector: SectorId


class Alert(BaseMove, frozen=True, tag="alert"):
    pass


class Pass(BaseMove, frozen=True, tag="pass"):
    pass


class Aid(BaseMove, frozen=True, tag="aid"):
    ally: Number


Action = Deploy | Challenge | Annex | Aid | Alert | Pass


class Plan(BaseMove, frozen=True, tag="plan"):
    orders: tuple[Action, ...]


class SetLastingChoice(BaseMove, frozen=True, tag="set_lasting_choice"):
    choice: LastingChoice


class Score(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Each pair is the attacker's, then the defender's. `stolen` and `kept` are baggage packs."""

    victory_points: tuple[Tally, Tally] = (0, 0)
    stolen: tuple[Tally, Tally] = (0, 0)
    kept: tuple[Tally, Tally] = (0, 0)


class Losses(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One side's own. A fielded model that is not in `fates` is fit."""

    fates: Annotated[dict[ModelId, Fate], Meta(max_length=MAX_MODELS)] = {}
    called_retreat: bool = False


def _missing(name: str) -> ValueError:
    """In msgspec's own words, so that it is told like any other missing field."""
    return ValueError(f"Object missing required field `{name}`")


class Report(BaseMove, frozen=True, tag="report"):
    """It needs `result` or `winner`, which is a side's index from 0, or null for a draw."""

    battle: Number
    result: Result | None = None
    forfeit: bool = False
    story: Story | None = None
    score: Score | None = None
    losses: Losses | None = None
    major: bool = False
    victory_points: Tallies | None = None
    winner: SideIndex | UnsetType | None = UNSET

    def __post_init__(self) -> None:
        if self.result is None and self.winner is UNSET:
            raise _missing("result")


class Confirm(BaseMove, frozen=True, tag="confirm"):
    battle: Number
    result: Result | None = None
    forfeit: bool | None = None
    story: Story | None = None
    score: Score | None = None
    losses: Losses | None = None
    major: bool | None = None
    victory_points: Tallies | None = None
    winner: SideIndex | UnsetType | None = UNSET


class Dispute(BaseMove, frozen=True, tag="dispute"):
    """Like a confirmation, it may say what was seen, and is refused if the report has changed."""

    battle: Number
    reason: Reason
    result: Result | None = None
    forfeit: bool | None = None
    score: Score | None = None
    major: bool | None = None
    victory_points: Tallies | None = None
    winner: SideIndex | UnsetType | None = UNSET


class RecordGame(BaseMove, frozen=True, tag="record_game"):
    """A game already played. `winner` is a side's index from 0, or null for a draw."""

    sides: Annotated[tuple[Party, ...], Meta(min_length=2, max_length=MOST_SIDES)]
    winner: SideIndex | None
    major: bool = False
    story: Story | None = None
    victory_points: Tallies | None = None


class CallOff(BaseMove, frozen=True, tag="call_off"):
    battle: Number


class ClaimSector(BaseMove, frozen=True, tag="claim"):
    sector: SectorId


class AdjustCounter(BaseMove, frozen=True, tag="adjust_counter"):
    """A player spends their own, with `by` below 0. An organiser adds `to`, and may also give."""

    counter: Slug
    by: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
    reason: Reason
    to: Number | None = None


class WithdrawReport(BaseMove, frozen=True, tag="withdraw_report"):
    battle: Number


class EnterLosses(BaseMove, frozen=True, tag="enter_losses"):
    battle: Number
    losses: Losses


class WriteList(BaseMove, frozen=True, tag="write_list"):
    models: Annotated[tuple[Model, ...], Meta(max_length=MAX_MODELS)]
    faction: Label = "other"
    commander: ModelId | None = None


class FreezeList(BaseMove, frozen=True, tag="freeze_list"):
    pass


class Upkeep(BaseMove, frozen=True, tag="upkeep"):
    battle: Number
    maintained: ModelIds = ()


class Regenerate(BaseMove, frozen=True, tag="regenerate"):
    battle: Number
    model: ModelId
    die: Die | None = None


class Recover(BaseMove, frozen=True, tag="recover"):
    battle: Number
    model: ModelId
    spent: Spent = 0
    die: Die | None = None


class Abandon(BaseMove, frozen=True, tag="abandon"):
    battle: Number
    model: ModelId


class NameCommander(BaseMove, frozen=True, tag="name_commander"):
    battle: Number
    model: ModelId


class PlanCovertly(BaseMove, frozen=True, tag="plan_covertly"):
    battle: Number
    plan: CovertPlan


class RollCovert(BaseMove, frozen=True, tag="roll_covert"):
    battle: Number
    action: Covert
    die: Die | None = None


class PickArmy(BaseMove, frozen=True, tag="pick_army"):
    battle: Number
    models: ModelIds
    leader: ModelId | None = None
    final: bool = False


class CarryOver(BaseMove, frozen=True, tag="carry_over"):
    """Proposes it, or agrees to the other side's proposal. `agree` false takes either back."""

    battle: Number
    agree: bool = True


class Away(BaseMove, frozen=True, tag="away"):
    """With no `turns`, the first that the player can still miss."""

    turns: Annotated[tuple[Number, ...], Meta(max_length=50)] = ()


class Withdraw(BaseMove, frozen=True, tag="withdraw"):
    pass


class Return(BaseMove, frozen=True, tag="return"):
    pass


class Start(BaseMove, frozen=True, tag="start"):
    pass


class ClosePhase(BaseMove, frozen=True, tag="close_phase"):
    pass


class AdvanceSeason(BaseMove, frozen=True, tag="advance_season"):
    pass


class Pause(BaseMove, frozen=True, tag="pause"):
    pass


class Resume(BaseMove, frozen=True, tag="resume"):
    pass


class Finish(BaseMove, frozen=True, tag="finish"):
    pass


class SetDeadline(BaseMove, frozen=True, tag="set_deadline"):
    at: Annotated[datetime, Meta(tz=True)]


class Rule(BaseMove, frozen=True, tag="rule"):
    """It needs a `reason`, and `result` or `winner`."""

    battle: Number
    result: Verdict | None = None
    reason: Reason | UnsetType = UNSET
    forfeit: bool = False
    # In place of the report's.
    score: Score | None = None
    # For a past battle whose sector has changed hands since.
    if_changed_hands: Literal["keep", "transfer"] | None = None
    major: bool = False
    victory_points: Tallies | None = None
    winner: SideIndex | UnsetType | None = UNSET

    def __post_init__(self) -> None:
        if self.result is None and self.winner is UNSET:
            raise _missing("result")
        if self.reason is UNSET:
            raise _missing("reason")


class Pair(BaseMove, frozen=True, tag="pair"):
    pairs: Annotated[tuple[tuple[Number, Number], ...], Meta(min_length=1, max_length=250)]


class ForceDefaults(BaseMove, frozen=True, tag="force_defaults"):
    battle: Number


class AmendLosses(BaseMove, frozen=True, tag="amend_losses"):
    battle: Number
    losses: Losses
    reason: Reason


class Reassign(BaseMove, frozen=True, tag="reassign"):
    sector: SectorId
    reason: Reason
    # None frees the sector.
    to: Number | None = None


class SetSite(BaseMove, frozen=True, tag="set_site"):
    sector: SectorId
    reason: Reason
    site: SiteKey | None = None


class SetBorder(BaseMove, frozen=True, tag="set_border"):
    between: tuple[SectorId, SectorId]
    exists: bool
    reason: Reason


class Award(BaseMove, frozen=True, tag="award"):
    to: Number
    points: Annotated[int, Meta(ge=-1000, le=1000)]
    reason: Reason


class SetOptions(BaseMove, frozen=True, tag="set_options"):
    """With `discard_counters`, it may remove a counter that armies hold."""

    options: NewOptions
    reason: Reason
    discard_counters: bool = False


class GiveTitle(BaseMove, frozen=True, tag="give_title"):
    to: Number
    title: Name


class TakeBackTitle(BaseMove, frozen=True, tag="take_back_title"):
    to: Number
    title: Name


class Rewind(BaseMove, frozen=True, tag="rewind"):
    to: Annotated[int, Meta(ge=0, le=2**31 - 1)]
    reason: Reason


Correction = Reassign | SetSite | SetBorder | Award | SetOptions
PresenceMove = Away | Withdraw | Return
PreparationMove = (
    Upkeep | Regenerate | Recover | Abandon | NameCommander | PlanCovertly | RollCovert | PickArmy
)
# An organiser can make these only for a seat that nobody holds, by account or by link.
SecretMove = Plan | SetLastingChoice | WriteList | FreezeList | PlanCovertly | PickArmy
BattleMove = Report | Confirm | Dispute | WithdrawReport | EnterLosses | CarryOver | CallOff
SpendingMove = ClaimSector | AdjustCounter
PlayerMove = (
    Action | SecretMove | BattleMove | PreparationMove | PresenceMove | RecordGame | SpendingMove
)
TitleMove = GiveTitle | TakeBackTitle
ClockMove = Start | ClosePhase | AdvanceSeason | Pause | Resume | Finish | SetDeadline
OrganiserMove = (
    ClockMove | Rule | Pair | ForceDefaults | AmendLosses | Correction | Rewind | TitleMove
)
Move = PlayerMove | OrganiserMove
