from collections.abc import Callable

import numpy as np
import shapely
from shapely.geometry import Polygon
from shapely.geometry.base import BaseGeometry

from mapgraph import geometry
from mapgraph.native import Backdrop, Map
from mapgraph.sketch import hexes, regions
from mapgraph.sketch.areas import shared_out
from mapgraph.sketch.contacts import CORNER
from mapgraph.sketch.growing import WORKING_SIDE
from mapgraph.sketch.marks import Sketch
from mapgraph.sketch.redrawing import Drawing, Redrawing

__all__ = ["CORNER", "Shapes", "drawing_of", "sketched_map", "sketched_shapes"]

Shapes = dict[str, BaseGeometry]


def sketched_shapes(sketch: Sketch, size: Backdrop, ground: Callable[[], np.ndarray]) -> Shapes:
    """By sector number, in the order clicked. A mark that came to nothing has an empty shape."""
    shapes: list[BaseGeometry] = []
    if sketch.method == "hexes":
        cells = sketch.cells or hexes.cells_inside(sketch.grid, size.width, size.height)
        shapes += hexes.hexagons(sketch.grid, list(dict.fromkeys(cells)))
    elif sketch.method == "outlines":
        shapes = _traced(sketch.outlines)
    elif any(not seed.sea for seed in sketch.seeds):
        if sketch.follow_lines and sketch.use_areas and sketch.areas:
            grown = shared_out(sketch.areas, sketch.seeds, size, ground)
        elif sketch.follow_lines:
            grown = regions.drawn_regions(ground(), sketch.seeds, size.width, size.height)
        else:
            grown = regions.nearest_regions(sketch.seeds, size.width, size.height)
        shapes = [shape for shape, seed in zip(grown, sketch.seeds, strict=True) if not seed.sea]
    ids = sketch.ids.get(sketch.method, [])
    if not len(shapes) == len(ids) == len(set(ids)):
        ids = [str(sketch.first_number + index) for index in range(len(shapes))]
    return dict(zip(ids, shapes, strict=True))


def _traced(outlines: list[list[tuple[float, float]]]) -> list[BaseGeometry]:
    """An outline gives way to earlier ones, so a shared border need be traced only once."""
    drawn = [geometry.repaired(Polygon(outline)) for outline in outlines]
    tree = shapely.STRtree(drawn)
    shapes: list[BaseGeometry] = []
    for index, shape in enumerate(drawn):
        earlier = [drawn[other] for other in tree.query(shape) if other < index]
        own = geometry.polygons(shape.difference(shapely.union_all(earlier)))
        largest = max((part.area for part in own), default=0)
        shapes.append(shapely.MultiPolygon([part for part in own if part.area > largest / 10]))
    return shapes


def drawing_of(sketch: Sketch, size: Backdrop, ground: Callable[[], np.ndarray]) -> Drawing:
    return Drawing(sketch, size, sketched_shapes(sketch, size, ground))


def sketched_map(shapes: Shapes, sketch: Sketch, before: Map) -> Map:
    """A sector that keeps its number keeps its name, site and value."""
    size = before.backdrop or Backdrop(WORKING_SIDE, WORKING_SIDE)
    return Redrawing(before, None, Drawing(sketch, size, shapes)).chart()
