"""A hex grid laid over a picture. static/js/sketch-grid.js draws the same grid."""

import math

import numpy as np
import shapely
from shapely.geometry import Polygon

from mapgraph.native import check_size
from mapgraph.sketch.marks import Grid

HEIGHT = math.sqrt(3) / 2
# A hex's corners, in axial coordinates.
CORNERS = np.array([(1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1)]) / 3


def axes(grid: Grid) -> np.ndarray:
    """One row for each axial coordinate: the step that it makes on the picture."""
    angles = np.radians([grid.angle, grid.angle + 60])
    return grid.size * np.column_stack([np.cos(angles), np.sin(angles) * grid.stretch])


def hexagons(grid: Grid, cells: list[tuple[int, int]]) -> list[Polygon]:
    if not cells:
        return []
    corners = (np.array(cells)[:, None] + CORNERS) @ axes(grid) + (grid.x, grid.y)
    return [Polygon(ring) for ring in corners]


def cells_inside(grid: Grid, width: float, height: float) -> list[tuple[int, int]]:
    """The hexes that lie almost wholly on the picture, in reading order."""
    check_size(int(width * height / (grid.size**2 * HEIGHT * grid.stretch) * 0.9))
    frame = np.array([(0, 0), (width, 0), (0, height), (width, height)]) - (grid.x, grid.y)
    axial = frame @ np.linalg.inv(axes(grid))
    (q0, r0), (q1, r1) = np.floor(axial.min(axis=0)), np.ceil(axial.max(axis=0))
    cells = np.mgrid[int(q0) : int(q1) + 1, int(r0) : int(r1) + 1].reshape(2, -1).T
    centres = cells @ axes(grid) + (grid.x, grid.y)
    inset = grid.size * 0.35
    inside = shapely.contains_xy(shapely.box(inset, inset, width - inset, height - inset), centres)
    cells, centres = cells[inside], centres[inside]
    # Rows are the grid's own, so that a slightly tilted scan is still numbered row by row.
    nearest_turn = np.radians([round(grid.angle / 30) * 30 + extra for extra in (0, 60)])
    across, down = cells @ np.cos(nearest_turn), cells @ np.sin(nearest_turn)
    return [(q, r) for q, r in cells[np.lexsort((across, down.round(3)))].tolist()]
