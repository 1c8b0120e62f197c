"""A unit that falls to a general costs its army more."""

from missions.rules.adlg.armies import Battle
from missions.rules.adlg.battle import BattleTracker, costs, require_battle
from missions.rules.board import Button, Side
from missions.rules.tracker import Tap, action
from rulekit.words import say

POINTS = 3


class ValourOfGenerals(BattleTracker[Battle]):
    state_type = Battle

    @action(sided=True)
    def lost_to_general(self, state: Battle, tap: Tap) -> Battle:
        require_battle(state)
        tap.log(say("%(side)s lost a unit to a general in combat: 3 points.", side=tap.side))
        return state.losing(tap.side, POINTS)

    def side_buttons(self, state: Battle, side: Side) -> tuple[Button, ...]:
        label = say("Lost to a general")
        return (Button("lost_to_general", label, side, hint=costs(POINTS), main=True),)
