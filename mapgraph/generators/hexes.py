import math
from random import Random

from mapgraph.generators.sites import SECTORS_PER_PLAYER, spread_sites
from mapgraph.generators.terrain import Relief
from mapgraph.native import Map, Sector

RADIUS = 40
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

Hex = tuple[int, int]


def hex_map(players: int, seed: int) -> Map:
    """An island of numbered hexes, with a ragged coast and sites spread evenly."""
    rng = Random(seed)
    cells = sorted(_island(players * SECTORS_PER_PLAYER, rng), key=lambda cell: cell[::-1])
    ids = {cell: str(number) for number, cell in enumerate(cells, start=1)}
    relief = Relief(rng, scale=RADIUS * 5)
    sectors = []
    for cell in cells:
        x, y = _centre(cell)
        corners = [
            (round(x + RADIUS * math.sin(a), 2), round(y - RADIUS * math.cos(a), 2))
            for a in (math.pi / 3 * (corner % 6) for corner in range(7))
        ]
        centre = (round(x, 2), round(y, 2))
        sectors.append(
            Sector(ids[cell], terrain=relief.terrain(x, y), centre=centre, shape=[[corners]])
        )
    borders = [(ids[c], ids[n]) for c in cells for n in _neighbours(c)[:3] if n in ids]
    return spread_sites(Map(sectors=sectors, borders=borders), rng)


def _centre(cell: Hex) -> tuple[float, float]:
    return RADIUS * math.sqrt(3) * (cell[0] + cell[1] / 2), RADIUS * 1.5 * cell[1]


def _neighbours(cell: Hex) -> list[Hex]:
    return [(cell[0] + q, cell[1] + r) for q, r in STEPS]


def _island(size: int, rng: Random) -> set[Hex]:
    """Grown outwards from one hex, so always connected."""
    bays = [(lobes, rng.uniform(0.04, 0.11), rng.uniform(0, math.tau)) for lobes in (3, 4, 5)]

    def remoteness(cell: Hex) -> float:
        x, y = _centre(cell)
        angle = math.atan2(y, x)
        reach = 1 + sum(depth * math.sin(lobes * angle + turn) for lobes, depth, turn in bays)
        return math.hypot(x / 1.15, y) / reach

    land: set[Hex] = set()
    shore = {(0, 0): 0.0}
    while len(land) < size:
        cell = min(shore, key=shore.__getitem__)
        del shore[cell]
        land.add(cell)
        shore.update({n: remoteness(n) for n in _neighbours(cell) if n not in land})
    return land
