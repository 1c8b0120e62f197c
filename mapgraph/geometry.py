"""Between native shapes and shapely's."""

import shapely
from shapely.geometry import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from mapgraph.native import Shape


def polygons(geometry: BaseGeometry) -> list[Polygon]:
    """The parts that have an area."""
    if isinstance(geometry, Polygon):
        return [geometry] if geometry.area > 0 else []
    return [polygon for part in getattr(geometry, "geoms", ()) for polygon in polygons(part)]


def repaired(geometry: BaseGeometry) -> MultiPolygon:
    if not geometry.is_valid:
        geometry = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
    return MultiPolygon(polygons(geometry))


def from_shape(shape: Shape) -> MultiPolygon:
    """As written, so possibly invalid."""
    return MultiPolygon([Polygon(rings[0], rings[1:]) for rings in shape])


def to_shape(geometry: BaseGeometry, digits: int = 2) -> Shape:
    return [
        [
            [(x, y) for x, y in shapely.get_coordinates(ring).round(digits).tolist()]
            for ring in (polygon.exterior, *polygon.interiors)
        ]
        for polygon in polygons(geometry)
    ]


def heart(geometry: BaseGeometry) -> tuple[float, float, float]:
    """The centre and radius of the largest circle inside: where a label fits."""
    largest = max(polygons(geometry), key=lambda polygon: polygon.area)
    radius = shapely.maximum_inscribed_circle(largest, largest.area**0.5 / 30)
    # In a long shape many circles fit equally, and the middle one looks right.
    middle = largest.centroid
    clearance = largest.boundary.distance(middle)
    if largest.contains(middle) and clearance > 0.85 * radius.length:
        return middle.x, middle.y, clearance
    x, y = radius.coords[0]
    return x, y, radius.length
