"""One side's part in a battle: its strategic phase, its army and its own report."""

from typing import Literal

from msgspec import Struct

from rosters.rules.covert import Covert, CovertPlan
from rosters.rules.sums import Term, total

Step = Literal[
    "list", "upkeep", "recovery", "commander", "plan", "wait", "roll", "army", "ready", "over"
]
BaggageUse = Literal["victory_points", "action_points"]
# While a side is at one of these, the battle cannot have been played.
BEFORE_THE_ARMY: tuple[Step, ...] = ("upkeep", "recovery", "commander", "plan", "roll")


class Roll(Struct, frozen=True):
    kind: Covert | Literal["regeneration", "recovery"]
    model: int | None
    terms: tuple[Term, ...]
    die: int
    # For a casualty, the battle of the wound. Rolls stored by 0.1.0 lack it.
    wounded_in: int | None = None

    @property
    def target(self) -> int:
        return total(self.terms)

    @property
    def succeeded(self) -> bool:
        return self.die <= self.target


class RuledScore(Struct, frozen=True):
    """What an organiser's ruling gave one side. `won` says which result it goes with."""

    won: bool
    victory_points: int
    stolen: int
    kept: int


class Preparation(Struct, frozen=True):
    # The points that this side may field.
    size: int
    # Stored, so that a list of who owes what needs no roster.
    step: Step = "list"
    # Fixed by the side's first choice. Until then its last casualties can still be entered.
    action_points: tuple[Term, ...] | None = None
    # A plan's cost is secret with it, and so is only added at the reveal.
    spent: int = 0
    maintained: tuple[int, ...] | None = None
    rolls: tuple[Roll, ...] = ()
    # For the wounds of a battle that does not count, kept for a ruling that it does after all.
    annulled_rolls: tuple[Roll, ...] = ()
    new_commander: bool = False
    # Secret until both are in.
    plan: CovertPlan | None = None
    revealed: bool = False
    # The rolls that the reveal set, each with its target's terms, until they are made.
    to_roll: dict[Covert, tuple[Term, ...]] = {}
    strategos: int = 0
    barred: int | None = None
    # Secret until the battle is reported, but for a successful reconnaissance.
    army: tuple[int, ...] = ()
    leader: int | None = None
    final: bool = False
    # Set by a report. Withdrawing it hides nothing again, unless an army was still to be picked.
    fought: bool = False
    called_retreat: bool = False
    ruled_score: RuledScore | None = None
    # Fixed when the turn ends, since the option may change before a ruling undoes the score.
    baggage_use: BaggageUse | None = None

    def achieved(self, action: Covert) -> bool:
        return any(roll.kind == action and roll.succeeded for roll in self.rolls)
