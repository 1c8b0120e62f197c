"""From clicks to the shapes of their regions."""

import numpy as np
import shapely
from shapely.geometry import Polygon
from shapely.geometry.base import BaseGeometry

from mapgraph import geometry
from mapgraph.sketch.growing import grow
from mapgraph.sketch.marks import Seed

# In working pixels: enough to turn a staircase into a line.
SMOOTHING = 1.1


def nearest_regions(seeds: list[Seed], width: float, height: float) -> list[BaseGeometry]:
    """Each seed takes what is nearer to it than to any other. A repeated point takes nothing."""
    # In whole tenths: GEOS fails on points that all but coincide, or all but lie on one circle.
    frame = shapely.box(0, 0, 10 * width, 10 * height)
    clicks = [(round(10 * seed.at[0]), round(10 * seed.at[1])) for seed in seeds]
    points = list(dict.fromkeys(clicks))
    if len(points) == 1:
        cells: dict[tuple[int, int], BaseGeometry] = {points[0]: frame}
    else:
        diagram = shapely.voronoi_polygons(
            shapely.MultiPoint(points), extend_to=frame, ordered=True
        )
        cells = dict(zip(points, diagram.geoms, strict=True))
    framed = (geometry.repaired(cells.pop(at, Polygon())).intersection(frame) for at in clicks)
    return [shapely.transform(cell, lambda xy: xy / 10) for cell in framed]


def drawn_regions(
    ground: np.ndarray, seeds: list[Seed], width: float, height: float, in_sea: bool = True
) -> list[BaseGeometry]:
    parts = faces_of(grow(ground, seeds, width, height, in_sea))
    scale = np.array([width, height]) / ground.shape[::-1]
    return [
        shapely.transform(max(parts[index], key=lambda face: face.area), lambda xy: xy * scale)
        if index in parts
        else Polygon()
        for index in range(len(seeds))
    ]


def faces_of(labels: np.ndarray) -> dict[int, list[Polygon]]:
    """The shapes of each label from 0 up, in the array's own pixels."""
    rows, columns = labels.shape
    # Each border is smoothed once, as a line, so that its two sides still fit exactly.
    lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(_edges(labels))))
    network = shapely.union_all(shapely.simplify(lines, SMOOTHING))
    parts: dict[int, list[Polygon]] = {}
    for face in geometry.polygons(shapely.polygonize([network])):
        x, y, _ = geometry.heart(face)
        if (label := int(labels[min(int(y), rows - 1), min(int(x), columns - 1)])) >= 0:
            parts.setdefault(label, []).append(face)
    return parts


def _edges(labels: np.ndarray) -> np.ndarray:
    """The sides of pixels that part two regions, or a region and the frame."""
    framed = np.pad(labels, 1, constant_values=-1)
    y, x = np.nonzero(framed[1:-1, :-1] != framed[1:-1, 1:])
    upright = np.stack([x, y, x, y + 1], axis=1)
    y, x = np.nonzero(framed[:-1, 1:-1] != framed[1:, 1:-1])
    level = np.stack([x, y, x + 1, y], axis=1)
    return np.vstack([upright, level]).reshape(-1, 2, 2)
