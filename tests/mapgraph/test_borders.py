from itertools import pairwise
from random import Random

import pytest
from shapely import MultiPoint, Point, Polygon, box, voronoi_polygons

from mapgraph.borders import find_borders


def grid(gap=0.0, jitter=0.0, seed=0):
    rng = Random(seed)
    shapes = {}
    for x in range(5):
        for y in range(5):
            corners = box(x * 50, y * 50, x * 50 + 50 - gap, y * 50 + 50 - gap).exterior.coords[:4]
            shapes[f"{x}{y}"] = Polygon(
                [[c + rng.uniform(-jitter, jitter) for c in p] for p in corners]
            )
    return shapes


SIDES = {
    (f"{x}{y}", f"{x + dx}{y + dy}")
    for x in range(5)
    for y in range(5)
    for dx, dy in ((0, 1), (1, 0))
    if max(x + dx, y + dy) < 5
}


@pytest.mark.parametrize("tolerance", [None, 0, 0.5, 5])
def test_where_four_sectors_meet_the_diagonals_are_not_adjacent(tolerance):
    assert set(find_borders(grid(), tolerance)[0]) == SIDES


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("gap", "jitter"), [(0, 0.02), (0, 0.8), (3, 0), (-1, 0), (1, 0.3)])
def test_the_tolerance_chosen_bridges_gaps_and_overlaps_but_not_corners(gap, jitter, seed):
    assert set(find_borders(grid(gap, jitter, seed))[0]) == SIDES


def test_the_tolerance_chosen_gives_the_same_borders_when_asked_for():
    found = find_borders(grid(jitter=0.5))
    assert find_borders(grid(jitter=0.5), found[1]) == found


def test_a_tolerance_narrower_than_the_gaps_finds_nothing():
    assert find_borders(grid(gap=3), 1) == ([], 1)


def test_thin_wedges_that_meet_at_a_point_are_not_adjacent():
    rim = Point(0, 0).buffer(100, quad_segs=5).exterior.coords
    wedges = {str(at): Polygon([(0, 0), rim[at], rim[at + 1]]) for at in range(20)}
    assert len(find_borders(wedges, 1)[0]) == 20


def test_a_wide_tolerance_keeps_a_short_border():
    assert find_borders({"a": box(0, 0, 50, 50), "b": box(50, 49, 99, 99)}, 4)[0] == [("a", "b")]


def test_an_enclave_borders_its_host_whether_or_not_a_hole_was_cut():
    land, city = box(0, 0, 90, 90), box(40, 40, 50, 50)
    for host in (land, land - city):
        assert find_borders({"land": host, "city": city})[0] == [("land", "city")]


@pytest.mark.parametrize("tolerance", [None, 4, 9, 30, 200, 1e300])
@pytest.mark.parametrize("rounding", [0, 10])
def test_no_tolerance_makes_a_border_of_a_corner_or_across_a_sector(rounding, tolerance):
    tiles = {key: tile.buffer(-rounding).buffer(rounding) for key, tile in grid(gap=3).items()}
    assert set(find_borders(tiles, tolerance)[0]) == SIDES


@pytest.mark.parametrize("seed", range(3))
def test_a_larger_tolerance_never_loses_a_border(seed):
    rng = Random(seed)
    seeds = MultiPoint([(rng.uniform(0, 400), rng.uniform(0, 400)) for _ in range(30)])
    cells = (cell & box(0, 0, 400, 400) for cell in voronoi_polygons(seeds).geoms)
    shapes = {str(at): cell.buffer(-rng.uniform(-0.5, 4)) for at, cell in enumerate(cells)}
    found = [set(find_borders(shapes, gap)[0]) for gap in (0, 1, 2, 3, 5, 7, 8, 12, 20, 33, 90)]
    assert all(narrow <= wide for narrow, wide in pairwise(found))
    assert len(found[0]) < 10 < 55 < len(found[-1])


def test_two_rounded_ends_that_part_their_neighbours_share_a_border():
    west, east = Point(-32, 0).buffer(30), Point(32, 0).buffer(30)
    rest = box(-62, -60, 62, 60) - (west | east).buffer(4) - box(-70, -8, 70, 8)
    south, north = sorted(rest.geoms, key=lambda part: part.centroid.y)
    borders = find_borders({"w": west, "e": east, "s": south, "n": north}, 5)[0]
    assert borders == [("w", "e"), ("w", "s"), ("w", "n"), ("e", "s"), ("e", "n")]
