"""What a tracker shows, as data. One page draws it, so a new scenario needs no template."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from rulekit.words import Words

# In `Words`, a parameter called `side` or `rival` holds one of these, and is shown as its name.
Side = Literal["a", "b"]
SIDES: tuple[Side, Side] = ("a", "b")
Value = int | bool | str | None


def other(side: Side) -> Side:
    return "b" if side == "a" else "a"


class Field(Struct, frozen=True):
    """Something to fill in. A `die` has `most` faces, and the server rolls it if left blank."""

    name: str
    label: Words
    kind: Literal["number", "tick", "choice", "text", "die"] = "number"
    least: int = 0
    most: int = 9999
    choices: tuple[tuple[str, Words], ...] = ()
    # None makes the field required, unless it is a tick or a die.
    default: Value = None
    help: Words | None = None


class Button(Struct, frozen=True):
    """Offers an action. It asks for those of the action's fields that `values` does not fix."""

    action: str
    label: Words
    side: Side | None = None
    values: dict[str, Value] = {}
    # What to show in the fields that it asks for, in place of their defaults.
    suggested: dict[str, Value] = {}
    hint: Words | None = None
    main: bool = False
    # A mark in its corner, such as how often it has scored.
    tally: str = ""
    # Not offered just now. See `Panel.holding`.
    idle: bool = False


class Figure(Struct, frozen=True):
    """A running total. With `out_of` it is drawn as a gauge."""

    label: Words
    value: int | Words
    out_of: int | None = None


class Grid(Struct, frozen=True):
    """A table of text. `current` is the column to highlight."""

    header: tuple[Words, ...]
    rows: tuple[tuple[Words, ...], ...]
    current: int | None = None


class Panel(Struct, frozen=True):
    """A card. The two sides' panels stand side by side, and need no title."""

    title: Words | None = None
    side: Side | None = None
    figures: tuple[Figure, ...] = ()
    notes: tuple[Words, ...] = ()
    checklist: tuple[tuple[Words, bool], ...] = ()
    grid: Grid | None = None
    buttons: tuple[Button, ...] = ()
    # By their places among the buttons.
    idle: dict[int, Button] = {}

    def holding(self, buttons: Iterable[Button]) -> Self:
        """An idle button keeps its place, so that no other slides under a thumb."""
        places = dict(enumerate(buttons))
        return replace(
            self,
            buttons=tuple(one for one in places.values() if not one.idle),
            idle={place: one for place, one in places.items() if one.idle},
        )


class Board(Struct, frozen=True):
    headline: Words
    panels: tuple[Panel, ...]


class Verdict(Struct, frozen=True):
    """How a game ended. No winner is a draw."""

    winner: Side | None
    why: Words
    marginal: bool = False
