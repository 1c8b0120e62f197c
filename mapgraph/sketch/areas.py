"""Sharing out regions whose outlines are already known."""

from collections.abc import Callable

import numpy as np
import shapely
from shapely.geometry import Polygon
from shapely.geometry.base import BaseGeometry

from mapgraph import geometry
from mapgraph.native import Backdrop, Shape
from mapgraph.sketch.growing import LINE_COST
from mapgraph.sketch.marks import Seed
from mapgraph.sketch.regions import drawn_regions

Ground = Callable[[], np.ndarray]


def shared_out(
    known: list[Shape], seeds: list[Seed], size: Backdrop, ground: Ground
) -> list[BaseGeometry]:
    """Each seed's shape. Seeds in one area divide it, and an area with none joins a neighbour."""
    areas = [geometry.repaired(geometry.from_shape(shape)) for shape in known]
    tree, outside = shapely.STRtree(areas), len(areas)
    settlers: dict[int, list[int]] = {}
    for index, seed in enumerate(seeds):
        found = tree.query(shapely.Point(seed.at), "intersects").tolist()
        home = min(found, key=lambda at: areas[at].area, default=outside)
        settlers.setdefault(home, []).append(index)
    shapes: list[BaseGeometry] = [Polygon()] * len(seeds)
    for home, indices in settlers.items():
        own = [seeds[index] for index in indices]
        if home != outside:
            parts = _divided(areas[home], own, size, ground) if own[1:] else [areas[home]]
        elif all(seed.sea for seed in own):
            continue
        else:
            sea = shapely.box(0, 0, size.width, size.height) - shapely.union_all(areas)
            parts = _divided(sea, own, size, ground, in_sea=True)
        for index, part in zip(indices, parts, strict=True):
            shapes[index] = part
    land = [index for index, seed in enumerate(seeds) if not seed.sea]
    _annex([area for at, area in enumerate(areas) if at not in settlers], shapes, land)
    return shapes


def _divided(
    area: BaseGeometry, seeds: list[Seed], size: Backdrop, ground: Ground, in_sea: bool = False
) -> list[BaseGeometry]:
    whole = ground()
    if area.is_empty:
        return [area] * len(seeds)
    limits = np.array(whole.shape[::-1])
    pixel = np.array([size.width, size.height]) / limits
    low = (np.floor(area.bounds[:2] / pixel) - 1).clip(0, limits - 2).astype(int)
    high = (np.ceil(area.bounds[2:] / pixel) + 1).clip(low + 2, limits).astype(int)
    y, x = np.mgrid[low[1] : high[1], low[0] : high[0]]
    is_within = shapely.contains_xy(area, (x + 0.5) * pixel[0], (y + 0.5) * pixel[1])
    walled = np.where(is_within, whole[y, x], LINE_COST).astype(np.float32)
    corner = low * pixel
    moved = [Seed((seed.at[0] - corner[0], seed.at[1] - corner[1]), seed.sea) for seed in seeds]
    width, height = (high - low) * pixel
    grown = np.array(drawn_regions(walled, moved, width, height, in_sea))
    placed = shapely.transform(grown, lambda xy: xy + corner)
    return [geometry.repaired(geometry.repaired(part) & area) for part in placed]


def _annex(unmarked: list[BaseGeometry], shapes: list[BaseGeometry], land: list[int]) -> None:
    """Each goes to the sector that has most of its outline, in place. An island is left out."""
    rims = [(area, area.buffer(0.5)) for area in unmarked]
    while rims and land:
        tree, left = shapely.STRtree([shapes[index] for index in land]), []
        for area, rim in rims:
            near = [land[at] for at in tree.query(rim, "intersects")]
            if near:
                heir = max(near, key=lambda index: (shapes[index] & rim).area)
                shapes[heir] = geometry.repaired(shapes[heir] | area)
            else:
                left.append((area, rim))
        rims = left if len(left) < len(rims) else []
