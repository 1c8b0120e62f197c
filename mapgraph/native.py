"""The native map: what campaigns store and what every reader produces."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from mapgraph.remarks import MapError
from mapgraph.sites import Site
from rulekit.text import NOT_BLANK, Label, gettext_noop

MAX_SECTORS = 10_000
MAX_BORDERS = 100_000

SectorId = Annotated[str, Meta(max_length=40, pattern=NOT_BLANK)]
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]
Point = tuple[Coordinate, Coordinate]
Ring = Annotated[list[Point], Meta(min_length=3)]
Shape = list[Annotated[list[Ring], Meta(min_length=1)]]
Terrain = Literal["plain", "forest", "hills", "mountains", "desert", "marsh", "tundra"]


class Sector(Struct, frozen=True, omit_defaults=True):
    id: SectorId
    name: Label | None = None
    site: Site | None = None
    value: Annotated[int, Meta(ge=0, le=1000)] = 1
    terrain: Terrain | None = None
    centre: Point | None = None
    shape: Shape | None = None


class Backdrop(Struct, frozen=True):
    """The size of the picture behind the sectors. Its top left corner is the map's origin."""

    width: Annotated[float, Meta(ge=1, le=1e6)]
    height: Annotated[float, Meta(ge=1, le=1e6)]


class Map(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    name: Label = ""
    sectors: list[Sector]
    borders: list[tuple[SectorId, SectorId]] = []
    backdrop: Backdrop | UnsetType = UNSET


def check_size(sectors: int) -> None:
    if sectors > MAX_SECTORS:
        raise MapError(
            gettext_noop("This map has %(count)s sectors; the limit is %(limit)s."),
            count=sectors,
            limit=MAX_SECTORS,
        )


def checked(chart: Map) -> Map:
    """The same map with each border once, or a `MapError` that names what is wrong."""
    if not chart.sectors:
        raise MapError(gettext_noop("This map has no sectors."))
    check_size(len(chart.sectors))
    rank: dict[str, int] = {}
    for sector in chart.sectors:
        if sector.id in rank:
            raise MapError(gettext_noop("Two sectors have the id “%(id)s”."), id=sector.id)
        rank[sector.id] = len(rank)
    borders: dict[tuple[str, str], None] = {}
    for a, b in chart.borders:
        for end in (a, b):
            if end not in rank:
                raise MapError(
                    gettext_noop("The border %(a)s – %(b)s names an unknown sector, “%(id)s”."),
                    a=a,
                    b=b,
                    id=end,
                )
        if a != b:
            borders[(a, b) if rank[a] < rank[b] else (b, a)] = None
    if len(borders) > MAX_BORDERS:
        raise MapError(
            gettext_noop("This map has %(count)s borders; the limit is %(limit)s."),
            count=len(borders),
            limit=MAX_BORDERS,
        )
    return structs.replace(chart, borders=list(borders))
