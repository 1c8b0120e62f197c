from collections.abc import Collection, Iterable, Iterator
from collections.abc import Set as AbstractSet
from functools import cached_property
from itertools import islice
from typing import Any

import networkx as nx

from mapgraph.native import Map, Sector


class Board:
    """A map's sectors and borders. Every list it returns is in the map's own order."""

    has_borders = True

    def __init__(self, chart: Map) -> None:
        self.graph: nx.Graph[str] = nx.Graph()
        self.graph.add_nodes_from(sector.id for sector in chart.sectors)
        self.graph.add_edges_from(chart.borders)
        self.values = {sector.id: sector.value for sector in chart.sectors}
        self.names = {sector.id: sector.name or sector.id for sector in chart.sectors}
        self.notes = {sector.id: sector.note for sector in chart.sectors if sector.note}
        self.sectors = list(self.values)
        self._rank = {sector: rank for rank, sector in enumerate(self.sectors)}
        # Plain sets: networkx's views cost more than the look-ups made through them.
        self._next_to = {sector: frozenset(self.graph[sector]) for sector in self.sectors}

    @cached_property
    def borderless(self) -> "Board":
        """The same sectors, with each next to every other."""
        return _Borderless(self)

    def __contains__(self, sector: object) -> bool:
        return sector in self._rank

    def ordered(self, sectors: Iterable[str]) -> list[str]:
        return sorted(sectors, key=self._rank.__getitem__)

    def neighbours(self, sector: str) -> AbstractSet[str]:
        return self._next_to[sector]

    def around(self, sectors: Iterable[str]) -> set[str]:
        """Every sector next to one of these, which may include some of them."""
        return set().union(*(self._next_to[sector] for sector in sectors))

    def group(self, sector: str, among: Collection[str]) -> list[str]:
        """The sectors joined to this one through `among`, itself included."""
        return self.ordered(nx.node_connected_component(self._part({sector, *among}), sector))

    def groups(self, sectors: Collection[str]) -> list[list[str]]:
        """The connected groups among these sectors, largest first."""
        groups = [self.ordered(group) for group in nx.connected_components(self._part(sectors))]
        return sorted(groups, key=lambda group: (-len(group), self._rank[group[0]]))

    def distances(self, sectors: Collection[str]) -> dict[str, int]:
        """How many borders each reachable sector is from the nearest of these."""
        layers = nx.bfs_layers(self.graph, list(sectors))
        return {sector: steps for steps, layer in enumerate(layers) for sector in layer}

    def _part(self, sectors: Collection[str]) -> "nx.Graph[str]":
        inside = set(sectors)
        return nx.from_dict_of_lists({s: self._next_to[s] & inside for s in inside})


class _AllBut(AbstractSet[str]):
    """Every sector but one. A set for each would grow as the square of their number."""

    def __init__(self, board: Board, sector: str) -> None:
        self._board, self._sector = board, sector

    @classmethod
    def _from_iterable(cls, sectors: Iterable[Any]) -> frozenset[Any]:
        return frozenset(sectors)

    def __contains__(self, sector: object) -> bool:
        return sector != self._sector and sector in self._board

    def __iter__(self) -> Iterator[str]:
        return (sector for sector in self._board.sectors if sector != self._sector)

    def __len__(self) -> int:
        return len(self._board.sectors) - 1


class _Borderless(Board):
    has_borders = False

    def __init__(self, board: Board) -> None:
        sectors = [Sector(s, board.names[s], value=board.values[s]) for s in board.sectors]
        super().__init__(Map(sectors=sectors))
        self.notes, self.borderless = board.notes, self

    def neighbours(self, sector: str) -> AbstractSet[str]:
        return _AllBut(self, sector)

    def around(self, sectors: Iterable[str]) -> set[str]:
        # Any two have every sector next to one or the other.
        return set().union(*map(self.neighbours, islice(set(sectors), 2)))

    def group(self, sector: str, among: Collection[str]) -> list[str]:
        return self.ordered({sector, *among})

    def groups(self, sectors: Collection[str]) -> list[list[str]]:
        return [self.ordered(set(sectors))] if sectors else []

    def distances(self, sectors: Collection[str]) -> dict[str, int]:
        return {sector: int(sector not in sectors) for sector in self.sectors if sectors}
