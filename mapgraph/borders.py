"""Which shapes share a border: a boundary of some length, never just a corner."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mapgraph.native import MAX_BORDERS
from mapgraph.remarks import MapError
from rulekit.text import gettext_noop

# As shares of a typical sector's width: the least tolerance chosen, and the widest gap looked for.
FINEST = 2e-4
WIDEST = 0.1
# And the shortest border of a board that is drawn with gutters.
SHORTEST = 0.02
MAX_COMPARISONS = 30_000_000

Pairs = set[tuple[int, int]]
Shapes = NDArray[np.object_]
Places = NDArray[np.complex128]


def find_borders(
    shapes: Mapping[str, BaseGeometry], tolerance: float | None = None
) -> tuple[list[tuple[str, str]], float]:
    """The borders among valid shapes, in their order, and the widest gap that was bridged.

    The tolerance only says how far to look, so a larger one finds all that a smaller one does.
    """
    ids = [key for key, shape in shapes.items() if shape.area > 0]
    if len(ids) < 2:
        return [], tolerance or 0.0
    areas = np.array([shapes[key] for key in ids], dtype=object)
    size = typical_width(areas)
    near = _near(areas, size * WIDEST)
    roughness, overlap = _roughness(areas, near, size)
    if tolerance is None:
        tolerance = roughness
    # Opposite corners slip past each other by as much as neighbours overlap.
    corner = min(2 * roughness, max(4 * overlap, size * SHORTEST))
    reach = min(max(tolerance, size * 1e-9), 2 * float(np.ptp(shapely.total_bounds(areas))))
    pairs = _alongside(areas, min(reach, roughness), corner, min(roughness, corner) / 10)
    # Wider gaps are looked across with coarser outlines, in steps that no tolerance moves.
    step = roughness
    while step < reach:
        pairs |= _alongside(areas, min(reach, 4 * step), corner, step / 10)
        step *= 4
    pairs |= _overlapping(areas, [p for p in near if p not in pairs], corner)
    return [(ids[a], ids[b]) for a, b in sorted(pairs)], tolerance


def typical_width(areas: Shapes) -> float:
    return float(np.sqrt(np.median(shapely.area(areas))))


def _crowded() -> MapError:
    return MapError(
        gettext_noop(
            "Too many shapes lie on top of one another. Choose another layer or a lower tolerance."
        )
    )


def _near(areas: Shapes, reach: float) -> list[tuple[int, int]]:
    """Pairs with parts whose boxes come within reach."""
    parts, owner = shapely.get_parts(areas, return_index=True)
    tree = shapely.STRtree(parts)
    boxes = shapely.box(*(shapely.bounds(parts) + np.array([-reach, -reach, reach, reach])).T)
    pairs: Pairs = set()
    for start in range(0, len(parts), 200):
        found = tree.query(boxes[start : start + 200])
        a, b = owner[found[0] + start], owner[found[1]]
        pairs.update(zip(a[a < b].tolist(), b[a < b].tolist(), strict=True))
        if len(pairs) > 3 * MAX_BORDERS:
            raise _crowded()
    return sorted(pairs)


def _roughness(areas: Shapes, near: list[tuple[int, int]], size: float) -> tuple[float, float]:
    """How far apart the file draws the two sides of a border, and how far over each other."""
    chosen = near[:: len(near) // 1500 + 1]
    outlines = shapely.boundary(areas)
    lengths = shapely.length(outlines).tolist()
    steps = (np.arange(32) + 0.37) / 32
    probes: dict[int, Shapes] = {}
    gaps, overlaps = [], []
    for pair in chosen:
        small, large = sorted(pair, key=lengths.__getitem__)
        if small not in probes:
            probes[small] = shapely.line_interpolate_point(outlines[small], steps, normalized=True)
        distances = shapely.distance(probes[small], outlines[large])
        is_close = distances < WIDEST * min(size, areas[small].area ** 0.5)
        close = distances[is_close]
        # Fewer are a corner, or a border too short to judge by.
        if len(close) >= 4:
            gaps.append(np.sort(close)[(len(close) - 1) // 2])
            inside = shapely.intersects(areas[large], probes[small][is_close])
            overlaps.append(close[inside].max(initial=0))
    gap, overlap = np.quantile([gaps, overlaps], 0.9, axis=1).tolist() if gaps else (0.0, 0.0)
    return float(f"{min(max(2 * gap, size * FINEST), size * WIDEST * 1.05):.2g}"), overlap


def _alongside(areas: Shapes, gap: float, corner: float, detail: float) -> Pairs:
    """Pairs that face each other for longer than a corner, and than the gap between is wide."""
    simple = shapely.orient_polygons(shapely.simplify(areas, detail))
    parts, part_owner = shapely.get_parts(simple, return_index=True)
    rings, ring_part = shapely.get_rings(parts, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    real = (ring[:-1] == ring[1:]) & (points[:-1] != points[1:]).any(axis=1)
    starts, ends, owner = points[:-1][real], points[1:][real], part_owner[ring_part[ring[1:][real]]]
    tree = shapely.STRtree(np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1))))
    land = shapely.STRtree(parts)
    low, high = np.minimum(starts, ends) - gap, np.maximum(starts, ends) + gap
    first, last = starts @ [1, 1j], ends @ [1, 1j]
    shared: dict[int, float] = defaultdict(float)
    compared = 0
    for at in range(0, len(starts), 500):
        a, b = tree.query(shapely.box(*low[at : at + 500].T, *high[at : at + 500].T))
        compared += len(a)
        if compared > MAX_COMPARISONS:
            raise _crowded()
        apart = owner[a + at] < owner[b]
        a, b = a[apart] + at, b[apart]
        runs, widths, middles = _runs(first[a], last[a], first[b], last[b], gap)
        runs[widths < -corner] = 0
        # A gutter is empty: a narrow sector keeps its two neighbours apart.
        wide = np.flatnonzero((runs > 0) & (widths > corner))
        between = shapely.points(middles[wide].real, middles[wide].imag)
        runs[wide[land.query(between, predicate="within")[0]]] = 0
        keys, group = np.unique(owner[a] * len(areas) + owner[b], return_inverse=True)
        shares = np.bincount(group, runs / widths.clip(min=corner))
        for key, share in zip(keys.tolist(), shares.tolist(), strict=True):
            shared[key] += share
    found = {divmod(key, len(areas)): share for key, share in shared.items() if share > 0.2}
    tips = _tip_to_tip(areas, [pair for pair, share in found.items() if share <= 1.001], corner)
    return tips | {pair for pair, share in found.items() if share > 1.001}


def _tip_to_tip(areas: Shapes, pairs: list[tuple[int, int]], corner: float) -> Pairs:
    """Rounded ends that meet across a gutter, and keep two other shapes well apart.

    At a mere corner, the other two come as near as they do.
    """
    if not pairs:
        return set()
    a, b = np.array(pairs).T
    lines = shapely.shortest_line(areas[a], areas[b])
    widths, middles, tree = shapely.length(lines), shapely.centroid(lines), shapely.STRtree(areas)
    close, around = (
        np.bincount(tree.query(middles, "dwithin", widths * times)[0], minlength=len(pairs))
        for times in (1.2, 2.5)
    )
    meet = (widths > corner) & (close == 2) & (around >= 4)
    return set(zip(a[meet].tolist(), b[meet].tolist(), strict=True))


def _runs(
    a0: Places, a1: Places, b0: Places, b1: Places, gap: float
) -> tuple[NDArray[np.float64], NDArray[np.float64], Places]:
    """For each two edges: how long they face each other within the gap, how far apart, and where.

    Edges have their shape on the left. Those of shapes that overlap are less than zero apart.
    """
    length = np.abs(a1 - a0)
    # Turned so that the first edge runs along the real axis from zero.
    turn = np.conj(a1 - a0) / length
    p, q = (b0 - a0) * turn, (b1 - a0) * turn
    along, across = (q - p).real, (q - p).imag
    facing = np.abs(across) < -0.5 * along
    slope = across / np.where(facing, along, 1)
    slope = np.where(np.abs(slope) < 1e-15, 1e-15, slope)
    enters, leaves = p.real + (-gap - p.imag) / slope, p.real + (gap - p.imag) / slope
    start, end = q.real.clip(min=0), p.real.clip(max=length)
    run = np.minimum(end, np.maximum(enters, leaves)) - np.maximum(
        start, np.minimum(enters, leaves)
    )
    # Edges that fan out from one corner are close at first, and apart for most of their length.
    fanning = (run < (end - start) / 2) & (np.abs(slope) > 0.05)
    middle = (start + end) / 2
    height = p.imag + (middle - p.real) * slope
    runs = np.where(facing & ~fanning, run.clip(min=0), 0)
    return runs, -height, a0 + (middle + 0.5j * height) / turn


def _overlapping(areas: Shapes, pairs: list[tuple[int, int]], corner: float) -> Pairs:
    """Shapes drawn over one another, such as a city on its province."""
    if not pairs:
        return set()
    a, b = np.array(pairs).T
    common = shapely.intersection(areas[a], areas[b])
    deep = shapely.area(common) > corner**2
    return set(zip(a[deep].tolist(), b[deep].tolist(), strict=True))
