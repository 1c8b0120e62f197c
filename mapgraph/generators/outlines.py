"""Turns a mesh's straight sides into winding borders and a ragged coast."""

from random import Random

import numpy as np
import shapely

from mapgraph.generators.mesh import STEP, Mesh, sides

Side = tuple[int, int]

# How many times a side is halved, and how far each new point strays, as a share of the piece.
BORDER = (3, 0.13)
COAST = (4, 0.22)


def roughened(mesh: Mesh, land: list[int], rng: Random) -> list[list[tuple[float, float]]]:
    """A closed ring for each cell. Neighbours share each line, so there are no gaps."""
    dice = np.random.default_rng(rng.getrandbits(64))
    walked = {side for cell in land for side in sides(mesh.rings[cell])}
    coast = sorted(side for side in walked if side[::-1] not in walked)
    inland = sorted(side for side in walked if side[::-1] in walked and side[0] < side[1])
    corners = _eroded(mesh.corners, coast)
    lines: dict[Side, np.ndarray] = {}
    for group, (halvings, stray) in ((inland, BORDER), (coast, COAST)):
        wound = _wound(corners[np.array(group)], halvings, stray, dice)
        lines.update(zip(group, wound, strict=True))

    def ring(cell: int) -> np.ndarray:
        parts = [lines[s] if s in lines else lines[s[::-1]][::-1] for s in sides(mesh.rings[cell])]
        return np.vstack([*(part[:-1] for part in parts), parts[0][:1]]).round(1)

    # Lines that cross are calmed until they do not. In the end they are straight, and cannot.
    keys = list(lines)
    for _ in range(12):
        drawn = np.array([shapely.linestrings(lines[side].round(1)) for side in keys])
        tangled = set(np.flatnonzero(~shapely.is_simple(drawn)).tolist())
        first, second = shapely.STRtree(drawn).query(drawn, predicate="intersects")
        first, second = first[first < second], second[first < second]
        crossed = ~shapely.relate_pattern(drawn[first], drawn[second], "FF*F*****")
        tangled.update(first[crossed].tolist(), second[crossed].tolist())
        if not tangled:
            break
        for side in (keys[index] for index in tangled):
            line = lines[side]
            lines[side] = (line + np.linspace(line[0], line[-1], len(line))) / 2
    return [[(x, y) for x, y in ring(cell).tolist()] for cell in land]


def _eroded(corners: np.ndarray, coast: list[Side]) -> np.ndarray:
    """Rounds off the coast's corners, which would give away the cells behind it."""
    starts, ends = np.array(coast).T
    pull = np.zeros_like(corners)
    np.add.at(pull, starts, corners[ends] - corners[starts])
    np.add.at(pull, ends, corners[starts] - corners[ends])
    return corners + (pull * 0.13).clip(-STEP / 11, STEP / 11)


def _wound(lines: np.ndarray, halvings: int, stray: float, dice: np.random.Generator) -> np.ndarray:
    """Midpoint displacement, on all the lines at once."""
    for _ in range(halvings):
        along = np.diff(lines, axis=1)
        aside = dice.uniform(-1.7, 1.7, (*along.shape[:2], 1)) * stray
        finer = np.empty((len(lines), 2 * lines.shape[1] - 1, 2))
        finer[:, ::2] = lines
        finer[:, 1::2] = lines[:, :-1] + along / 2 + along[..., ::-1] * (1, -1) * aside
        lines = finer
    return lines
