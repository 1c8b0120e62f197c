"""Positions for sectors that have none, so that linked ones sit near each other."""

import math

import networkx as nx
import numpy as np

Positions = dict[str, tuple[float, float]]

PIVOTS = 30
# Above this, the exact method's square matrices take too long.
REFINE_UP_TO = 400


def place(graph: "nx.Graph[str]", known: Positions, step: float) -> Positions:
    """Keeps the `known` positions. Linked sectors end up about `step` apart."""
    placed = dict(known)
    rank = {node: index for index, node in enumerate(graph)}
    for index, (anchor, node) in enumerate(_spreading(graph, known)):
        x, y = placed[anchor]
        angle = index * 2.4  # The golden angle keeps several satellites of one sector apart.
        placed[node] = (x + step * math.cos(angle), y + step * math.sin(angle))
    loose = [g for g in nx.connected_components(graph) if next(iter(g)) not in placed]
    loose.sort(key=lambda group: (-len(group), min(map(rank.__getitem__, group))))
    left = min((x for x, _ in placed.values()), default=0)
    x, y = left, max((y + 1.5 * step for _, y in placed.values()), default=0)
    width, tallest = step * 1.4 * math.sqrt(len(graph)), 0.0
    for group in loose:
        nodes = sorted(group, key=rank.__getitem__)
        points = _arrange(graph, nodes) * step
        points -= points.min(axis=0)
        if x > left + width:
            x, y, tallest = left, y + tallest + 1.2 * step, 0.0
        placed.update({n: (x + px, y + py) for n, (px, py) in zip(nodes, points, strict=True)})
        x += points[:, 0].max() + 1.2 * step
        tallest = max(tallest, points[:, 1].max())
    return placed


def _spreading(graph: "nx.Graph[str]", known: Positions) -> list[tuple[str, str]]:
    """Each unplaced sector within reach of a placed one, after the neighbour that leads to it."""
    reached, queue, pairs = set(known), list(known), []
    for anchor in queue:
        for node in graph[anchor]:
            if node not in reached:
                reached.add(node)
                queue.append(node)
                pairs.append((anchor, node))
    return pairs


def _arrange(graph: "nx.Graph[str]", nodes: list[str]) -> np.ndarray:
    """Multidimensional scaling of the graph's distances, then stress majorisation."""
    count = len(nodes)
    if count < 3:
        return np.array([[float(index), 0.0] for index in range(count)])
    pivots = nodes if count <= REFINE_UP_TO else nodes[:: count // PIVOTS]
    steps = (nx.single_source_shortest_path_length(graph, pivot) for pivot in pivots)
    distance = np.array([[row[node] for node in nodes] for row in steps], dtype=float).T
    squared = distance**2
    centred = squared - squared.mean(axis=0) - squared.mean(axis=1)[:, None] + squared.mean()
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    points = axes[:, :2] * np.sqrt(weights[:2])
    points *= math.sqrt(count) / max(np.ptp(points, axis=0).mean(), 1e-9)
    # Sectors with the same neighbours would otherwise share one spot.
    points += np.random.default_rng(0).uniform(-0.2, 0.2, points.shape)
    if count > REFINE_UP_TO:
        return points * 1.3
    weight = np.divide(1, squared, out=np.zeros_like(squared), where=squared > 0)
    for _ in range(80):
        apart = points[:, None] - points[None]
        length = np.maximum(np.linalg.norm(apart, axis=2), 1e-9)
        wanted = points[None] + apart * (distance / length)[..., None]
        points = (wanted * weight[..., None]).sum(axis=1) / weight.sum(axis=1)[:, None]
    return points
