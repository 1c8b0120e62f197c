from collections.abc import Callable

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry import Polygon
from shapely.geometry.base import BaseGeometry

from mapgraph import geometry
from mapgraph.borders import find_borders
from mapgraph.native import Backdrop, Map, Sector, checked
from mapgraph.remarks import MapError
from mapgraph.sketch import hexes, regions
from mapgraph.sketch.growing import WORKING_SIDE
from mapgraph.sketch.marks import Sketch
from rulekit.text import gettext_noop

Shapes = dict[str, BaseGeometry]
# In working pixels: the longest contact that is still a corner.
CORNER = 5


def sketched_shapes(sketch: Sketch, size: Backdrop, ground: Callable[[], np.ndarray]) -> Shapes:
    """By sector number, in the order clicked. A mark that came to nothing has an empty shape."""
    shapes: list[BaseGeometry] = []
    if sketch.method == "hexes":
        cells = sketch.cells or hexes.cells_inside(sketch.grid, size.width, size.height)
        shapes += hexes.hexagons(sketch.grid, list(dict.fromkeys(cells)))
    elif sketch.method == "outlines":
        shapes = _traced(sketch.outlines)
    elif any(not seed.sea for seed in sketch.seeds):
        if sketch.follow_lines:
            grown = regions.drawn_regions(ground(), sketch.seeds, size.width, size.height)
        else:
            grown = regions.nearest_regions(sketch.seeds, size.width, size.height)
        shapes = [shape for shape, seed in zip(grown, sketch.seeds, strict=True) if not seed.sea]
    return {str(number): shape for number, shape in enumerate(shapes, start=sketch.first_number)}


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


def sketched_map(shapes: Shapes, sketch: Sketch, before: Map) -> Map:
    """A sector that keeps its number keeps its name, site and value."""
    if not shapes:
        raise MapError(gettext_noop("There is no sector yet. Mark some on the picture first."))
    for number, shape in shapes.items():
        if shape.area < 1:
            raise MapError(
                gettext_noop("Sector %(number)s has no room of its own. Move it or remove it."),
                number=number,
            )
    known = {sector.id: sector for sector in before.sectors}
    sectors = [
        replace(known.get(number, Sector(number)), centre=None, shape=geometry.to_shape(shape, 1))
        for number, shape in shapes.items()
    ]
    # A hand leaves gaps between outlines; grown regions and hexes fit exactly.
    typical = float(np.median([shape.area for shape in shapes.values()])) ** 0.5
    borders, _ = find_borders(shapes, typical / (20 if sketch.method == "outlines" else 100))
    if sketch.method == "points" and before.backdrop:
        # Where two lines cross, opposite regions meet for a few pixels.
        pixel = max(before.backdrop.width, before.backdrop.height) / WORKING_SIDE
        corner = min(CORNER * pixel, typical / 8)
        borders = [(a, b) for a, b in borders if _contact(shapes[a], shapes[b], pixel) > corner]
    return checked(replace(before, sectors=sectors, borders=borders))


def _contact(one: BaseGeometry, other: BaseGeometry, pixel: float) -> float:
    return one.boundary.intersection(other.buffer(pixel / 100)).length
