"""The one interface between a scenario's mechanics and the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from missions.rules.board import Board, Field, Side, Value, Verdict, other
from rulekit.dice import Dice
from rulekit.refusal import Illegal, Malformed
from rulekit.words import Words, say

S = TypeVar("S", bound=Struct)
Handler = TypeVar("Handler", bound=Callable[..., Any])
About = Callable[[Any, Any], object]
MOVED_ON = say("The game had moved on since your screen showed that, so it was not entered.")


class BadEntry(Illegal, Malformed):
    """An entry that makes no sense at any point of the game."""


@dataclass(frozen=True)
class Action:
    fields: tuple[Field, ...]
    # Whether a tap must say which side it concerns.
    sided: bool
    # Only that side may make or undo it, and its values reach nobody else.
    sealed: bool
    # From a state and a side: the turn, card or count that it acts on, never a sealed value.
    # A tap is refused with `moved_on` if that has changed unseen. None for what simply adds up.
    about: About | None = None
    moved_on: Words = MOVED_ON
    # It replaces the side's earlier values, so its form goes on showing them.
    amends: bool = False


def action(
    *fields: Field,
    sided: bool = False,
    sealed: bool = False,
    about: About | None = None,
    moved_on: Words = MOVED_ON,
    amends: bool = False,
) -> Callable[[Handler], Handler]:
    """Marks a tracker's method `(state, tap) -> state` as something that players can tap."""

    def mark(method: Handler) -> Handler:
        marked = Action(fields, sided or sealed, sealed, about, moved_on, amends)
        method.action = marked  # type: ignore[attr-defined]
        return method

    return mark


@dataclass
class Tap:
    """One entry at the table, and what came of it."""

    values: dict[str, Any]
    dice: Dice
    chosen_side: Side | None = None
    # Public, so never a sealed value.
    lines: list[Words] = field(default_factory=list)
    # After a roll, a draw or a reveal, undoing takes both sides.
    disclosed: bool = False
    # For a tracker whose state does not hold a concession: the table then keeps it.
    conceded: bool = False

    @property
    def side(self) -> Side:
        assert self.chosen_side is not None
        return self.chosen_side

    def log(self, line: Words) -> None:
        self.lines.append(line)

    def roll(self, faces: int, *name: object, typed: int | None = None) -> int:
        """The same name gives the same roll, so an undo is no free re-roll."""
        self.disclosed = True
        return self.dice.roll(faces, *name) if typed is None else typed


class Tracker(Generic[S]):
    """A scenario's bookkeeping. Its state is a frozen struct, which is stored as JSON."""

    state_type: type[S]
    # Asked once, when a table opens: options, and in a tournament the umpire's choices.
    options: ClassVar[tuple[Field, ...]] = ()
    # False for an aid that one player keeps, and that nobody wins.
    two_sided: ClassVar[bool] = True

    def start(self, tap: Tap) -> S:
        """The opening state. `tap.values` holds the options."""
        raise NotImplementedError

    def board(self, state: S, secrets_of: Side | None) -> Board:
        """What to show. It may depend on the sealed values of `secrets_of`, and on no others."""
        raise NotImplementedError

    def verdict(self, state: S) -> Verdict | None:
        return None

    def victory_points(self, state: S) -> dict[Side, int] | None:
        """None for a game that is not won on points."""
        return None

    @action(sided=True)
    def concede(self, state: S, tap: Tap) -> S:
        if not self.two_sided:
            raise BadEntry("unknown_action", _no_entry("concede"))
        tap.log(say("%(side)s conceded.", side=tap.side))
        tap.conceded = True
        return state

    def actions(self) -> dict[str, Action]:
        methods = ((name, getattr(type(self), name)) for name in dir(type(self)))
        return {name: method.action for name, method in methods if hasattr(method, "action")}

    def open(self, options: Mapping[str, Value], dice: Dice) -> tuple[S, Tap]:
        tap = Tap(read_values(self.options, options), dice)
        return self.start(tap), tap

    def play(
        self, state: S, name: str, side: Side | None, values: Mapping[str, Value], dice: Dice
    ) -> tuple[S, Tap]:
        """Any action can be sent at any time, offered or not: each refuses with its own rule."""
        found = self.actions().get(name)
        if found is None:
            raise BadEntry("unknown_action", _no_entry(name))
        if found.sided and side is None:
            raise BadEntry("side_needed", say("This entry must say which side it is for."))
        require_unfinished(self.verdict(state))
        tap = Tap(read_values(found.fields, values), dice, side if found.sided else None)
        return getattr(self, name)(state, tap), tap


def concession(side: Side) -> Verdict:
    return Verdict(other(side), say("%(side)s conceded.", side=side))


def require_unfinished(verdict: Verdict | None) -> None:
    if verdict:
        rule = say("The game is over. %(why)s Undo the last entry to play on.", why=verdict.why)
        raise Illegal("game_over", rule)


def _no_entry(name: str) -> Words:
    return say("This mission has no entry “%(name)s”.", name=name)


def read_values(fields: tuple[Field, ...], given: Mapping[str, Value]) -> dict[str, Any]:
    """Takes a form's strings as well as JSON's types."""
    if unknown := sorted(set(given) - {one.name for one in fields}):
        raise BadEntry("unknown_value", say("“%(name)s” is not asked for here.", name=unknown[0]))
    return {one.name: _read(one, given.get(one.name)) for one in fields}


def _read(one: Field, value: Value) -> Value:
    text = "" if value is None else " ".join(str(value).split())
    if one.kind == "tick":
        return bool(one.default) if value is None else text.lower() in ("true", "on", "1")
    if not text:
        if one.default is None and one.kind != "die":
            raise BadEntry("value_needed", say("Please fill in: %(label)s.", label=one.label))
        return one.default
    if one.kind == "choice":
        if text not in dict(one.choices):
            raise BadEntry("bad_value", say("%(label)s: that is not a choice.", label=one.label))
        return text
    if one.kind == "text":
        if len(text) > 80 or not text.isprintable():
            rule = say("%(label)s: use at most 80 ordinary characters.", label=one.label)
            raise BadEntry("bad_value", rule)
        return text
    least = 1 if one.kind == "die" else one.least
    if not (
        text.removeprefix("-").isdecimal() and len(text) < 10 and least <= int(text) <= one.most
    ):
        raise BadEntry(
            "bad_value",
            say(
                "%(label)s: enter a whole number from %(least)s to %(most)s.",
                label=one.label,
                least=least,
                most=one.most,
            ),
        )
    return int(text)
