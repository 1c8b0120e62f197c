"""The area that one SVG element encloses."""

import re
from collections.abc import Mapping

import numpy as np
import shapely
import svgelements as se
from shapely.geometry import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from mapgraph.geometry import repaired

SHAPES = ("path", "polygon", "polyline", "rect", "circle", "ellipse")
NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
CURVE_STEPS = np.linspace(0, 1, 9)[1:]
ARC_STEPS = np.linspace(0, 1, 17)[1:]

Ring = list[tuple[float, float]]


def length(text: str | None, whole: float = 0) -> float:
    """In user units. `whole` is what 100% stands for."""
    return float(se.Length(text or "0").value(ppi=96, relative_length=whole, font_size=16))


def rings_of(
    tag: str, attributes: Mapping[str, str], page: tuple[float, float], *, filled: bool
) -> list[Ring]:
    """An open line encloses nothing unless it is filled."""

    def pair(across: str, down: str) -> tuple[float, float]:
        return length(attributes.get(across), page[0]), length(attributes.get(down), page[1])

    if tag == "path":
        drawn = _subpaths(attributes.get("d", ""))
    elif tag == "rect":
        (x, y), (width, height) = pair("x", "y"), pair("width", "height")
        drawn = [[(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]]
    elif tag in ("circle", "ellipse"):
        radii = pair("r", "r") if tag == "circle" else pair("rx", "ry")
        turns = np.arange(49) % 48 * np.pi / 24
        points = np.column_stack([np.cos(turns), np.sin(turns)]) * radii + pair("cx", "cy")
        drawn = [[(x, y) for x, y in points.tolist()]]
    else:
        numbers = [float(each) for each in NUMBER.findall(attributes.get("points", ""))]
        drawn = [list(zip(numbers[::2], numbers[1::2], strict=False))]
    closed = filled or tag == "polygon"
    return [ring for ring in drawn if len(ring) >= 3 and (closed or _returns(ring))]


def enclosed(rings: list[Ring], matrix: se.Matrix, *, even_odd: bool) -> tuple[BaseGeometry, bool]:
    """The valid area, and whether that took a repair worth mentioning."""
    linear, shift = [[matrix.a, matrix.b], [matrix.c, matrix.d]], [matrix.e, matrix.f]
    placed = [np.array(ring, dtype=float) @ np.array(linear, float) + shift for ring in rings]
    if not all((np.abs(ring) < 1e12).all() for ring in placed):
        raise ValueError
    drawn = [Polygon(ring) for ring in placed]
    parts = np.array([repaired(polygon) for polygon in drawn], dtype=object)
    # Rounding leaves tiny loops in most drawings, and nobody needs to hear of those.
    mended = any(abs(a.area - b.area) > 1e-3 * b.area for a, b in zip(drawn, parts, strict=True))
    if len(parts) == 1:
        return parts[0], mended
    turns = np.array([1 if polygon.exterior.is_ccw else -1 for polygon in drawn])
    outer, inner = shapely.STRtree(parts).query(parts, predicate="covers")
    sizes = shapely.area(parts)
    around = (outer == inner) | (sizes[outer] > sizes[inner])
    depth = np.bincount(inner[around], minlength=len(parts))
    winding = np.bincount(inner[around], turns[outer[around]], minlength=len(parts))
    solid = depth % 2 == 1 if even_odd else winding != 0
    area: BaseGeometry = MultiPolygon()
    for level in np.unique(depth):
        area = area.union(shapely.union_all(parts[(depth == level) & solid]))
        area = area.difference(shapely.union_all(parts[(depth == level) & ~solid]))
    return repaired(area), mended


def middle_of(path: str) -> tuple[float, float]:
    x, y = shapely.LineString(_subpaths(path)[0]).interpolate(0.5, normalized=True).coords[0]
    return x, y


def _returns(ring: Ring) -> bool:
    return bool(np.abs(np.subtract(ring[0], ring[-1])).max() <= np.ptp(ring, axis=0).max() / 100)


def _subpaths(data: str) -> list[Ring]:
    if not re.fullmatch(r"(\s*[Mm][\s\d.,+\-eEMmZzLlHhVvCcSsQqTtAa]*)?\s*", data):
        raise ValueError
    path = se.Path()
    path.parse(data.strip())
    rings: list[Ring] = []
    closed = False
    for segment in path:
        if isinstance(segment, se.Move):
            rings.append([])
        elif closed:
            rings.append([rings[-1][0]])
        closed = isinstance(segment, se.Close)
        if isinstance(segment, se.Move | se.Linear):
            rings[-1].append((segment.end.x, segment.end.y))
        else:
            steps = ARC_STEPS if isinstance(segment, se.Arc) else CURVE_STEPS
            rings[-1].extend((float(x), float(y)) for x, y in segment.npoint(steps))
    return rings
