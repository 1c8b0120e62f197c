"""A continent of named provinces: even cells, picked to make a land mass, then roughened."""

import math
from random import Random

from mapgraph.generators import names
from mapgraph.generators.mesh import STEP, Mesh, even_mesh
from mapgraph.generators.outlines import roughened
from mapgraph.generators.sites import SECTORS_PER_PLAYER, spread_sites
from mapgraph.generators.terrain import Relief, Swell
from mapgraph.native import Map, Sector

WIDENING = 1.14


def continent_map(players: int, seed: int) -> Map:
    """One land mass with bays and peninsulas, and sites spread evenly."""
    rng = Random(seed)
    count = players * SECTORS_PER_PLAYER
    radius = STEP * math.sqrt(count / math.pi)
    reach = radius * 1.4 + 2 * STEP
    mesh = even_mesh(reach * WIDENING, reach / WIDENING, rng)
    land = _land(mesh, count, radius, rng)
    # Numbered as one reads: in rows, from the top left.
    land.sort(key=lambda cell: (mesh.centres[cell][1] // STEP, mesh.centres[cell][0]))
    ids = {cell: str(number) for number, cell in enumerate(land, start=1)}
    relief = Relief(rng, scale=STEP * 2.2)
    sectors = [
        Sector(ids[cell], name=name, terrain=relief.terrain(*mesh.centres[cell]), shape=[[ring]])
        for cell, name, ring in zip(
            land, names.invent(count, rng), roughened(mesh, land, rng), strict=True
        )
    ]
    borders = [(ids[a], ids[b]) for a in land for b in mesh.graph[a] if b in ids and a < b]
    return spread_sites(Map(sectors=sectors, borders=borders), rng)


def _land(mesh: Mesh, count: int, radius: float, rng: Random) -> list[int]:
    """Grown from the middle onto the highest ground, so always connected."""
    swells = [(Swell(rng, radius * size), depth) for size, depth in ((0.62, 0.4), (0.3, 0.36))]

    def lowness(cell: int) -> float:
        x, y = mesh.centres[cell]
        out = math.hypot(x / WIDENING, y * WIDENING) / radius
        # The middle stays dry, so that bays never cut the land down to a corridor.
        return out**1.5 + min(out, 1) * sum(depth * swell(x, y) for swell, depth in swells)

    land: dict[int, None] = {}
    shore = {min(mesh.graph, key=lambda cell: math.hypot(*mesh.centres[cell])): 0.0}
    low = {cell: lowness(cell) for cell in mesh.graph}
    while len(land) < count:
        cell = min(shore, key=shore.__getitem__)
        del shore[cell]
        land[cell] = None
        for near in mesh.graph[cell]:
            if near not in land:
                # A province with one way in is a dull one to play, so it waits for a second.
                shore[near] = low[near] + (0 if near in shore else 0.45)
    return list(land)
