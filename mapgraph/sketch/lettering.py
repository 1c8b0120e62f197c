"""Keeping a sector's badges off what is painted in it."""

import numpy as np
import shapely
from msgspec import UNSET
from msgspec.structs import replace

from mapgraph import geometry
from mapgraph.native import Map, Sector
from mapgraph.sketch.growing import LINE_COST

# In working pixels: how far a border's own ink reaches into a sector.
RIM = 3
# A name is at least this many times as wide as it is tall, unlike a symbol or a short number.
NAME_SHAPE = 2


def with_lettering(chart: Map, ground: np.ndarray) -> Map:
    """Sectors with no centre learn whether their names are painted, and where is clear."""
    assert chart.backdrop is not UNSET
    pixel = chart.backdrop.width / ground.shape[1]
    inked = ground > LINE_COST / 5
    return replace(
        chart,
        sectors=[_read(s, inked, pixel) if s.shape and not s.centre else s for s in chart.sectors],
    )


def _read(sector: Sector, inked: np.ndarray, pixel: float) -> Sector:
    shape = geometry.repaired(geometry.from_shape(sector.shape or []))
    inner = shapely.transform(shape, lambda xy: xy / pixel).buffer(-RIM)
    if inner.is_empty:
        return sector
    limits = inked.shape[::-1]
    left, top, right, bottom = np.ceil(inner.bounds).clip(0, limits * 2).astype(int)
    y, x = np.mgrid[top:bottom, left:right]
    ink = shapely.contains_xy(inner, x + 0.5, y + 0.5) & inked[y, x]
    rows = np.flatnonzero(ink.sum(axis=1) > max(ink.sum(axis=1).max(initial=0) / 3, 3))
    # Where it is busy all over, no place is better than the middle.
    if not rows.size or ink.sum() > inner.area * 0.7:
        return sector
    columns = np.flatnonzero(ink[rows].any(axis=0))
    edges = np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1]) + (left, top) * 2
    words = shapely.box(*edges * pixel)
    clear = geometry.repaired(shape - words)
    if clear.area < shape.area / 4:
        return sector
    across, down, _ = geometry.heart(clear)
    is_name = len(columns) > NAME_SHAPE * len(rows) or len(columns) > 0.6 * int(right - left)
    box = tuple(round(float(edge), 1) for edge in words.bounds)
    return replace(
        sector,
        centre=(round(across, 1), round(down, 1)),
        lettering=(box[0], box[1], box[2], box[3]),
        name_painted=sector.name_painted if sector.lettering else is_name,
    )
