import gzip
from random import Random

import msgspec
import networkx as nx
import pytest
import shapely

from mapgraph.board import Board
from mapgraph.drawing.layers import draw
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.scene import Scene
from mapgraph.generators import names
from mapgraph.generators.catalogue import GENERATORS
from mapgraph.generators.continent import continent_map
from mapgraph.generators.mesh import STEP
from mapgraph.generators.sites import SECTORS_PER_PLAYER
from mapgraph.geometry import from_shape
from mapgraph.native import Map, checked

SIZES = [(2, 0), (2, 1), (3, 2), (5, 3), (8, 7), (12, 4), (40, 5)]


@pytest.mark.parametrize("kind", GENERATORS)
@pytest.mark.parametrize(("players", "seed"), SIZES)
def test_a_generated_map_is_valid_connected_and_sized_for_its_players(kind, players, seed):
    chart = GENERATORS[kind](players, seed)
    checked(msgspec.json.decode(msgspec.json.encode(chart), type=Map))
    assert len(chart.sectors) == players * SECTORS_PER_PLAYER
    assert nx.is_connected(Board(chart).graph)


@pytest.mark.parametrize("kind", GENERATORS)
def test_the_seed_decides_the_map(kind):
    assert GENERATORS[kind](4, 1) == GENERATORS[kind](4, 1) != GENERATORS[kind](4, 2)


@pytest.mark.parametrize("kind", GENERATORS)
def test_sites_keep_apart_and_leave_no_region_without_one(kind):
    chart = GENERATORS[kind](12, 1)
    sites = {sector.id for sector in chart.sectors if sector.site}
    assert not [border for border in chart.borders if sites.issuperset(border)]
    assert max(nx.multi_source_dijkstra_path_length(Board(chart).graph, sites).values()) <= 3


@pytest.mark.parametrize(("players", "seed"), SIZES)
def test_provinces_fit_together_and_border_exactly_those_that_they_touch(players, seed):
    chart = continent_map(players, seed)
    ids = [sector.id for sector in chart.sectors]
    shapes = [from_shape(sector.shape) for sector in chart.sectors]
    assert shapely.is_valid(shapes).all()
    assert shapely.coverage_is_valid(shapes)
    assert shapely.area(shapes).max() < 3 * shapely.area(shapes).min()
    shared = {
        frozenset((ids[a], ids[b])): shapes[a].intersection(shapes[b]).length
        for a, b in shapely.STRtree(shapes).query(shapes, "intersects").T
        if a < b
    }
    assert set(shared) == set(map(frozenset, chart.borders))
    assert min(shared.values()) > STEP / 6


def test_the_largest_continent_has_a_short_name_of_its_own_for_each_province():
    invented = names.invent(500 * SECTORS_PER_PLAYER, Random(1))
    assert len(set(invented)) == len(invented)
    assert all(name.isalpha() and len(name) <= 10 for name in invented)


def test_no_name_hides_a_rude_word():
    rude = "anal anus arse ass bite chat chie con cul cum dick fag fuck merd nig pute rape sex tit"
    rude += " nard pede pine slut tard urin viol"
    assert not [name for name in names.every_name() for w in rude.split() if w in name.lower()]


def test_a_continent_for_eleven_is_light_enough_for_a_phone():
    layers = draw(Layout(continent_map(11, 1)), Scene())
    assert len(gzip.compress((layers.ground + layers.labels).encode())) < 40_000
