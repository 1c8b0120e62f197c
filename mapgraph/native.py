"""The native map: what campaigns store and what every reader produces."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from mapgraph.remarks import MapError
from mapgraph.site_kinds import MOST_KINDS, RuleText, SiteKey, SiteKinds
from mapgraph.sites import Kinds, site_key
from mapgraph.standard_sites import STANDARD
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
    site: SiteKey | None = None
    value: Annotated[int, Meta(ge=0, le=1000)] = 1
    terrain: Terrain | None = None
    centre: Point | None = None
    shape: Shape | None = None
    # Rule text, for the map and its holder's battle sheet.
    note: RuleText | None = None
    # Left, top, right and bottom of the words painted in it, on the map's picture.
    lettering: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    # The picture shows its name, so the map does not write it again.
    name_painted: bool = False

    def __post_init__(self) -> None:
        if self.site:
            structs.force_setattr(self, "site", site_key(self.site))
        if self.note is not None and not self.note.strip():
            structs.force_setattr(self, "note", None)


class Backdrop(Struct, frozen=True):
    """The size of the picture behind the sectors. Its top left corner is the map's origin."""

    width: Annotated[float, Meta(ge=1, le=1e6)]
    height: Annotated[float, Meta(ge=1, le=1e6)]


class Map(Struct, frozen=True, kw_only=True):
    """Format 2 adds a club's own kinds of site, and notes on sectors."""

    format: Literal[1, 2] = 1
    name: Label = ""
    sectors: list[Sector]
    borders: list[tuple[SectorId, SectorId]] = []
    backdrop: Backdrop | UnsetType = UNSET
    site_kinds: SiteKinds | UnsetType = UNSET

    @property
    def own_kinds(self) -> Kinds:
        return {} if self.site_kinds is UNSET else self.site_kinds


def carrying(chart: Map, kinds: Kinds) -> Map:
    """The map with just the kinds that it uses, taken from `kinds` before its own."""
    used = {sector.site for sector in chart.sectors}
    known = {**chart.own_kinds, **kinds}
    return with_kinds(chart, {key: kind for key, kind in known.items() if key in used})


def with_kinds(chart: Map, kinds: Kinds) -> Map:
    """In the earliest format that can hold it."""
    is_new = kinds or any(sector.note for sector in chart.sectors)
    return structs.replace(chart, format=2 if is_new else 1, site_kinds=dict(kinds) or UNSET)


def _check_sites(chart: Map) -> None:
    if len(chart.own_kinds) > MOST_KINDS:
        raise MapError(gettext_noop("A map can have %(limit)s kinds of site."), limit=MOST_KINDS)
    for key in sorted(chart.own_kinds.keys() & STANDARD):
        raise MapError(
            gettext_noop("“%(key)s” is the key of a standard site. Give yours another."), key=key
        )
    for sector in chart.sectors:
        if sector.site and sector.site not in STANDARD and sector.site not in chart.own_kinds:
            raise unknown_site(sector.id, sector.site, chart.own_kinds)


def unknown_site(sector: str, site: str, own: Iterable[str]) -> MapError:
    return MapError(
        gettext_noop("Sector %(id)s: “%(name)s” is not a site. Use one of: %(names)s."),
        id=sector,
        name=site,
        names=", ".join([*STANDARD, *own][: len(STANDARD) + MOST_KINDS]),
    )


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
    _check_sites(chart)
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
    return with_kinds(structs.replace(chart, borders=list(borders)), chart.own_kinds)
