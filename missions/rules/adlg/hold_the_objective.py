"""The village and the water: a phase that ends with nobody there costs provisional losses."""

from typing import ClassVar

from missions.rules.adlg.armies import Battle
from missions.rules.adlg.battle import BattleTracker, require_phase, take_provisionally, this_phase
from missions.rules.board import Button, Field, Panel
from missions.rules.tracker import Tap, action
from rulekit.words import Words, say

POINTS = 6
ANSWERS = (("yes", say("Yes")), ("no", say("No")))


class HoldTheObjective(BattleTracker[Battle]):
    state_type = Battle
    held: ClassVar[Words]
    empty: ClassVar[Words]

    @action(
        Field("holds", say("Troops in the objective"), "choice", choices=ANSWERS),
        sided=True,
        about=this_phase,
    )
    def end_phase(self, state: Battle, tap: Tap) -> Battle:
        require_phase(state, tap.side)
        holds = tap.values["holds"] == "yes"
        tap.log(
            say(
                "%(side)s ended the phase in turn %(turn)s. %(objective)s.",
                side=tap.side,
                turn=state.turn,
                objective=self.held if holds else self.empty,
            )
        )
        if not holds:
            state = take_provisionally(state, tap, tap.side, POINTS)
        return state if state.army(tap.side).broken else state.next_phase()

    def scenario_panel(self, state: Battle) -> Panel | None:
        return Panel(say("End the phase of %(side)s", side=state.active)) if state.turn else None

    def phase_buttons(self, state: Battle) -> tuple[Button, ...]:
        army = state.army(state.active)
        test = say(
            "%(losses)s + 6 provisional, against %(threshold)s",
            losses=army.losses,
            threshold=army.threshold,
        )
        return (
            Button("end_phase", self.held, state.active, {"holds": "yes"}, main=True),
            Button("end_phase", self.empty, state.active, {"holds": "no"}, hint=test, main=True),
        )


class HoldTheVillage(HoldTheObjective):
    held = say("Troops in the village")
    empty = say("No troops in the village")


class HoldTheWater(HoldTheObjective):
    held = say("Troops in the gully")
    empty = say("No troops in the gully")
