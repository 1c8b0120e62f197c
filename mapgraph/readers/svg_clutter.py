"""Shapes that share a layer with the sectors without being any: each gives their positions."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

# The most of a sector that its towns, symbols and lettering may cover.
MARKED = 0.1
MOST_MARKS = 200


def backgrounds(areas: list[BaseGeometry]) -> list[int]:
    """Shapes that lie under nearly all the others: the page, the sea, a frame."""
    x, y = shapely.get_coordinates(shapely.point_on_surface(areas)).T
    sizes = shapely.area(areas)
    return [
        at
        for at in np.argsort(-sizes)[:5].tolist()
        if (shapely.contains_xy(areas[at], x, y) & (sizes < sizes[at] * 0.9)).sum()
        >= max(2, 0.7 * (len(areas) - 1))
    ]


def twins(areas: list[BaseGeometry], named: list[bool]) -> list[int]:
    """Nameless repeats: many programs write a shape once to fill it, and again to outline it."""
    seen, repeats = set(), []
    for at in sorted(range(len(areas)), key=lambda at: not named[at]):
        key = shapely.normalize(areas[at]).wkb
        if key in seen and not named[at]:
            repeats.append(at)
        seen.add(key)
    return repeats


def markers(areas: list[BaseGeometry], named: list[bool]) -> list[int]:
    """Small nameless shapes drawn on a sector. An enclave has a name, or a hole to lie in."""
    sizes = shapely.area(areas)
    tree = shapely.STRtree(areas)
    found: set[int] = set()
    # One at a time, as a pile of shapes would give a pair for every two of them.
    for at in np.flatnonzero(sizes * MARKED > sizes[~np.array(named)].min(initial=np.inf)):
        small = tree.query(areas[at])
        small = small[sizes[small] < sizes[at] * 0.9]
        if len(small) > MOST_MARKS:
            continue
        inside = small[shapely.covers(areas[at], tree.geometries[small])]
        if sizes[inside].sum() < sizes[at] * MARKED:
            found.update(each for each in inside.tolist() if not named[each])
    return sorted(found)
