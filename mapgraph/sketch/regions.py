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
    frame = shapely.box(0, 0, width, height)
    points = list(dict.fromkeys(seed.at for seed in seeds))
    if len(points) == 1:
        cells: dict[tuple[float, float], BaseGeometry] = {points[0]: frame}
    else:
        diagram = shapely.voronoi_polygons(
            shapely.MultiPoint(points), extend_to=frame, ordered=True
        )
        cells = dict(zip(points, diagram.geoms, strict=True))
    return [geometry.repaired(cells.pop(seed.at, Polygon())).intersection(frame) for seed in seeds]


def drawn_regions(
    ground: np.ndarray, seeds: list[Seed], width: float, height: float
) -> list[BaseGeometry]:
    labels = grow(ground, seeds, width, height)
    rows, columns = labels.shape
    # Each border is smoothed once, as a line, so that its two sides still fit exactly.
    lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(_edges(labels))))
    network = shapely.union_all(shapely.simplify(lines, SMOOTHING))
    parts: list[list[Polygon]] = [[] for _ in seeds]
    for face in geometry.polygons(shapely.polygonize([network])):
        x, y, _ = geometry.heart(face)
        if (label := labels[min(int(y), rows - 1), min(int(x), columns - 1)]) >= 0:
            parts[label].append(face)
    scale = np.array([width / columns, height / rows])
    return [
        shapely.transform(max(faces, key=lambda face: face.area), lambda xy: xy * scale)
        if faces
        else Polygon()
        for faces in parts
    ]


def _edges(labels: np.ndarray) -> np.ndarray:
    """The sides of pixels that part two regions, or a region and the frame."""
    framed = np.pad(labels, 1, constant_values=-1)
    y, x = np.nonzero(framed[1:-1, :-1] != framed[1:-1, 1:])
    upright = np.stack([x, y, x, y + 1], axis=1)
    y, x = np.nonzero(framed[:-1, 1:-1] != framed[1:, 1:-1])
    level = np.stack([x, y, x + 1, y], axis=1)
    return np.vstack([upright, level]).reshape(-1, 2, 2)
