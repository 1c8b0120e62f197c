from typing import Annotated, Literal

from msgspec import Meta, Struct

Pixel = Annotated[float, Meta(ge=-10_000, le=10_000)]
Point = tuple[Pixel, Pixel]

MAX_MARKS = 2000


class Grid(Struct, frozen=True, forbid_unknown_fields=True):
    """`size` is the distance between neighbouring centres, and one hex is centred on `x`, `y`."""

    size: Annotated[float, Meta(ge=8, le=3000)] = 120
    x: Pixel = 0
    y: Pixel = 0
    # In degrees: at 0 the hexes have a point at the top, and at 30 a flat side.
    angle: Annotated[float, Meta(ge=-360, le=360)] = 0
    # A photo is rarely taken from straight above.
    stretch: Annotated[float, Meta(ge=0.5, le=2)] = 1


class Seed(Struct, frozen=True, forbid_unknown_fields=True):
    """A click inside a region. Sea takes its region, but is no sector."""

    at: Point
    sea: bool = False


Cell = tuple[Annotated[int, Meta(ge=-2000, le=2000)], Annotated[int, Meta(ge=-2000, le=2000)]]
Outline = Annotated[list[Point], Meta(min_length=3, max_length=500)]


class Sketch(Struct, frozen=True, forbid_unknown_fields=True):
    """Each method keeps its own marks, so that trying another loses nothing."""

    method: Literal["points", "hexes", "outlines"] = "points"
    first_number: Annotated[int, Meta(ge=0, le=100_000)] = 1
    seeds: Annotated[list[Seed], Meta(max_length=MAX_MARKS)] = []
    follow_lines: bool = True
    grid: Grid = Grid()
    # Axial coordinates, in the order clicked. With none, every hex inside the picture counts.
    cells: Annotated[list[Cell], Meta(max_length=10_000)] = []
    outlines: Annotated[list[Outline], Meta(max_length=MAX_MARKS)] = []
