"""One battalion's rally, without a table."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from missions.rules.rally.course import Melee, RallyTurn, Result, ReturnTurns, back_on_turn, course

Turns = Annotated[tuple[Annotated[int, Meta(ge=1, le=999)], ...], Meta(max_length=100)]


class MeleeAndAftermath(Struct, frozen=True, forbid_unknown_fields=True):
    result: Result
    pursued: bool = False
    pursues: bool = False
    small_arms: Turns = ()
    artillery: Turns = ()
    general: Turns = ()


class RallyCourse(Struct, frozen=True):
    turns: tuple[RallyTurn, ...]
    back_on_turn: ReturnTurns


def rally(given: MeleeAndAftermath) -> RallyCourse:
    """Each turn from a melee on turn 1. Fire or a general that changes nothing is ignored."""
    melee = Melee(**asdict(given))
    return RallyCourse(course(melee), back_on_turn(melee))


CALCULATORS: dict[str, Callable[[Any], Struct]] = {"rally": rally}
