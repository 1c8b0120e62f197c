"""Map data's coordinates, laid flat with y growing downwards."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Points = NDArray[np.float64]


def flattened(shapes: list[BaseGeometry], *, planar: bool = False) -> list[BaseGeometry]:
    """Longitude and latitude are projected; any other coordinates are only turned over."""
    areas = np.array(shapes, dtype=object)
    points = shapely.get_coordinates(areas)
    if planar or not _on_a_globe(points):
        return list(shapely.transform(areas, lambda each: each * [1, -1]))
    # Mercator keeps shapes true, but the poles need Miller's gentler stretch.
    stretch = 1.0 if np.abs(points[:, 1]).max() < 75 else 0.8

    def project(each: Points) -> Points:
        height = np.arcsinh(np.tan(np.radians(each[:, 1]) * stretch)) / stretch
        return np.column_stack([each[:, 0], -np.degrees(height)])

    return list(shapely.transform(_across_the_antimeridian(areas), project))


def _on_a_globe(points: Points) -> bool:
    if (np.abs(points).max(axis=0) > [360.01, 90.01]).any():
        return False
    # Whole numbers from the origin are somebody's squared paper.
    return not ((points == points.round()).all() and 0 <= points.min() <= points.min(0).max() <= 1)


def _across_the_antimeridian(areas: NDArray[np.object_]) -> NDArray[np.object_]:
    """Cuts the globe where there is no land, if that is not at 180°."""
    rings = shapely.get_rings(shapely.get_parts(areas))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    same = ring[:-1] == ring[1:]
    a, b = points[:-1, 0][same], points[1:, 0][same]
    west, east = np.minimum(a, b), np.maximum(a, b)
    leaps = (east - west > 180) & (east - west < 359.99) & (west < -90) & (east > 90)
    order = np.argsort(west[~leaps])
    starts, ends = west[~leaps][order], np.maximum.accumulate(east[~leaps][order])
    if len(starts) < 2:
        return areas
    gaps = starts[1:] - ends[:-1]
    outside = 0 if leaps.any() else 360 - (ends[-1] - starts[0])
    if gaps.max() <= outside + 20:
        return areas
    cut = ends[gaps.argmax()] + gaps.max() / 2
    return shapely.transform(areas, lambda each: each + np.outer(each[:, 0] < cut, [360, 0]))
