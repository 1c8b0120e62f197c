import pytest

from campaigns.rules import deployment
from mapgraph import advice, editing, geometry
from mapgraph.board import Board
from mapgraph.drawing.layout import Layout
from mapgraph.generators.hexes import hex_map
from mapgraph.native import Map, Sector
from mapgraph.remarks import MapError
from mapgraph.sites import Site
from tests.atlas.maps import coast, square


def edited(chart, *edits):
    for edit in edits:
        chart = editing.apply(chart, edit, lambda chart=chart: Layout(chart).shapes)
    return chart


def test_setting_a_sector_changes_only_what_is_given():
    edits = editing.SetSector("a", " Ford ", Site.HIVE), editing.SetSector("a", value=3)
    assert edited(coast(), *edits).sectors[0] == Sector("a", "Ford", Site.HIVE, 3, shape=square(0))


def test_a_merged_sector_has_the_land_borders_and_site_of_its_parts():
    site = editing.SetSector("b", site=Site.HIVE)
    chart = edited(coast(), site, editing.MergeSectors("a", ["b"]))
    merged = chart.sectors[0]
    assert (chart.borders, merged.site, chart.backdrop) == ([("a", "c")], "hive", coast().backdrop)
    assert len(merged.shape) == 1
    assert geometry.from_shape(merged.shape).area == pytest.approx(200)


def test_a_removed_sector_takes_its_borders_and_leaves_the_backdrop():
    chart = edited(coast(), editing.RemoveSectors(["a"]))
    assert (len(chart.sectors), chart.borders) == (4, [("b", "c")])
    assert chart.backdrop == coast().backdrop


def test_borders_have_no_direction():
    edits = editing.AddBorder("e", "a"), editing.AddBorder("a", "e"), editing.RemoveBorder("b", "a")
    assert edited(coast(), *edits).borders == [("b", "c"), ("a", "e")]


def test_an_island_is_linked_to_its_nearest_shore_even_if_that_is_an_island():
    assert edited(coast(), editing.LinkIslands("d")).borders[2:] == [("d", "e")]
    assert sorted(edited(coast(), editing.LinkIslands()).borders[2:]) == [("c", "d"), ("d", "e")]


def test_linking_joins_a_map_with_no_shapes_by_the_fewest_borders():
    chart = edited(Map(sectors=[Sector(str(n)) for n in range(40)]), editing.LinkIslands())
    assert (advice.islands(Board(chart)), len(chart.borders)) == ([], 39)


def test_each_seed_spreads_the_sites_differently():
    one, other = (edited(hex_map(4, 1), editing.SpreadSites(seed)) for seed in (5, 6))
    assert one != other


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (editing.SetSector("z"), "no sector “z”"),
        (editing.RemoveSectors(list("abcde")), "at least one sector"),
        (editing.MergeSectors("a", ["a"]), "another sector"),
        (editing.AddBorder("a", "a"), "cannot border itself"),
        (editing.LinkIslands("a"), "not on an island"),
        (editing.SpreadSites(), "too small"),
    ],
)
def test_an_impossible_edit_says_why(edit, message):
    with pytest.raises(MapError, match=message):
        edited(coast(), edit)


def test_advice_on_size_agrees_with_the_rules_of_deployment():
    assert advice.FEWEST_EACH == deployment.MIN_SECTORS_EACH
    assert advice.ADVISED_EACH == deployment.ADVISED_SECTORS_EACH
