"""Where everything on a map is, in drawing units: a typical sector is `SECTOR` across."""

import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import networkx as nx
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapgraph import geometry
from mapgraph.drawing import nodes
from mapgraph.native import Map

SECTOR = 64
MARGIN = 40
NODE_RADIUS = 32
NODE_STEP = 105
# Shapes nearer than this are drawn as touching.
GAP = 1.5
# Much further from the origin, a float cannot tell a sector's corners apart.
FARTHEST = 1e10
SHORTEST_LANE = 8
# Badges leave a margin in their circle, which they give up beside a painted name.
SNUG = 1.15


@dataclass(frozen=True)
class Spot:
    """A sector's label and badge go here. `scale` shrinks them in a small sector."""

    x: float
    y: float
    radius: float

    @property
    def scale(self) -> float:
        return min(max(self.radius / 25, 0.4), 1.05)


class Layout:
    def __init__(self, chart: Map) -> None:
        self.chart = chart
        drawn = {
            s.id: geometry.repaired(geometry.from_shape(s.shape)) for s in chart.sectors if s.shape
        }
        drawn = {sector: shape for sector, shape in drawn.items() if not shape.is_empty}
        given = {sector.id: sector.centre for sector in chart.sectors if sector.centre}
        edges = [*shapely.bounds(list(drawn.values())).ravel(), *chain(*given.values())]
        farthest = float(np.abs(edges).max(initial=1e-12))
        self.scale = min(_scale(drawn.values(), list(given.values())), FARTHEST / farthest)
        shapes = self._shapes(drawn, given)
        extent, margin = list(shapes.values()), MARGIN
        if chart.backdrop:
            size = chart.backdrop.width * self.scale, chart.backdrop.height * self.scale
            extent, margin = [*extent, shapely.box(0, 0, *size)], 0
        left, top, right, bottom = shapely.total_bounds(extent)
        self.offset = np.array([margin - left, margin - top])
        self.width = math.ceil(right - left) + 2 * margin
        self.height = math.ceil(bottom - top) + 2 * margin
        # Where the picture goes: x, y, width and height.
        self.backdrop = (*self.point(0, 0), *size) if chart.backdrop else None
        self.shapes = {
            s: shapely.transform(g, lambda xy: xy + self.offset) for s, g in shapes.items()
        }
        self.index = {sector.id: index for index, sector in enumerate(chart.sectors)}
        # Where the picture has words of its own.
        self.lettering = {
            s.id: shapely.box(*self.point(*s.lettering[:2]), *self.point(*s.lettering[2:]))
            for s in chart.sectors
            if s.lettering and chart.backdrop
        }
        self.spots = {sector: self._spot(sector, given.get(sector)) for sector in self.index}
        self.links = self._links()
        self.land = lru_cache(maxsize=1024)(self._land)

    @cached_property
    def next_to(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {sector: set() for sector in self.index}
        for a, b in self.chart.borders:
            found[a].add(b)
            found[b].add(a)
        return found

    def point(self, x: float, y: float) -> tuple[float, float]:
        """A point of the native map, in drawing units."""
        return x * self.scale + self.offset[0], y * self.scale + self.offset[1]

    def lane(self, a: str, b: str) -> shapely.LineString:
        """Where the link between two sectors is drawn."""
        lane = shapely.shortest_line(self.shapes[a], self.shapes[b])
        if lane.length >= SHORTEST_LANE:
            return lane
        # Too short to see, so it runs from inside one to inside the other.
        spots = [(self.spots[sector].x, self.spots[sector].y) for sector in (a, b)]
        return shapely.LineString((shapely.get_coordinates(lane) + spots) / 2)

    def _shapes(
        self, drawn: dict[str, shapely.MultiPolygon], given: nodes.Positions
    ) -> dict[str, BaseGeometry]:
        shapes = {
            sector: shapely.transform(shape, lambda xy: xy * self.scale).simplify(0.25)
            for sector, shape in drawn.items()
        }
        if len(shapes) < len(self.chart.sectors):
            graph: nx.Graph[str] = nx.Graph()
            graph.add_nodes_from(sector.id for sector in self.chart.sectors)
            graph.add_edges_from(self.chart.borders)
            known = {sector: (x * self.scale, y * self.scale) for sector, (x, y) in given.items()}
            known |= {sector: shape.centroid.coords[0][:2] for sector, shape in shapes.items()}  # type: ignore[misc]
            for sector, centre in nodes.place(graph, known, NODE_STEP).items():
                if sector not in shapes:
                    shapes[sector] = shapely.Point(centre).buffer(NODE_RADIUS, quad_segs=7)
        return shapes

    def _spot(self, sector: str, centre: tuple[float, float] | None) -> Spot:
        shape = self.shapes[sector]
        if centre and shape.contains(point := shapely.Point(self.point(*centre))):
            room = shape.boundary.distance(point)
            if sector in self.lettering:
                room = SNUG * min(room, self.lettering[sector].distance(point))
            return Spot(point.x, point.y, room)
        if shape.area == 0:
            return Spot(*shape.bounds[:2], 0)
        return Spot(*geometry.heart(shape))

    def _links(self) -> list[tuple[str, str]]:
        """The borders that the shapes do not show, such as sea lanes."""
        borders = self.chart.borders
        # Two shapes that meet at a corner overlap in about GAP squared at most.
        touching = shapely.area(shapely.intersection(*self._facing(borders))) > 2 * GAP**2
        return [border for border, touches in zip(borders, touching, strict=True) if not touches]

    def border_lines(self) -> dict[tuple[str, str], BaseGeometry]:
        """Where each two neighbours meet, or else the link between them. The lesser id is first."""
        pairs = [(min(border), max(border)) for border in self.chart.borders]
        shapes, reach = self._facing(pairs)
        lines = dict(zip(pairs, shapely.intersection(shapely.boundary(shapes), reach), strict=True))
        return lines | {(min(link), max(link)): self.lane(*link) for link in self.links}

    def _facing(self, pairs: Sequence[tuple[str, str]]) -> tuple[np.ndarray, np.ndarray]:
        """The first shape of each pair, and all that is within GAP of the second."""
        shapes = np.array([self.shapes[sector] for sector in self.index], dtype=object)
        reach = shapely.buffer(shapes, GAP, quad_segs=1)
        return shapes[[self.index[a] for a, _ in pairs]], reach[[self.index[b] for _, b in pairs]]

    def _land(self, sectors: frozenset[str]) -> BaseGeometry:
        """These sectors as one territory, with the slivers between them closed."""
        shapes = [self.shapes[sector] for sector in sorted(sectors)]
        swollen = shapely.buffer(shapes, GAP, join_style="mitre", mitre_limit=2)
        joined = shapely.union_all(swollen).buffer(-GAP, join_style="mitre", mitre_limit=2)
        return joined.simplify(0.25)


def _scale(shapes: Iterable[BaseGeometry], centres: list[tuple[float, float]]) -> float:
    areas = [shape.area for shape in shapes]
    if areas:
        # The mean keeps a map of a few giants and many specks from becoming vast.
        return SECTOR / math.sqrt(max(statistics.median(areas), statistics.fmean(areas) / 4, 1e-24))
    points = [shapely.Point(centre) for centre in set(centres)]
    if len(points) < 2:
        return 1.0
    _, gaps = shapely.STRtree(points).query_nearest(points, exclusive=True, return_distance=True)
    return NODE_STEP * 0.8 / max(float(np.median(gaps)), 1e-12)
