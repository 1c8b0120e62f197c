import msgspec
import pytest

from mapgraph.board import Board
from mapgraph.fronts import front_line, isolated_groups
from mapgraph.native import Map
from tests.factories import case

BOARD = Board(msgspec.convert(case("example-map"), Map))
ENEMY = {"8", "13", "16", "18", "23"}
# 20 faces the enemy too, but is joined to 10 only by way of 12 and 17, which do not.
HORSESHOE = {"3", "5", "7", "10", "12", "17", "20"}


def test_a_chain_stops_at_a_gap():
    assert front_line(BOARD, HORSESHOE, ENEMY, "10", "chain") == ["3", "5", "10"]
    assert front_line(BOARD, HORSESHOE, ENEMY, "20", "chain") == ["20"]


def test_a_territory_front_is_joined_through_the_rear_without_counting_it():
    assert front_line(BOARD, HORSESHOE, ENEMY, "20", "territory") == ["3", "5", "10", "20"]


@pytest.mark.parametrize("rule", ["chain", "territory"])
def test_no_front_reaches_an_isolated_group(rule):
    assert front_line(BOARD, {"5", "10", "20"}, ENEMY, "10", rule) == ["5", "10"]


def test_every_group_but_the_largest_is_isolated():
    assert isolated_groups(BOARD, {"1", "6", "8", "16", "18", "23"}) == [["6", "8"], ["1"]]


def test_a_whole_or_an_empty_realm_has_no_isolated_group():
    assert isolated_groups(BOARD, ENEMY) == isolated_groups(BOARD, set()) == []
