"""A lost camp costs what the umpire has chosen."""

from msgspec.structs import replace

from missions.rules.adlg.armies import Battle
from missions.rules.adlg.battle import BattleTracker, costs, require_battle
from missions.rules.board import Button, Field, Figure, Panel, Side
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import Words, say

POINTS = 8
FORTIFIED_POINTS = 12
PENALTIES = {
    "defeat": say("Immediate defeat"),
    "eight_or_twelve": say("8 points, or 12 if fortified"),
    "eight": say("8 points, fortified or not"),
}


class Camps(Battle, frozen=True, kw_only=True):
    penalty: str
    taken: tuple[Side, ...] = ()


class SeizeTheBaggage(BattleTracker[Camps]):
    state_type = Camps
    options = (
        Field(
            "lost_camp",
            say("Cost of a lost camp"),
            "choice",
            choices=tuple(PENALTIES.items()),
            default="eight_or_twelve",
        ),
    )

    def start(self, tap: Tap) -> Camps:
        return Camps(penalty=tap.values["lost_camp"])

    @action(Field("fortified", say("It was fortified"), "tick"), sided=True)
    def camp_lost(self, state: Camps, tap: Tap) -> Camps:
        require_battle(state)
        if tap.side in state.taken:
            raise Illegal("camp_gone", say("An army has one camp, and this one is already lost."))
        state = replace(state, taken=(*state.taken, tap.side))
        if state.penalty == "defeat":
            tap.log(say("%(side)s lost the camp.", side=tap.side))
            return state
        dearer = tap.values["fortified"] and state.penalty == "eight_or_twelve"
        points = FORTIFIED_POINTS if dearer else POINTS
        tap.log(say("%(side)s lost the camp: %(points)s points.", side=tap.side, points=points))
        return state.losing(tap.side, points)

    def defeat(self, state: Camps, side: Side) -> Words | None:
        if state.penalty == "defeat" and side in state.taken:
            return say("%(side)s lost the camp, and with it the battle.", side=side)
        return super().defeat(state, side)

    def scenario_panel(self, state: Camps) -> Panel:
        return Panel(notes=(say("A lost camp: %(cost)s.", cost=PENALTIES[state.penalty]),))

    def side_figures(self, state: Camps, side: Side) -> tuple[Figure, ...]:
        return (Figure(say("Camp"), say("Lost") if side in state.taken else say("Held")),)

    def side_buttons(self, state: Camps, side: Side) -> tuple[Button, ...]:
        idle = side in state.taken
        hint = say("Defeat") if state.penalty == "defeat" else costs(POINTS)
        plain = Button(
            "camp_lost", say("Camp lost"), side, {"fortified": False}, hint=hint, idle=idle
        )
        if state.penalty != "eight_or_twelve":
            return (plain,)
        label, hint = say("Fortified camp lost"), costs(FORTIFIED_POINTS)
        return plain, Button("camp_lost", label, side, {"fortified": True}, hint=hint, idle=idle)
