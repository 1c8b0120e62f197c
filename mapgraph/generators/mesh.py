"""Irregular cells of about one size, sharing their corners, with no side too short to see."""

from dataclasses import dataclass
from random import Random

import networkx as nx
import numpy as np
import shapely

# A cell's area is about STEP squared.
STEP = 100
SHORTEST_SIDE = 0.34 * STEP
RELAXATIONS = 5


@dataclass(frozen=True)
class Mesh:
    corners: np.ndarray
    # Each cell's corners, in order round it.
    rings: dict[int, list[int]]
    centres: list[list[float]]
    # Cells that share a side.
    graph: "nx.Graph[int]"


def sides(ring: list[int]) -> list[tuple[int, int]]:
    return list(zip(ring, [*ring[1:], ring[0]], strict=True))


def even_mesh(half_width: float, half_height: float, rng: Random) -> Mesh:
    """Covers an ellipse round the origin."""
    dice = np.random.default_rng(rng.getrandbits(64))
    across, down = (np.arange(-r - 2 * STEP, r + 2 * STEP, STEP) for r in (half_width, half_height))
    points = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
    points += dice.uniform(-0.62, 0.62, points.shape) * STEP
    half = np.array([half_width, half_height])
    points = points[np.linalg.norm(points / (half + 2 * STEP), axis=1) < 1]
    inner = np.linalg.norm(points / half, axis=1) < 1
    for _ in range(RELAXATIONS):
        # The rim's cells are unbounded, so they stay put and hold the others in.
        points[inner] = shapely.get_coordinates(shapely.centroid(_cells(points)[inner]))
    cells = shapely.orient_polygons(_cells(points)[inner])
    coordinates, owners = shapely.get_coordinates(cells, return_index=True)
    corners, numbers = np.unique(coordinates.round(5), axis=0, return_inverse=True)
    closed = np.split(numbers.ravel(), np.flatnonzero(np.diff(owners)) + 1)
    rings = {cell: ring[:-1].tolist() for cell, ring in enumerate(closed)}
    owner = {side: cell for cell, ring in rings.items() for side in sides(ring)}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_edges_from((cell, owner[b, a]) for (a, b), cell in owner.items() if (b, a) in owner)
    return Mesh(_stretched(corners, np.array(list(owner))), rings, points[inner].tolist(), graph)


def _cells(points: np.ndarray) -> np.ndarray:
    return shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(points), ordered=True))


def _stretched(corners: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Pushes apart the ends of short sides, which would leave players unsure of a border."""
    for _ in range(12):
        along = corners[pairs[:, 1]] - corners[pairs[:, 0]]
        length = np.linalg.norm(along, axis=1, keepdims=True).clip(1e-9)
        push = along / length * (SHORTEST_SIDE - length).clip(0) / 5
        np.add.at(corners, pairs[:, 1], push)
        np.add.at(corners, pairs[:, 0], -push)
    return corners
