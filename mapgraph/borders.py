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
MAX_COMPARISONS = 30_000_000

Pairs = set[tuple[int, int]]
Shapes = NDArray[np.object_]


def find_borders(
    shapes: Mapping[str, BaseGeometry], tolerance: float | None = None
) -> tuple[list[tuple[str, str]], float]:
    """The borders among valid shapes, in their order, and the widest gap that was bridged."""
    ids = [key for key, shape in shapes.items() if shape.area > 0]
    if len(ids) < 2:
        return [], tolerance or 0.0
    areas = np.array([shapes[key] for key in ids], dtype=object)
    size = typical_width(areas)
    near = _near(areas, size * WIDEST)
    roughness = _roughness(areas, near, size)
    if tolerance is None:
        tolerance = roughness
    gap = max(tolerance, size * 1e-9)
    pairs = _alongside(areas, gap)
    if gap > roughness:
        # A wide tolerance takes short borders for corners, and must not lose them.
        pairs |= _alongside(areas, roughness)
    pairs |= _overlapping(areas, [p for p in near if p not in pairs], min(gap, roughness))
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


def _roughness(areas: Shapes, near: list[tuple[int, int]], size: float) -> float:
    """How far apart the file draws the two sides of a border, judged from a sample of them."""
    chosen = near[:: len(near) // 1500 + 1]
    outlines = shapely.boundary(areas)
    lengths = shapely.length(outlines).tolist()
    steps = (np.arange(32) + 0.37) / 32
    probes: dict[int, Shapes] = {}
    gaps = []
    for pair in chosen:
        small, large = sorted(pair, key=lengths.__getitem__)
        if small not in probes:
            probes[small] = shapely.line_interpolate_point(outlines[small], steps, normalized=True)
        distances = np.sort(shapely.distance(probes[small], outlines[large]))
        close = distances[distances < WIDEST * min(size, areas[small].area ** 0.5)]
        # Fewer are a corner, or a border too short to judge by.
        if len(close) >= 4:
            gaps.append(close[(len(close) - 1) // 2])
    gap = 2 * float(np.quantile(gaps, 0.9)) if gaps else 0.0
    return float(f"{min(max(gap, size * FINEST), size * WIDEST * 1.05):.2g}")


def _alongside(areas: Shapes, gap: float) -> Pairs:
    """Pairs whose outlines run side by side for longer than a ragged corner could."""
    parts, part_owner = shapely.get_parts(shapely.simplify(areas, gap / 10), return_index=True)
    rings, ring_part = shapely.get_rings(parts, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    real = (ring[:-1] == ring[1:]) & (points[:-1] != points[1:]).any(axis=1)
    starts, ends, owner = points[:-1][real], points[1:][real], part_owner[ring_part[ring[1:][real]]]
    tree = shapely.STRtree(np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1))))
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
        runs = _runs(first[a], last[a], first[b], last[b], gap)
        keys, group = np.unique(owner[a] * len(areas) + owner[b], return_inverse=True)
        for key, run in zip(keys.tolist(), np.bincount(group, runs).tolist(), strict=True):
            shared[key] += run
    return {divmod(key, len(areas)) for key, run in shared.items() if run > 2 * gap}


def _runs(
    a0: NDArray[np.complex128],
    a1: NDArray[np.complex128],
    b0: NDArray[np.complex128],
    b1: NDArray[np.complex128],
    gap: float,
) -> NDArray[np.float64]:
    """For each two edges, the length of the first that has the second beside it."""
    length = np.abs(a1 - a0)
    # Turned so that the first edge runs along the real axis from zero.
    turn = np.conj(a1 - a0) / length
    p, q = (b0 - a0) * turn, (b1 - a0) * turn
    along, across = (q - p).real, (q - p).imag
    parallel = np.abs(across) < 0.5 * np.abs(along)
    slope = across / np.where(parallel, along, 1)
    slope = np.where(np.abs(slope) < 1e-15, 1e-15, slope)
    enters, leaves = p.real + (-gap - p.imag) / slope, p.real + (gap - p.imag) / slope
    start = np.minimum(p.real, q.real).clip(min=0)
    end = np.maximum(p.real, q.real).clip(max=length)
    run = np.minimum(end, np.maximum(enters, leaves)) - np.maximum(
        start, np.minimum(enters, leaves)
    )
    # Edges that fan out from one corner are close at first, and apart for most of their length.
    fanning = (run < (end - start) / 2) & (np.abs(slope) > 0.05)
    return np.where(parallel & ~fanning, run.clip(min=0), 0)


def _overlapping(areas: Shapes, pairs: list[tuple[int, int]], gap: float) -> Pairs:
    """Shapes drawn over one another, such as a city on its province."""
    if not pairs:
        return set()
    a, b = np.array(pairs).T
    common = shapely.intersection(areas[a], areas[b])
    deep = shapely.area(common) > 4 * gap**2
    return set(zip(a[deep].tolist(), b[deep].tolist(), strict=True))
