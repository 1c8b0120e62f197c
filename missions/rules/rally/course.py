"""A battalion's course from a melee until it is available again. Distances are in UD."""

from math import ceil
from typing import Literal

from msgspec import Struct

from missions.rules.tracker import Illegal
from rulekit.words import say

Result = Literal["draw", "fall_back", "retreat", "rout", "won"]
State = Literal["routing", "retreating", "falling_back", "halted", "unformed", "available"]
Marker = Literal["red", "white"]

LADDER: tuple[State, ...] = (
    "routing",
    "retreating",
    "falling_back",
    "halted",
    "unformed",
    "available",
)
DISORDERED: tuple[State, ...] = ("routing", "retreating", "falling_back", "halted")
MOVES: dict[State, int] = {"routing": 4, "retreating": 2, "falling_back": 1}
BEATEN: dict[Result, State] = {
    "fall_back": "falling_back",
    "retreat": "retreating",
    "rout": "routing",
}
ACTION_POINTS = 3
REFORMING_COST = 2
QUICK_PACE = 4
ORDINARY_PACE = 3


class Melee(Struct, frozen=True):
    result: Result
    turn: int = 1
    pursued: bool = False
    pursues: bool = False
    # The turns on which each of these reaches the battalion.
    small_arms: tuple[int, ...] = ()
    artillery: tuple[int, ...] = ()
    general: tuple[int, ...] = ()


class RallyTurn(Struct, frozen=True):
    """How a turn ends. `move` includes any push, and is forwards only for a victor."""

    turn: int
    state: State
    move: int
    distance: int
    marker: Marker | None
    action_points: int


class ReturnTurns(Struct, frozen=True):
    quick: int
    ordinary: int


def course(melee: Melee) -> tuple[RallyTurn, ...]:
    turns = [_melee_turn(melee)]
    while turns[-1].state != "available":
        turns.append(_next_turn(turns[-1], melee))
    return tuple(turns)


def on_turn(melee: Melee, turn: int) -> RallyTurn:
    """For the turn of the melee or any later one."""
    turns = course(melee)
    if turn <= turns[-1].turn:
        return turns[turn - melee.turn]
    return RallyTurn(turn, "available", 0, turns[-1].distance, None, ACTION_POINTS)


def back_on_turn(melee: Melee) -> ReturnTurns:
    last = course(melee)[-1]
    return ReturnTurns(
        quick=last.turn + ceil(last.distance / QUICK_PACE),
        ordinary=last.turn + ceil(last.distance / ORDINARY_PACE),
    )


def check_pursuit(melee: Melee) -> None:
    if melee.pursued and melee.result not in ("retreat", "rout"):
        raise Illegal("cannot_be_pursued", say("Only a retreating or routed unit can be pursued."))
    if melee.pursues and melee.result != "won":
        raise Illegal("cannot_pursue", say("Only the winner of a melee can pursue."))


def _melee_turn(melee: Melee) -> RallyTurn:
    check_pursuit(melee)
    if melee.result == "draw":
        return RallyTurn(melee.turn, "unformed", 1, 1, "red", 0)
    if melee.pursues:
        return RallyTurn(melee.turn, "halted", 2, 1, "red", 0)
    if melee.result == "won":
        return RallyTurn(melee.turn, "unformed", 1, 0, "red", 0)
    state: State = "routing" if melee.pursued else BEATEN[melee.result]
    move = (2 if melee.pursued else 1) + MOVES[state]
    return RallyTurn(melee.turn, state, move, move, None, 0)


def _next_turn(last: RallyTurn, melee: Melee) -> RallyTurn:
    turn = last.turn + 1
    held = (last.state == "retreating" and turn in melee.small_arms) or (
        last.state == "routing" and turn in melee.artillery
    )
    steps = (not held) + (turn in melee.general)
    state = LADDER[min(LADDER.index(last.state) + steps, len(LADDER) - 1)]
    if state in ("unformed", "available"):
        return RallyTurn(turn, state, 0, last.distance, "white", ACTION_POINTS - REFORMING_COST)
    move = MOVES.get(state, 0)
    return RallyTurn(turn, state, move, last.distance + move, None, 0)
