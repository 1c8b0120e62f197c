from itertools import cycle
from random import Random

import networkx as nx
from msgspec.structs import replace

from mapgraph.board import Board
from mapgraph.native import Map
from mapgraph.sites import site_key
from mapgraph.standard_sites import STANDARD

SECTORS_PER_PLAYER = 11
SECTORS_PER_SITE = 7
ROUND = tuple(
    site_key(key)
    for _, key in sorted((place, key) for key, kind in STANDARD.items() for place in kind.spread)
)


def spread_sites(chart: Map, rng: Random) -> Map:
    """Puts each site as far as it can be from those before it, so that no corner is richer."""
    board = Board(chart)
    order = rng.sample(board.sectors, len(board.sectors))
    # Farthest-first drifts to the rim, unless a sector with more neighbours is preferred.
    inland = {sector: min(len(board.neighbours(sector)), 5) / 2.5 for sector in order}
    distance = dict.fromkeys(order, len(order))
    sites: dict[str, str] = {}
    # A map's own kinds follow the prize, so that a small map has them too.
    kinds = (ROUND[0], *chart.own_kinds, *ROUND[1:])
    for site, _ in zip(cycle(kinds), range(len(order) // SECTORS_PER_SITE), strict=False):
        chosen = max(order, key=lambda s: (distance[s] > 1, distance[s] + inland[s]))
        sites[chosen] = site
        near = nx.single_source_shortest_path_length(board.graph, chosen, distance[chosen] + 2)
        for sector, steps in near.items():
            distance[sector] = min(distance[sector], steps)
    return replace(chart, sectors=[replace(s, site=sites.get(s.id)) for s in chart.sectors])
