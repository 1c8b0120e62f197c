"""What would make a map play badly, and how to mend it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import networkx as nx
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapgraph.board import Board

# Deployment gives each player five sectors, and there should be some left to annex.
FEWEST_EACH = 5
ADVISED_EACH = 8

Shapes = Mapping[str, BaseGeometry]


@dataclass(frozen=True)
class Room:
    """How much of a map there is for each player."""

    sectors: int
    players: int

    @property
    def each(self) -> int:
        return self.sectors // self.players

    @property
    def needed(self) -> int:
        return FEWEST_EACH * self.players

    @property
    def is_too_small(self) -> bool:
        return self.sectors < self.needed

    @property
    def is_cramped(self) -> bool:
        return self.each < ADVISED_EACH


def islands(board: Board) -> list[list[str]]:
    """The groups of sectors that no border joins to the largest group."""
    return board.groups(board.sectors)[1:]


class Shores:
    """Finds the shortest crossings between shapes."""

    def __init__(self, shapes: Shapes) -> None:
        self.sectors = list(shapes)
        self.index = {sector: index for index, sector in enumerate(self.sectors)}
        self.tree = shapely.STRtree(list(shapes.values()))
        left, top, right, bottom = shapely.total_bounds(self.tree.geometries)
        self.first_reach = max(right - left, bottom - top, 1) / 1000

    def crossing(self, island: Collection[str]) -> tuple[str, str]:
        """From this island to the nearest sector that is not on it. There must be one."""
        own = np.array([self.index[sector] for sector in island])
        shapes, reach = self.tree.geometries, self.first_reach
        while True:
            near, far = self.tree.query(shapes[own], "dwithin", reach)
            abroad = ~np.isin(far, own)
            if abroad.any():
                break
            reach *= 2
        near, far = own[near[abroad]], far[abroad]
        best = np.lexsort((far, near, shapely.distance(shapes[near], shapes[far])))[0]
        return self.sectors[near[best]], self.sectors[far[best]]


def crossings(board: Board, shapes: Shapes) -> list[tuple[str, str]]:
    """Borders that join every island to the rest, by way of other islands where that is shorter."""
    shores, links = Shores(shapes), []
    joined = nx.utils.UnionFind(board.sectors)
    for border in board.graph.edges:
        joined.union(*border)
    while len(groups := [board.ordered(group) for group in joined.to_sets()]) > 1:
        for island in sorted(groups, key=lambda group: (-len(group), group[0]))[1:]:
            a, b = shores.crossing(island)
            if joined[a] != joined[b]:
                joined.union(a, b)
                links.append((a, b))
    return links
