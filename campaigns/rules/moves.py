"""Everything that a player or an organiser can ask for, as it is written in the API."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from campaigns.rules.pool import Slug
from mapgraph.native import SectorId
from rulekit.text import Reason, Story

MAX_ORDERS = 5

Number = Annotated[int, Meta(ge=0, le=1_000_000)]
Result = Literal["attacker", "defender", "draw"]
Verdict = Literal["attacker", "defender", "draw", "void"]
LastingChoice = Literal["pass", "alert", "annex"]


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


Action = Deploy | Challenge | Annex | Alert | Pass


class Plan(BaseMove, frozen=True, tag="plan"):
    orders: tuple[Action, ...]


class SetLastingChoice(BaseMove, frozen=True, tag="set_lasting_choice"):
    choice: LastingChoice


class Report(BaseMove, frozen=True, tag="report"):
    battle: Number
    result: Result
    forfeit: bool = False
    story: Story | None = None


class Confirm(BaseMove, frozen=True, tag="confirm"):
    battle: Number
    result: Result | None = None
    forfeit: bool | None = None
    story: Story | None = None


class Dispute(BaseMove, frozen=True, tag="dispute"):
    battle: Number
    reason: Reason


class WithdrawReport(BaseMove, frozen=True, tag="withdraw_report"):
    battle: Number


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
    battle: Number
    result: Verdict
    reason: Reason
    forfeit: bool = False


SecretMove = Plan | SetLastingChoice
PlayerMove = Action | SecretMove | Report | Confirm | Dispute | WithdrawReport
OrganiserMove = Start | ClosePhase | AdvanceSeason | Pause | Resume | Finish | SetDeadline | Rule
Move = PlayerMove | OrganiserMove
