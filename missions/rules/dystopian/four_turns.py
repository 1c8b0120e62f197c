"""What the three scenarios share: four turns, scenario points, and losses to break a tie."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from missions.rules.board import SIDES, Board, Button, Field, Figure, Panel, Side, Verdict, other
from missions.rules.tracker import Illegal, Tap, Tracker, action
from rulekit.words import Words, say, say_many, verbatim

TURNS = 4
MOST_FLEET_POINTS = 99_999
INFLICTED = Field("inflicted", say("Enemy fleet points destroyed"), most=MOST_FLEET_POINTS)


def outright_winner(points: Mapping[Side, int], needed: int = 0) -> Side | None:
    return next((s for s in SIDES if points[s] > points[other(s)] and points[s] >= needed), None)


def decide(points: Mapping[Side, int], inflicted: Mapping[Side, int], needed: int = 0) -> Verdict:
    """`inflicted` is read only if nobody leads with at least `needed` points."""
    if winner := outright_winner(points, needed):
        why = say(
            "%(side)s won on scenario points, %(more)s to %(fewer)s.",
            side=winner,
            more=points[winner],
            fewer=points[other(winner)],
        )
        return Verdict(winner, why)
    if winner := outright_winner(inflicted):
        why = say(
            "%(cause)s %(side)s inflicted more losses, %(more)s fleet points to %(fewer)s: "
            "a marginal victory.",
            cause=_why_losses_decide(points, needed),
            side=winner,
            more=inflicted[winner],
            fewer=inflicted[other(winner)],
        )
        return Verdict(winner, why, marginal=True)
    why = say(
        "%(cause)s Losses are equal, at %(losses)s fleet points: a draw.",
        cause=_why_losses_decide(points, needed),
        losses=inflicted["a"],
    )
    return Verdict(None, why)


def _why_losses_decide(points: Mapping[Side, int], needed: int) -> Words:
    if points["a"] == points["b"]:
        return say("Scenario points are level at %(points)s.", points=points["a"])
    return say("Nobody has the %(needed)s scenario points of a full victory.", needed=needed)


class Engagement(Struct, frozen=True):
    turns_played: int = 0
    inflicted: dict[Side, int] = {}

    @property
    def over(self) -> bool:
        return self.turns_played == TURNS


E = TypeVar("E", bound=Engagement)


def this_turn(state: Engagement, side: None) -> object:
    return state.turns_played


class FourTurns(Tracker[E]):
    points_needed: ClassVar[int] = 0

    def points(self, state: E) -> dict[Side, int]:
        raise NotImplementedError

    def counted(self, state: E) -> bool:
        """Whether the scenario points are final."""
        return state.over

    def start(self, tap: Tap) -> E:
        return self.state_type()

    def verdict(self, state: E) -> Verdict | None:
        if not self.counted(state) or (self._losses_decide(state) and len(state.inflicted) < 2):
            return None
        return decide(self.points(state), state.inflicted, self.points_needed)

    def victory_points(self, state: E) -> dict[Side, int]:
        return self.points(state)

    @action(about=this_turn)
    def end_turn(self, state: E, tap: Tap) -> E:
        if state.over:
            raise Illegal("fifth_turn", say("The game lasts four turns: there is no fifth."))
        tap.log(say("Turn %(turn)s ends.", turn=state.turns_played + 1))
        return replace(state, turns_played=state.turns_played + 1)

    @action(INFLICTED, sided=True, about=lambda state, side: state.inflicted.get(side), amends=True)
    def losses(self, state: E, tap: Tap) -> E:
        if not self._losses_decide(state):
            rule = say("Losses count only after turn 4, if scenario points give no winner.")
            raise Illegal("losses_not_needed", rule)
        inflicted = tap.values["inflicted"]
        tap.log(
            say_many(
                "%(side)s destroyed %(count)s fleet point.",
                "%(side)s destroyed %(count)s fleet points.",
                inflicted,
                side=tap.side,
            )
        )
        return replace(state, inflicted={**state.inflicted, tap.side: inflicted})

    def require_over(self, state: E) -> None:
        if not state.over:
            raise Illegal("too_early", say("Positions are scored once, after turn 4."))

    def side_panel(
        self, state: E, side: Side, buttons: tuple[Button, ...], notes: tuple[Words, ...] = ()
    ) -> Panel:
        """`buttons` are offered until the points are final."""
        figures = [Figure(say("Scenario points"), self.points(state)[side])]
        if self._losses_decide(state):
            figures.append(
                Figure(say("Losses inflicted"), state.inflicted.get(side, verbatim("…")))
            )
        if self.verdict(state):
            buttons = ()
        elif self.counted(state):
            entered = side in state.inflicted
            label = say("Correct losses") if entered else say("Losses inflicted")
            stored = state.inflicted.get(side)
            buttons = (
                Button("losses", label, side, suggested={"inflicted": stored}, main=not entered),
            )
        return Panel(side=side, figures=tuple(figures), notes=notes).holding(buttons)

    def board_of(self, state: E, *panels: Panel) -> Board:
        """Adds the headline and the clock."""
        if self.verdict(state):
            return Board(say("The game is over"), panels)
        if self.counted(state):
            cause = _why_losses_decide(self.points(state), self.points_needed)
            note = say("%(cause)s Each side enters the fleet points it destroyed.", cause=cause)
            return Board(say("Losses decide"), (Panel(notes=(note,)), *panels))
        if state.over:
            return Board(say("The final count"), panels)
        turn = state.turns_played + 1
        clock = Panel(buttons=(Button("end_turn", say("End turn %(turn)s", turn=turn)),))
        return Board(say("Turn %(turn)s of 4", turn=turn), (*panels, clock))

    def _losses_decide(self, state: E) -> bool:
        return self.counted(state) and not outright_winner(self.points(state), self.points_needed)
