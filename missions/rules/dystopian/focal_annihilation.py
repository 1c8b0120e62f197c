"""Focal annihilation: each fleet goes for the other's island and its bunker."""

from typing import Literal

from msgspec.structs import replace

from missions.rules.board import SIDES, Board, Button, Field, Panel, Side
from missions.rules.dystopian.four_turns import Engagement, FourTurns
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import say

Bunker = Literal["intact", "destroyed", "captured"]
Presence = Literal["absent", "contested", "alone"]
POINTS_NEEDED = 2
BUNKER_POINTS = {"intact": 0, "destroyed": 2, "captured": 3}
ISLAND_POINTS = {"absent": 0, "contested": 1, "alone": 2}
FATES = {
    "destroyed": say("Their bunker destroyed: +2"),
    "captured": say("Their bunker captured: +3"),
}
PRESENCES = {
    "alone": say("Near, alone: +2"),
    "contested": say("Both near: +1"),
    "absent": say("Not near: 0"),
}


def presence_of(near_enemy_island: bool, enemy_near_it: bool) -> Presence:
    if not near_enemy_island:
        return "absent"
    return "contested" if enemy_near_it else "alone"


def siege_points(presence: Presence, enemy_bunker: Bunker) -> int:
    return ISLAND_POINTS[presence] + BUNKER_POINTS[enemy_bunker]


class Siege(Engagement, frozen=True):
    # Both are keyed by the attacking side.
    bunkers: dict[Side, Bunker] = {}
    islands: dict[Side, Presence] = {}
    # The islands can still change, until somebody ends the game.
    waiting: bool = False


class FocalAnnihilation(FourTurns[Siege]):
    state_type = Siege
    points_needed = POINTS_NEEDED

    def counted(self, state: Siege) -> bool:
        return len(state.islands) == 2 and not state.waiting

    def points(self, state: Siege) -> dict[Side, int]:
        return {
            side: siege_points(state.islands.get(side, "absent"), state.bunkers.get(side, "intact"))
            for side in SIDES
        }

    @action(Field("fate", say("Enemy bunker"), "choice", choices=tuple(FATES.items())), sided=True)
    def bunker(self, state: Siege, tap: Tap) -> Siege:
        if tap.side in state.bunkers:
            rule = say("A bunker scores once: destroyed or captured, never both.")
            raise Illegal("bunker_scored", rule)
        if self.counted(state):
            raise Illegal("already_counted", say("The points are final. Undo to change them."))
        fate = tap.values["fate"]
        tap.log(say("%(side)s, at the enemy island. %(what)s.", side=tap.side, what=FATES[fate]))
        return replace(state, bunkers={**state.bunkers, tap.side: fate})

    @action(
        Field("presence", say("Enemy island"), "choice", choices=tuple(PRESENCES.items())),
        # Every button sets it. A program written for 0.1.0 does not, and ends on the second island.
        Field("wait", say("Wait for the end of the count"), "tick"),
        sided=True,
        about=lambda state, side: state.islands.get(side),
    )
    def island(self, state: Siege, tap: Tap) -> Siege:
        self.require_over(state)
        wait = tap.values["wait"]
        if self.counted(state) or (tap.side in state.islands and not wait):
            raise Illegal("already_counted", say("An island is scored once. Undo to change it."))
        presence = tap.values["presence"]
        what = PRESENCES[presence]
        tap.log(say("%(side)s, at the enemy island. %(what)s.", side=tap.side, what=what))
        return replace(state, islands={**state.islands, tap.side: presence}, waiting=wait)

    @action(about=lambda state, side: (state.islands, state.bunkers))
    def end_count(self, state: Siege, tap: Tap) -> Siege:
        if self.counted(state):
            raise Illegal("already_counted", say("The points are final. Undo to change them."))
        if len(state.islands) < 2:
            raise Illegal(
                "islands_owed", say("First say how each fleet stands at the enemy island.")
            )
        tap.log(say("The count is final."))
        return replace(state, waiting=False)

    def board(self, state: Siege, secrets_of: Side | None) -> Board:
        sides = [self._side(state, side) for side in SIDES]
        if self.counted(state):
            return self.board_of(state, *sides)
        if not state.over:
            note = say("Tap what you do to the enemy’s bunker. The islands score after turn 4.")
            return self.board_of(state, Panel(notes=(note,)), *sides)
        note = say("Is each fleet within 10 cm of the enemy island? Enter any bunker too.")
        end = Button(
            "end_count",
            say("End the game"),
            hint=say("Once both islands are entered"),
            main=True,
            idle=len(state.islands) < 2,
        )
        return self.board_of(state, Panel(notes=(note,)), *sides, Panel().holding([end]))

    def _side(self, state: Siege, side: Side) -> Panel:
        bunker, island = state.bunkers.get(side), state.islands.get(side)
        if self.counted(state):
            notes = [FATES[bunker]] if bunker else []
            notes.append(say("Enemy island. %(what)s", what=PRESENCES[state.islands[side]]))
            return self.side_panel(state, side, (), tuple(notes))
        buttons = [
            Button(
                "bunker",
                label,
                side,
                {"fate": fate},
                main=not state.over,
                tally="✓" if fate == bunker else "",
                idle=bool(bunker),
            )
            for fate, label in FATES.items()
        ]
        if state.over:
            buttons += [
                Button(
                    "island",
                    label,
                    side,
                    {"presence": presence, "wait": True},
                    main=not island,
                    tally="✓" if presence == island else "",
                    idle=presence == island,
                )
                for presence, label in PRESENCES.items()
            ]
        return self.side_panel(state, side, tuple(buttons))
