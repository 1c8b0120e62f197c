"""Telling the sea, the margin and the table from the map."""

from collections import Counter

import networkx as nx
import numpy as np

from mapgraph.finding.patches import SAME_PAINT, typical_area, unlike

# As a share of a typical region: a smaller island is a rock, or a letter on the sea.
ISLET = 0.12


def surroundings(labels: np.ndarray, graph: nx.Graph) -> tuple[set[int], set[int]]:
    """The regions around the map, and those within it that are painted like its sea."""
    frame = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    shore: Counter[int] = Counter(frame.tolist())
    around: set[int] = set()
    # From the outside in: a table, then the paper's margin, then the sea.
    while layer := _outermost(graph, shore, around):
        around |= layer
        for region in layer:
            shore.update({n: int(border["lengths"].sum()) for n, border in graph[region].items()})
        shore = Counter({region: n for region, n in shore.items() if region not in around})
    rest = set(graph) - around
    if not rest:
        return around, set()
    typical = typical_area(graph.subgraph(rest))
    seas = [region for region in around if graph.nodes[region]["area"] > typical]
    wet = {r for r in rest if any(unlike(graph, r, sea) < SAME_PAINT / 2 for sea in seas)}
    if len(wet) > len(rest) / 3:
        # The map is drawn in outline, on the colour of its sea.
        wet = set()
    for island in nx.connected_components(graph.subgraph(rest - wet)):
        if sum(graph.nodes[region]["area"] for region in island) < ISLET * typical:
            around |= island
    return around, wet


def _outermost(graph: nx.Graph, shore: Counter[int], around: set[int]) -> set[int]:
    rest = graph.subgraph(set(graph) - around)
    if len(rest) < 3:
        return {region for region, length in shore.items() if length == shore.total()}
    typical, layer = typical_area(rest), set()
    for region, length in shore.items():
        share = length / shore.total()
        is_vast = rest.nodes[region]["area"] > 3.5 * typical and rest.degree[region] >= 4
        # A coastal region among few may hold much of the shore, but has few neighbours too.
        if share > 0.7 or (share > 0.4 and len(rest) > 7) or (share > 0.15 and is_vast):
            layer.add(region)
    if around and len(layer) == 1 and shore[next(iter(layer))] < 0.7 * shore.total():
        return set()
    return layer
