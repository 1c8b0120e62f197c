"""Changes to a map. Each gives a new map, or a `MapError` that says why not."""

import math
from collections.abc import Callable, Collection
from random import Random
from typing import Annotated

import shapely
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from mapgraph import advice, geometry
from mapgraph.board import Board
from mapgraph.generators.sites import spread_sites
from mapgraph.native import MAX_SECTORS, Map, Sector, SectorId, Shape, checked, with_kinds
from mapgraph.readers.reading import listed
from mapgraph.remarks import MapError
from mapgraph.site_kinds import LONGEST_RULE, RuleText, SiteKey, SiteKind
from rulekit.text import Label, gettext_noop

MAX_VALUE = 1000
# Gaps up to this fraction of a sector's width close when it is merged.
SEAM = 0.02

Sectors = Annotated[list[SectorId], Meta(min_length=1, max_length=MAX_SECTORS)]


class BaseEdit(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class SetSector(BaseEdit, frozen=True, tag="set_sector"):
    sector: SectorId
    name: Label | UnsetType | None = UNSET
    site: SiteKey | UnsetType | None = UNSET
    value: Annotated[int, Meta(ge=0, le=MAX_VALUE)] | UnsetType = UNSET
    note: RuleText | UnsetType | None = UNSET
    name_painted: bool | UnsetType = UNSET


class SetSiteKind(BaseEdit, frozen=True, tag="set_site_kind"):
    """Adds or replaces one of the map's own kinds. Null removes one that no sector has."""

    key: SiteKey
    kind: SiteKind | None


class RemoveSectors(BaseEdit, frozen=True, tag="remove_sectors"):
    sectors: Sectors


class MergeSectors(BaseEdit, frozen=True, tag="merge_sectors"):
    """`sector` takes in `sectors`. It keeps its name and value, the first site, and every note."""

    sector: SectorId
    sectors: Sectors


class AddBorder(BaseEdit, frozen=True, tag="add_border"):
    sector: SectorId
    other: SectorId


class RemoveBorder(BaseEdit, frozen=True, tag="remove_border"):
    sector: SectorId
    other: SectorId


class SpreadSites(BaseEdit, frozen=True, tag="spread_sites"):
    """Replaces every site."""

    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0


class LinkIslands(BaseEdit, frozen=True, tag="link_islands"):
    """Links the island that `sector` is on to its nearest shore, or else every island."""

    sector: SectorId | None = None


Edit = (
    SetSector
    | RemoveSectors
    | MergeSectors
    | AddBorder
    | RemoveBorder
    | SpreadSites
    | LinkIslands
    | SetSiteKind
)


def apply(chart: Map, edit: Edit, shapes: Callable[[], advice.Shapes]) -> Map:
    """`shapes` gives every sector's shape as it is drawn, and is called only to link islands."""
    match edit:
        case SetSector():
            chart = _set_sector(chart, edit)
        case SetSiteKind():
            chart = _set_kind(chart, edit)
        case RemoveSectors():
            chart = _remove(chart, {sector.id for sector in _find(chart, *edit.sectors)})
        case MergeSectors():
            chart = _merge(chart, _find(chart, edit.sector, *edit.sectors))
        case AddBorder():
            if len(_find(chart, edit.sector, edit.other)) < 2:
                raise MapError(gettext_noop("A sector cannot border itself."))
            chart = replace(chart, borders=[*chart.borders, (edit.sector, edit.other)])
        case RemoveBorder():
            ends = {sector.id for sector in _find(chart, edit.sector, edit.other)}
            chart = replace(chart, borders=[b for b in chart.borders if set(b) != ends])
        case SpreadSites():
            chart = _spread(chart, edit.seed)
        case LinkIslands():
            chart = _link(chart, edit.sector, shapes())
    return checked(chart)


def _find(chart: Map, *ids: str) -> list[Sector]:
    known = {sector.id: sector for sector in chart.sectors}
    for sector in ids:
        if sector not in known:
            raise MapError(gettext_noop("There is no sector “%(id)s”."), id=sector)
    return [known[sector] for sector in dict.fromkeys(ids)]


def _with(chart: Map, sector: Sector) -> Map:
    return replace(chart, sectors=[sector if s.id == sector.id else s for s in chart.sectors])


def _set_sector(chart: Map, edit: SetSector) -> Map:
    (sector,) = _find(chart, edit.sector)
    if edit.name is not UNSET:
        sector = replace(sector, name=(edit.name or "").strip() or None)
    if edit.site is not UNSET:
        sector = replace(sector, site=edit.site)
    if edit.value is not UNSET:
        sector = replace(sector, value=edit.value)
    if edit.note is not UNSET:
        sector = replace(sector, note=(edit.note or "").strip() or None)
    if edit.name_painted is not UNSET:
        sector = replace(sector, name_painted=edit.name_painted)
    return _with(chart, sector)


def _set_kind(chart: Map, edit: SetSiteKind) -> Map:
    kinds = dict(chart.own_kinds)
    if edit.kind:
        return with_kinds(chart, kinds | {edit.key: edit.kind})
    gone = kinds.pop(edit.key, None)
    if gone and (using := [s.name or s.id for s in chart.sectors if s.site == edit.key]):
        raise MapError(
            gettext_noop("The site “%(name)s” cannot be removed while these have it: %(names)s."),
            name=gone.name,
            names=listed(using, 20),
        )
    return with_kinds(chart, kinds)


def _remove(chart: Map, gone: Collection[str]) -> Map:
    if len(gone) == len(chart.sectors):
        raise MapError(gettext_noop("A map needs at least one sector."))
    return replace(
        chart,
        sectors=[sector for sector in chart.sectors if sector.id not in gone],
        borders=[(a, b) for a, b in chart.borders if a not in gone and b not in gone],
    )


def _merge(chart: Map, parts: list[Sector]) -> Map:
    kept, *others = parts
    if not others:
        raise MapError(gettext_noop("Choose another sector to merge with this one."))
    shape = joined([part.shape for part in parts if part.shape])
    note = "\n".join(dict.fromkeys(part.note for part in parts if part.note))
    if len(note) > LONGEST_RULE:
        raise MapError(
            gettext_noop("These sectors’ notes are too long to join. Shorten them first.")
        )
    merged = replace(
        kept,
        note=note or None,
        site=next((part.site for part in parts if part.site), None),
        shape=shape,
        # With no centre, the label finds the middle of the new shape.
        centre=None if shape and not kept.lettering else kept.centre,
    )
    heir = {other.id: kept.id for other in others}
    borders = [(heir.get(a, a), heir.get(b, b)) for a, b in chart.borders]
    return _remove(replace(_with(chart, merged), borders=borders), heir)


def joined(shapes: list[Shape]) -> Shape | None:
    parts = [geometry.repaired(geometry.from_shape(shape)) for shape in shapes]
    parts = [part for part in parts if not part.is_empty]
    if not parts:
        return None
    seam = SEAM * math.sqrt(min(part.area for part in parts))
    swollen = shapely.union_all(shapely.buffer(parts, seam, join_style="mitre"))
    whole = swollen.buffer(-seam, join_style="mitre").simplify(seam / 20)
    return geometry.to_shape(whole, digits=max(2, 1 - math.floor(math.log10(seam))))


def _spread(chart: Map, seed: int) -> Map:
    spread = spread_sites(chart, Random(seed))
    if not any(sector.site for sector in spread.sectors):
        raise MapError(gettext_noop("This map is too small to spread sites over. Set them singly."))
    return spread


def _link(chart: Map, sector: str | None, shapes: advice.Shapes) -> Map:
    board = Board(chart)
    if sector is None:
        return replace(chart, borders=chart.borders + advice.crossings(board, shapes))
    (found,) = _find(chart, sector)
    for island in advice.islands(board):
        if sector in island:
            return replace(chart, borders=[*chart.borders, advice.Shores(shapes).crossing(island)])
    raise MapError(gettext_noop("%(name)s is not on an island."), name=found.name or found.id)
