"""Ships of the line: the table's four quarters, counted once after the last turn."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from missions.rules.board import SIDES, Board, Button, Field, Grid, Panel, Side, other
from missions.rules.dystopian.four_turns import (
    MOST_FLEET_POINTS,
    Engagement,
    FourTurns,
    outright_winner,
)
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import Words, say, verbatim

# At the table the zones are numbered from the first side's corner, as on the diagram.
STARTS: dict[Side, int] = {"a": 0, "b": 3}
ZONES = (
    say("1: corner of %(side)s", side="a"),
    say("2: long edge of %(side)s", side="a"),
    say("3: long edge of %(side)s", side="b"),
    say("4: corner of %(side)s", side="b"),
)
FORCES = tuple(
    Field(f"zone_{number}", say("Zone %(zone)s", zone=zone), most=MOST_FLEET_POINTS, default=0)
    for number, zone in enumerate(ZONES, 1)
)
Forces = Mapping[Side, Sequence[int]]


def holders(forces: Forces) -> list[Side | None]:
    return [
        outright_winner({"a": a, "b": b}) for a, b in zip(forces["a"], forces["b"], strict=True)
    ]


def zone_points(forces: Forces, starts: Mapping[Side, int]) -> dict[Side, int]:
    if starts["a"] == starts["b"]:
        raise Illegal("same_start", say("The two fleets cannot start in the same zone."))
    held = holders(forces)
    return {side: held.count(side) + (held[starts[other(side)]] == side) for side in SIDES}


class Quarters(Engagement, frozen=True):
    forces: dict[Side, tuple[int, ...]] = {}


class ShipsOfTheLine(FourTurns[Quarters]):
    state_type = Quarters

    def counted(self, state: Quarters) -> bool:
        return len(state.forces) == 2

    def points(self, state: Quarters) -> dict[Side, int]:
        return zone_points(state.forces, STARTS) if self.counted(state) else dict.fromkeys(SIDES, 0)

    @action(*FORCES, sided=True, about=lambda state, side: state.forces.get(side), amends=True)
    def count(self, state: Quarters, tap: Tap) -> Quarters:
        self.require_over(state)
        if self.counted(state):
            raise Illegal("already_counted", say("The zones are scored once. Undo to recount."))
        forces = tuple(tap.values[field.name] for field in FORCES)
        tap.log(
            say(
                "%(side)s, fleet points in zones 1 to 4: %(forces)s.",
                side=tap.side,
                forces=" / ".join(map(str, forces)),
            )
        )
        return replace(state, forces={**state.forces, tap.side: forces})

    def board(self, state: Quarters, secrets_of: Side | None) -> Board:
        sides = [self.side_panel(state, side, _buttons(state, side)) for side in SIDES]
        notes = (
            say("After turn 4, a zone is worth 1 point, or 2 if the enemy started there."),
            say("More fleet points hold it. A model is where its bow is, or its centre if 360°."),
        )
        grid = self._grid(state) if state.forces else None
        return self.board_of(state, *sides, Panel(say("Zones"), notes=notes, grid=grid))

    def _grid(self, state: Quarters) -> Grid:
        def force(side: Side, zone: int) -> Words:
            return verbatim(state.forces[side][zone] if side in state.forces else "…")

        def holder(zone: int) -> Words:
            if not self.counted(state):
                return verbatim("…")
            side = holders(state.forces)[zone]
            return _name(side) if side else say("Nobody")

        rows = tuple(
            (name, force("a", z), force("b", z), holder(z)) for z, name in enumerate(ZONES)
        )
        return Grid((say("Zone"), _name("a"), _name("b"), say("Held by")), rows)


def _name(side: Side) -> Words:
    return say("%(side)s", side=side)


def _buttons(state: Quarters, side: Side) -> tuple[Button, ...]:
    if not state.over:
        return ()
    if side in state.forces:
        entered = zip(FORCES, state.forces[side], strict=True)
        return (Button("count", say("Recount"), side, suggested={f.name: n for f, n in entered}),)
    return (Button("count", say("Count our fleet"), side, hint=say("In fleet points"), main=True),)
