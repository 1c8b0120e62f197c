"""From the outlines in a GeoJSON or SVG file to a native map."""

from dataclasses import dataclass

import numpy as np
import shapely
from msgspec import structs
from shapely.geometry import MultiPolygon
from shapely.geometry.base import BaseGeometry

from mapgraph.borders import find_borders, typical_width
from mapgraph.geometry import from_shape, heart, repaired, to_shape
from mapgraph.native import Map, Sector, Terrain, carrying, check_size, checked
from mapgraph.readers.reading import warn
from mapgraph.remarks import MapError, Remark
from mapgraph.site_kinds import SiteKey
from mapgraph.sites import Kinds
from rulekit.decoding import tidy
from rulekit.text import gettext_noop

SECTOR_WIDTH = 70
REPAIRED = gettext_noop("Invalid outlines were repaired: %(names)s.")
NO_AREA = gettext_noop("Left out for having no area: %(names)s.")


@dataclass
class Outline:
    """`id` and `name` are as the file has them: possibly empty, repeated or too long."""

    id: str
    name: str
    area: BaseGeometry
    site: SiteKey | None = None
    value: int = 1
    terrain: Terrain | None = None
    note: str | None = None


def chart_from(
    outlines: list[Outline],
    name: str,
    tolerance: float | None,
    warnings: list[Remark],
    *,
    keep_units: bool = False,
    kinds: Kinds | None = None,
) -> tuple[Map, float]:
    """The map, and the tolerance used. Outlines must be valid, with y growing downwards."""
    if not outlines:
        raise MapError(gettext_noop("This file has no shapes with an area to make sectors of."))
    check_size(len(outlines))
    ids = _distinct_ids(outlines, warnings)
    areas = dict(zip(ids, _fitted([each.area for each in outlines], keep_units), strict=True))
    borders, tolerance = find_borders(areas, tolerance)
    sectors = [_sector(key, each, areas[key]) for key, each in zip(ids, outlines, strict=True)]
    chart = Map(name=tidy(name)[:80], sectors=sectors, borders=borders)
    return checked(carrying(chart, kinds or {})), tolerance


def _distinct_ids(outlines: list[Outline], warnings: list[Remark]) -> list[str]:
    wanted = [tidy(outline.id)[:40].strip() for outline in outlines]
    taken = set(wanted)
    used: dict[str, int] = {}
    ids, repeated = [], []
    for position, key in enumerate(wanted, start=1):
        if key in used:
            repeated.append(key)
        if not key or key in used:
            stem = key[:33] or str(position)
            key = stem
            while key in taken:
                used[stem] = used.get(stem, 1) + 1
                key = f"{stem}-{used[stem]}"
            taken.add(key)
        used.setdefault(key, 1)
        ids.append(key)
    template = gettext_noop("Repeated ids were numbered to tell them apart: %(names)s.")
    warn(warnings, template, list(dict.fromkeys(repeated)))
    return ids


def _fitted(shapes: list[BaseGeometry], keep_units: bool) -> list[MultiPolygon]:
    """At a size where two decimals are precise enough."""
    areas = np.array(shapes, dtype=object)
    bounds = shapely.total_bounds(areas)
    width = typical_width(areas)
    if not (keep_units and width >= 5 and np.abs(bounds).max() < 1e6):
        scale = min(SECTOR_WIDTH / width, 1e6 / (bounds[2:] - bounds[:2]).max())
        areas = shapely.transform(areas, lambda points: (points - bounds[:2]) * scale)
    return [repaired(area) for area in areas]


def _sector(key: str, outline: Outline, area: MultiPolygon) -> Sector:
    name = tidy(outline.name)[:80] or None
    sector = Sector(key, name, outline.site, outline.value, outline.terrain, note=outline.note)
    shape = to_shape(area)
    if not from_shape(shape).is_valid:
        # Plain rounding made edges cross.
        shape = to_shape(shapely.set_precision(area, 0.01))
    if not shape:
        return sector
    x, y, _ = heart(area)
    return structs.replace(sector, centre=(round(x, 2), round(y, 2)), shape=shape)
