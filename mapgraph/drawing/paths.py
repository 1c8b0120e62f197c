import numpy as np
import shapely
from shapely.geometry import LineString, Polygon
from shapely.geometry.base import BaseGeometry


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def path_data(geometry: BaseGeometry) -> str:
    """Compact SVG path data, to a tenth of a unit."""
    if geometry.is_empty:
        return ""
    if isinstance(geometry, Polygon):
        rings = (geometry.exterior, *geometry.interiors)
        return "".join(_line(shapely.get_coordinates(ring)[:-1]) + "z" for ring in rings)
    if isinstance(geometry, LineString):
        return _line(shapely.get_coordinates(geometry))
    return "".join(map(path_data, getattr(geometry, "geoms", ())))


def _line(points: np.ndarray) -> str:
    # Rounded before the differences are taken, so that errors do not add up along the line.
    tenths = np.rint(points * 10).ravel().tolist()
    steps = [f"{(to - since) / 10 + 0:g}" for since, to in zip(tenths, tenths[2:], strict=False)]
    moves = " ".join(steps).replace(" 0.", " .").replace("-0.", "-.").replace(" -", "-")
    return f"M{number(tenths[0] / 10)} {number(tenths[1] / 10)}l{moves}"
