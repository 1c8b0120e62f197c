"""Seeing that regions are the hexes of one grid."""

import networkx as nx
import numpy as np
import shapely
from scipy import ndimage, optimize
from skimage.measure import regionprops

from mapgraph.sketch import hexes
from mapgraph.sketch.marks import Cell, Grid

FEWEST = 6


def hex_board(
    land: np.ndarray, graph: nx.Graph, drawn: np.ndarray
) -> tuple[Grid, list[Cell], bool] | None:
    """`land` has each pixel's region, or 0. None unless the grid's lines are those drawn.

    Last comes whether lines and land agree on every cell.
    """
    centres = _whole_hexes(land)
    neighbours = graph.subgraph(centres)
    group = max(nx.connected_components(neighbours), key=len, default=set())
    if len(group) < FEWEST or not (grid := _fitted(neighbours.subgraph(group), centres)):
        return None
    height, width = land.shape
    cells = hexes.cells_inside(grid, width, height)
    shapes = np.array(hexes.hexagons(grid, cells))
    near_line = ndimage.maximum_filter(drawn, 2 * round(grid.size / 25) + 1)
    steps = (np.arange(36) + 0.5) / 36
    rims = shapely.line_interpolate_point(shapely.boundary(shapes)[:, None], steps, normalized=True)
    rim = shapely.get_coordinates(rims).reshape(len(cells), -1, 2)
    middle = rim.mean(axis=1, keepdims=True)
    lined = _at(near_line, rim).mean(axis=1)
    on_land = _at(land > 0, middle + (rim - middle) * np.tile([0.3, 0.6, 0.85], 12)[:, None])
    is_land = on_land.mean(axis=1) > 0.7
    is_cell = is_land & (lined > 0.6) | (lined > 0.95)
    covered = shapely.area(shapes[is_cell]).sum() / (land > 0).sum()
    if covered < 0.7 or np.mean(lined[is_cell] > 0.75) < 0.9:
        return None
    is_sure = bool((is_cell == is_land).all() and (lined[~is_cell] < 0.86).all())
    return grid, [cell for cell, kept in zip(cells, is_cell, strict=True) if kept], is_sure


def _at(mask: np.ndarray, points: np.ndarray) -> np.ndarray:
    spots = points.astype(int).clip(0, np.array(mask.shape[::-1]) - 1)
    return np.asarray(mask[spots[..., 1], spots[..., 0]])


def _whole_hexes(land: np.ndarray) -> dict[int, complex]:
    """The centres of the round regions that are of the commonest size."""
    plump = [region for region in regionprops(land) if region.extent > 0.6]
    if not plump:
        return {}
    areas = np.array([region.area for region in plump])
    usual = np.quantile(areas, 0.5, weights=areas, method="inverted_cdf")
    return {
        region.label: complex(*region.centroid[::-1]) + 0.5 + 0.5j
        for region in plump
        if abs(region.area / usual - 1) < 0.12
    }


def _fitted(neighbours: nx.Graph, centres: dict[int, complex]) -> Grid | None:
    steps = np.array([centres[a] - centres[b] for a, b in neighbours.edges])
    size = float(np.median(np.abs(steps)))
    angle = (np.degrees(np.angle(np.sum((steps / size) ** 6))) / 6 + 15) % 60 - 15
    first = min(neighbours)
    to_axial = np.linalg.inv(hexes.axes(Grid(size, angle=angle)))
    cells = {first: np.zeros(2)}
    for a, b in nx.bfs_edges(neighbours, first):
        step = centres[b] - centres[a]
        cells[b] = cells[a] + np.round((step.real, step.imag) @ to_axial)
    axial = np.array(list(cells.values()))
    seen = np.array([(centres[region].real, centres[region].imag) for region in cells])

    def misses(values: np.ndarray) -> np.ndarray:
        grid = Grid(*values)
        return np.ravel(axial @ hexes.axes(grid) + (grid.x, grid.y) - seen)

    fit = optimize.least_squares(misses, [size, *seen[0], angle, 1], loss="soft_l1")
    grid = Grid(*fit.x.tolist())
    is_regular = np.percentile(np.abs(fit.fun), 90) < size / 25
    return grid if is_regular and grid.size > 16 and 0.5 < grid.stretch < 2 else None
