import msgspec
import pytest

from campaigns.rules.options import Options
from mapgraph.board import Board
from mapgraph.native import Map
from mapgraph.sites import Site
from mapgraph.support import SupportItem, battle_support
from tests.factories import case

BOARD = Board(msgspec.convert(case("example-map"), Map))
CASES = case("support")


def support(position):
    return battle_support(
        BOARD,
        {sector: Site(site) for sector, site in position["sites"].items()},
        Options(**position["options"]),
        attacker=position["attacker"],
        defender=position["defender"],
        source=position["from"],
        target=position["to"],
    )


@pytest.mark.parametrize("position", CASES, ids=lambda position: position["name"])
@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_support_is_as_the_case_says(position, role):
    side, expected = getattr(support(position), role), position["expect"]["support"][role]
    assert side.total == expected["total"] == sum(item.points for item in side.items)
    assert set(side.front) == set(expected["front"])


def test_each_item_names_its_sectors_and_follows_the_campaigns_rates():
    options = {"support_per_sector": 10, "bastion_support": 70, "support_cap": 85}
    position = {**CASES[0], "sites": {"13": "hive"}, "options": options}
    assert support(position).defender.items == (
        SupportItem("front", 10, ("8",)),
        SupportItem("bastion", 70, ("13",), "Hive", "hive"),
        SupportItem("spaceport", 20, ("16", "18"), "Hive", "hive"),
        SupportItem("cap", -15),
    )


def test_the_underdog_is_paid_in_an_air_assault_too():
    position = {**CASES[0], "attacker": [], "from": None, "options": {"underdog_points": 20}}
    found = support(position)
    assert found.attacker.items == (SupportItem("underdog", 100),)
    assert found.defender.items == ()


def test_a_cap_of_zero_leaves_no_support():
    assert support({**CASES[0], "options": {"support_cap": 0}}).attacker.total == 0
