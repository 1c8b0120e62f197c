"""Six units carry each army's morale."""

from msgspec.structs import replace

from missions.rules.adlg.armies import Battle
from missions.rules.adlg.battle import BattleTracker, costs, require_battle
from missions.rules.board import Button, Figure, Panel, Side
from missions.rules.tracker import Tap, action
from rulekit.words import Words, say

VETERANS = 6
POINTS = 3


class Veterans(Battle, frozen=True, kw_only=True):
    lost: dict[Side, int] = {}


class HuntTheVeterans(BattleTracker[Veterans]):
    state_type = Veterans

    @action(sided=True)
    def veteran_lost(self, state: Veterans, tap: Tap) -> Veterans:
        require_battle(state)
        lost = state.lost.get(tap.side, 0) + 1
        tap.log(say("%(side)s lost veteran %(lost)s of 6: 3 points.", side=tap.side, lost=lost))
        return replace(state, lost={**state.lost, tap.side: lost}).losing(tap.side, POINTS)

    def defeat(self, state: Veterans, side: Side) -> Words | None:
        if state.lost.get(side) == VETERANS:
            return say("%(side)s lost all six veterans.", side=side)
        return super().defeat(state, side)

    def scenario_panel(self, state: Veterans) -> Panel | None:
        marking = say("After deploying, each side marks its six most expensive units as veterans.")
        return None if state.turn else Panel(notes=(marking,))

    def side_figures(self, state: Veterans, side: Side) -> tuple[Figure, ...]:
        return (Figure(say("Veterans lost"), state.lost.get(side, 0), VETERANS),)

    def side_buttons(self, state: Veterans, side: Side) -> tuple[Button, ...]:
        return (Button("veteran_lost", say("Veteran lost"), side, hint=costs(POINTS), main=True),)
