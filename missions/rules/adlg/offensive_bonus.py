"""At each turn's end, the army that has advanced less takes provisional losses."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from missions.rules.adlg.armies import MOST_UNITS, Battle
from missions.rules.adlg.battle import BattleTracker, take_provisionally
from missions.rules.board import SIDES, Board, Button, Field, Figure, Panel, Side, other
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import say

MOST_FOR_THE_HALF = 4
Units = Annotated[int, Meta(ge=0, le=MOST_UNITS)]


class Advance(Struct, frozen=True, forbid_unknown_fields=True):
    """Units in the enemy's half. Those in the deployment zone count in `in_zone` alone."""

    in_half: Units
    in_zone: Units


class Offensive(Battle, frozen=True, kw_only=True):
    counting: bool = False
    advances: dict[Side, Advance] = {}


def score(advance: Advance) -> int:
    return min(advance.in_half // 2, MOST_FOR_THE_HALF) + advance.in_zone // 2


def provisional_losses(own: Advance, enemy: Advance) -> int:
    return max(0, score(enemy) - score(own))


class OffensiveBonus(BattleTracker[Offensive]):
    state_type = Offensive

    @action(
        Field("in_half", say("In their half, outside the zone"), most=MOST_UNITS, default=0),
        Field("in_zone", say("In their deployment zone"), most=MOST_UNITS, default=0),
        sided=True,
        about=lambda state, side: state.turn,
    )
    def count_advance(self, state: Offensive, tap: Tap) -> Offensive:
        if not state.counting or tap.side in state.advances:
            raise Illegal("no_count_owed", say("Each side counts once, at the end of each turn."))
        advance = Advance(**tap.values)
        tap.log(
            say(
                "%(side)s scored %(score)s, with %(in_half)s in the enemy half "
                "and %(in_zone)s in the deployment zone.",
                side=tap.side,
                score=score(advance),
                **tap.values,
            )
        )
        state = replace(state, advances={**state.advances, tap.side: advance})
        return _compare(state, tap) if len(state.advances) == len(SIDES) else state

    def close_phase(self, state: Offensive, tap: Tap) -> Offensive:
        if state.counting:
            raise Illegal("count_owed", say("Both sides count their advance before the next turn."))
        return state.next_phase() if state.active == state.first else replace(state, counting=True)

    def board(self, state: Offensive, secrets_of: Side | None) -> Board:
        if not state.counting or self.verdict(state):
            return super().board(state, secrets_of)
        notes = (
            say("Count your units in the enemy half, leaving out light infantry."),
            say("Each pair scores 1. Pairs outside the deployment zone score 4 at most."),
        )
        return Board(
            say("End of turn %(turn)s: count the advance", turn=state.turn),
            (*(self._counting(state, side) for side in SIDES), Panel(notes=notes)),
        )

    def _counting(self, state: Offensive, side: Side) -> Panel:
        panel = self.army_panel(state, side)
        if side in state.advances:
            scored = Figure(say("Advance"), score(state.advances[side]))
            return replace(panel, figures=(*panel.figures, scored))
        return replace(panel, buttons=(Button("count_advance", say("Count"), side, main=True),))


def _compare(state: Offensive, tap: Tap) -> Offensive:
    owed = {s: provisional_losses(state.advances[s], state.advances[other(s)]) for s in SIDES}
    if not any(owed.values()):
        tap.log(say("The scores are level, so nobody takes provisional losses."))
    for side, points in owed.items():
        if points:
            state = take_provisionally(state, tap, side, points)
            if state.army(side).broken:
                return state
    return replace(state.next_phase(), counting=False, advances={})
