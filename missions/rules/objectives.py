"""Counts the objectives and turns of any mission that has no mechanics of its own."""

from msgspec import Struct
from msgspec.structs import replace

from missions.rules.board import SIDES, Board, Button, Field, Figure, Panel, Side, Verdict, other
from missions.rules.mission import Mission, Objective
from missions.rules.tracker import BadEntry, Illegal, Tap, Tracker, action, concession
from rulekit.words import Words, say, say_many, verbatim


class Tally(Struct, frozen=True):
    # A copy, so that editing a mission never re-scores a game that has begun.
    objectives: tuple[Objective, ...]
    turns: int | None
    # Who scored which objective, by its place in `objectives`.
    scored: tuple[tuple[Side, int], ...] = ()
    turn: int = 1
    ended: bool = False
    conceded: Side | None = None

    def points(self, side: Side) -> int:
        return sum(self.objectives[number].points for who, number in self.scored if who == side)

    def times(self, side: Side, number: int) -> int:
        return self.scored.count((side, number))

    def may_score(self, side: Side, number: int) -> bool:
        limit = self.objectives[number].limit
        return limit is None or self.times(side, number) < limit


class Objectives(Tracker[Tally]):
    state_type = Tally

    def __init__(self, mission: Mission) -> None:
        self.mission = mission

    def start(self, tap: Tap) -> Tally:
        return Tally(self.mission.objectives, self.mission.turns)

    @action(Field("objective", say("Objective")), sided=True)
    def score(self, state: Tally, tap: Tap) -> Tally:
        number = tap.values["objective"]
        if number >= len(state.objectives):
            raise BadEntry("unknown_objective", say("This mission has no such objective."))
        objective = state.objectives[number]
        if not state.may_score(tap.side, number):
            rule = say_many(
                "A side can score “%(name)s” only %(count)s time.",
                "A side can score “%(name)s” only %(count)s times.",
                objective.limit or 0,
                name=self._name(objective),
            )
            raise Illegal("objective_limit", rule)
        tap.log(
            say_many(
                "%(side)s scored %(count)s point: %(name)s.",
                "%(side)s scored %(count)s points: %(name)s.",
                objective.points,
                side=tap.side,
                name=self._name(objective),
            )
        )
        return replace(state, scored=(*state.scored, (tap.side, number)))

    @action(about=lambda state, side: state.turn)
    def end_turn(self, state: Tally, tap: Tap) -> Tally:
        tap.log(say("Turn %(turn)s ends.", turn=state.turn))
        if state.turn == state.turns:
            return replace(state, ended=True)
        return replace(state, turn=state.turn + 1)

    @action(about=lambda state, side: state.turn)
    def end_game(self, state: Tally, tap: Tap) -> Tally:
        tap.log(say("The game ends in turn %(turn)s.", turn=state.turn))
        return replace(state, ended=True)

    @action(sided=True)
    def concede(self, state: Tally, tap: Tap) -> Tally:
        tap.log(say("%(side)s conceded.", side=tap.side))
        return replace(state, conceded=tap.side)

    def victory_points(self, state: Tally) -> dict[Side, int]:
        return {side: state.points(side) for side in SIDES}

    def verdict(self, state: Tally) -> Verdict | None:
        if state.conceded:
            return concession(state.conceded)
        if not state.ended:
            return None
        winner = max(SIDES, key=state.points)
        most, least = state.points(winner), state.points(other(winner))
        if most == least:
            return Verdict(None, say("The score is level, at %(points)s each.", points=most))
        why = say(
            "%(side)s scored more, %(most)s to %(least)s.", side=winner, most=most, least=least
        )
        return Verdict(winner, why)

    def board(self, state: Tally, secrets_of: Side | None) -> Board:
        headline = say("Turn %(turn)s", turn=state.turn)
        if state.turns:
            headline = say("Turn %(turn)s of %(turns)s", turn=state.turn, turns=state.turns)
        is_last = state.turn == state.turns
        end_turn = Button("end_turn", say("End turn %(turn)s", turn=state.turn), main=True)
        if is_last:
            hint = say("Score the final objectives first")
            end_turn = replace(end_turn, label=say("End the last turn"), hint=hint)
        buttons = (
            end_turn,
            Button(
                "end_game", say("End the game now"), hint=say("The higher score wins"), idle=is_last
            ),
            *(Button("concede", say("%(side)s: concede", side=s), s) for s in SIDES),
        )
        sides = (self._panel(state, side) for side in SIDES)
        return Board(headline, (*sides, Panel(say("The game")).holding(buttons)))

    def _panel(self, state: Tally, side: Side) -> Panel:
        figures, buttons = [Figure(say("Points"), state.points(side))], []
        for number, objective in enumerate(state.objectives):
            name, times = self._name(objective), state.times(side, number)
            # During the game a new figure would push the buttons down.
            if times and self.verdict(state):
                figures.append(Figure(name, times, objective.limit))
            tally = f"{times}/{objective.limit}" if objective.limit else f"×{times}"
            buttons.append(
                Button(
                    "score",
                    name,
                    side,
                    {"objective": number},
                    hint=say_many("+%(count)s point", "+%(count)s points", objective.points),
                    tally=tally if times else "",
                    idle=not state.may_score(side, number),
                )
            )
        role = say("The attacker") if side == "a" else say("The defender")
        return Panel(side=side, notes=(role,), figures=tuple(figures)).holding(buttons)

    def _name(self, objective: Objective) -> Words:
        return verbatim(objective.name) if self.mission.own else Words(objective.name)
