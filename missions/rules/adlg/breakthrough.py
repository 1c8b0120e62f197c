"""The attacker scores by leaving the far edge, and the defender by taking the baggage."""

from msgspec.structs import replace

from missions.rules.adlg.armies import MOST_COMMAND, Battle
from missions.rules.adlg.battle import BattleTracker, costs, require_armies, require_battle
from missions.rules.board import Board, Button, Field, Figure, Panel, Side, other
from missions.rules.tracker import Illegal, Tap, action
from rulekit.words import Words, say, say_many

EXIT_POINTS = 2
UNITS_TO_WIN = 6
BAGGAGE = 4
BAGGAGE_POINTS = 2


class Pass(Battle, frozen=True, kw_only=True):
    attacker: Side | None = None
    # Light infantry aside.
    units_out: int = 0
    baggage_lost: int = 0


class Breakthrough(BattleTracker[Pass]):
    state_type = Pass

    @action(sided=True)
    def attack(self, state: Pass, tap: Tap) -> Pass:
        require_armies(state)
        if state.attacker:
            raise Illegal("roles_chosen", say("The attacker has already been chosen."))
        tap.log(say("%(side)s must break through %(rival)s.", side=tap.side, rival=other(tap.side)))
        return replace(state, attacker=tap.side)

    @action(Field("light", say("Light infantry"), "tick"), sided=True)
    def unit_out(self, state: Pass, tap: Tap) -> Pass:
        _require_attacker(state, tap.side)
        if tap.values["light"]:
            return _exit(state, tap, "light", EXIT_POINTS)
        state = replace(state, units_out=state.units_out + 1)
        return _exit(state, tap, "unit", EXIT_POINTS)

    @action(Field("command", say("Command value"), most=MOST_COMMAND), sided=True)
    def general_out(self, state: Pass, tap: Tap) -> Pass:
        _require_attacker(state, tap.side)
        state = _exit(state, tap, "general", 1 + tap.values["command"])
        tap.log(say("The rest of that corps now has no general."))
        return state

    @action(sided=True)
    def baggage_lost(self, state: Pass, tap: Tap) -> Pass:
        _require_attacker(state, tap.side)
        if state.baggage_lost == BAGGAGE:
            raise Illegal("no_baggage", say("There are four baggage elements, and all are taken."))
        tap.log(say("%(side)s lost a baggage element: 2 points.", side=tap.side))
        return replace(state, baggage_lost=state.baggage_lost + 1).losing(tap.side, BAGGAGE_POINTS)

    def first_player(self, state: Pass) -> Side | None:
        return state.attacker

    def preparation(self, state: Pass, secrets_of: Side | None) -> Board | None:
        if state.attacker:
            return None
        sides = (
            replace(panel, buttons=(Button("attack", say("We attack"), panel.side, main=True),))
            for panel in self.armies(state)
        )
        rule = say("Whoever wins the initiative chooses to break through or to hold the pass.")
        return Board(say("Who attacks?"), (*sides, Panel(notes=(rule,))))

    def defeat(self, state: Pass, side: Side) -> Words | None:
        if state.units_out == UNITS_TO_WIN and side != state.attacker:
            return say("%(side)s broke through with six units.", side=other(side))
        return super().defeat(state, side)

    def side_figures(self, state: Pass, side: Side) -> tuple[Figure, ...]:
        if side == state.attacker:
            return (Figure(say("Baggage lost"), state.baggage_lost, BAGGAGE),)
        return (Figure(say("Enemy units past"), state.units_out, UNITS_TO_WIN),)

    def side_buttons(self, state: Pass, side: Side) -> tuple[Button, ...]:
        if side != state.attacker:
            return ()
        hint = say("+2 to the enemy")
        exits = (
            Button("unit_out", say("Unit exits"), side, {"light": False}, hint=hint, main=True),
            Button("unit_out", say("Light infantry exits"), side, {"light": True}, hint=hint),
            Button("general_out", say("General exits"), side, hint=say("1 + command value")),
        )
        baggage = Button("baggage_lost", say("Baggage lost"), side, hint=costs(BAGGAGE_POINTS))
        return (*exits, replace(baggage, idle=state.baggage_lost == BAGGAGE))


def _require_attacker(state: Pass, side: Side) -> None:
    require_battle(state)
    if side != state.attacker:
        raise Illegal("attacker_only", say("Only the attacker breaks through, or has baggage."))


def _exit(state: Pass, tap: Tap, who: str, points: int) -> Pass:
    sides = {"side": tap.side, "rival": other(tap.side)}
    lines = {
        "unit": say_many(
            "%(side)s got a unit through: %(count)s point against %(rival)s.",
            "%(side)s got a unit through: %(count)s points against %(rival)s.",
            points,
            **sides,
        ),
        "light": say_many(
            "%(side)s got light infantry through: %(count)s point against %(rival)s.",
            "%(side)s got light infantry through: %(count)s points against %(rival)s.",
            points,
            **sides,
        ),
        "general": say_many(
            "%(side)s got a general through: %(count)s point against %(rival)s.",
            "%(side)s got a general through: %(count)s points against %(rival)s.",
            points,
            **sides,
        ),
    }
    tap.log(lines[who])
    return state.losing(other(tap.side), points)
