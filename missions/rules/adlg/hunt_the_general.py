"""An army whose commander-in-chief falls is beaten when the phase ends."""

from msgspec.structs import replace

from missions.rules.adlg.armies import MOST_COMMAND, Battle
from missions.rules.adlg.battle import BattleTracker, require_battle
from missions.rules.board import SIDES, Button, Field, Figure, Panel, Side, other
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import Words, say


class Hunt(Battle, frozen=True, kw_only=True):
    fallen: tuple[Side, ...] = ()
    last_phase_over: bool = False
    duel_rounds: int = 0


class HuntTheGeneral(BattleTracker[Hunt]):
    state_type = Hunt

    @action(sided=True)
    def commander_killed(self, state: Hunt, tap: Tap) -> Hunt:
        require_battle(state)
        if tap.side in state.fallen:
            raise Illegal("already_fallen", say("This commander-in-chief has already fallen."))
        return _kill(state, tap, tap.side)

    @action(
        Field("command_a", say("Command value of %(side)s", side="a"), most=MOST_COMMAND),
        Field("command_b", say("Command value of %(side)s", side="b"), most=MOST_COMMAND),
        Field("die_a", say("D6 of %(side)s", side="a"), "die", most=6),
        Field("die_b", say("D6 of %(side)s", side="b"), "die", most=6),
        about=lambda state, side: state.duel_rounds,
    )
    def duel(self, state: Hunt, tap: Tap) -> Hunt:
        require_battle(state)
        if state.fallen:
            raise Illegal("no_duel", say("A duel needs both commanders-in-chief alive."))
        while True:
            state = replace(state, duel_rounds=state.duel_rounds + 1)
            a, b = (_strike(state, tap, side) for side in SIDES)
            if a != b:
                return _kill(state, tap, "a" if a < b else "b")
            if tap.values["die_a"] or tap.values["die_b"]:
                tap.log(say("A tie: roll again, and enter the duel once more."))
                return state
            tap.log(say("A tie: both roll again."))

    def close_phase(self, state: Hunt, tap: Tap) -> Hunt:
        return replace(state, last_phase_over=True) if state.fallen else state.next_phase()

    def defeat(self, state: Hunt, side: Side) -> Words | None:
        # A killer who breaks in that same phase must not hand the win to a leaderless army.
        if side in state.fallen and (state.last_phase_over or state.army(other(side)).broken):
            return say("%(side)s lost the commander-in-chief.", side=side)
        return super().defeat(state, side)

    def scenario_panel(self, state: Hunt) -> Panel | None:
        if not state.fallen:
            return Panel(notes=(say("If a commander-in-chief falls, that phase is the last."),))
        return Panel(notes=(say("A commander-in-chief has fallen: this phase is the last."),))

    def phase_buttons(self, state: Hunt) -> tuple[Button, ...]:
        duel = Button("duel", say("Duel of commanders"), hint=say("D6 + command value each"))
        return (*super().phase_buttons(state), replace(duel, idle=bool(state.fallen)))

    def side_figures(self, state: Hunt, side: Side) -> tuple[Figure, ...]:
        return (
            Figure(
                say("Commander-in-chief"), say("Fallen") if side in state.fallen else say("Alive")
            ),
        )

    def side_buttons(self, state: Hunt, side: Side) -> tuple[Button, ...]:
        hint, idle = say("Defeat at phase end"), side in state.fallen
        return (Button("commander_killed", say("Commander killed"), side, hint=hint, idle=idle),)


def _strike(state: Hunt, tap: Tap, side: Side) -> int:
    roll = tap.roll(6, "duel", state.duel_rounds, side, typed=tap.values[f"die_{side}"])
    command: int = tap.values[f"command_{side}"]
    tap.log(
        say(
            "Duel: %(side)s rolled %(roll)s + %(command)s = %(total)s.",
            side=side,
            roll=roll,
            command=command,
            total=roll + command,
        )
    )
    return roll + command


def _kill(state: Hunt, tap: Tap, side: Side) -> Hunt:
    tap.log(say("The commander-in-chief of %(side)s falls.", side=side))
    return replace(state, fallen=(*state.fallen, side))
