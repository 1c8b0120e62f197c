"""Fog shortens shots and charges until a player rolls it away."""

from msgspec.structs import replace

from missions.rules.adlg.armies import Battle
from missions.rules.adlg.battle import BattleTracker, require_phase, this_phase
from missions.rules.board import Button, Field, Figure, Panel
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import say

FIRST_ROLL = 2


class Fog(Battle, frozen=True, kw_only=True):
    lifted: bool = False
    rolled_this_phase: bool = False

    @property
    def roll_owed(self) -> bool:
        return self.turn >= FIRST_ROLL and not self.lifted and not self.rolled_this_phase


def lifts_on(turn: int) -> int:
    return max(2, 8 - turn)


class MorningFog(BattleTracker[Fog]):
    state_type = Fog

    @action(Field("die", say("D6"), "die", most=6), sided=True, about=this_phase)
    def roll_for_fog(self, state: Fog, tap: Tap) -> Fog:
        require_phase(state, tap.side)
        if state.lifted:
            raise Illegal("fog_lifted", say("The fog has already lifted."))
        if not state.roll_owed:
            rule = say("Each player rolls for the fog once in their phase, from turn 2.")
            raise Illegal("no_roll_owed", rule)
        roll = tap.roll(6, "fog", state.turn, tap.side, typed=tap.values["die"])
        lifted = roll >= lifts_on(state.turn)
        tap.log(
            say(
                "%(side)s rolled %(roll)s, needing %(needed)s. %(outcome)s",
                side=tap.side,
                roll=roll,
                needed=lifts_on(state.turn),
                outcome=say("The fog lifts.") if lifted else say("The fog stays."),
            )
        )
        return replace(state, lifted=lifted, rolled_this_phase=True)

    def close_phase(self, state: Fog, tap: Tap) -> Fog:
        if state.roll_owed:
            raise Illegal("roll_owed", say("Roll for the fog before ending the phase."))
        return replace(state.next_phase(), rolled_this_phase=False)

    def phase_buttons(self, state: Fog) -> tuple[Button, ...]:
        if not state.roll_owed:
            return super().phase_buttons(state)
        hint = say("It lifts on %(needed)s or more", needed=lifts_on(state.turn))
        return (
            Button("roll_for_fog", say("Roll for the fog"), state.active, hint=hint, main=True),
        )

    def scenario_panel(self, state: Fog) -> Panel:
        if state.lifted:
            return Panel(notes=(say("The fog has lifted: normal ranges apply."),))
        limit = (Figure(say("Fog: limit on shots and charges"), say("2 UD")),)
        if not state.turn:
            return Panel(figures=limit, notes=(say("Deploy at the same time, behind a screen."),))
        if state.turn < FIRST_ROLL:
            return Panel(figures=limit, notes=(say("Rolls for the fog start in turn 2."),))
        return Panel(figures=limit)
