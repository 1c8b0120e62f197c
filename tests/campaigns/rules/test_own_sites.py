import msgspec
import pytest

from campaigns.rules.options import Options, checked
from campaigns.rules.standings import points
from campaigns.rules.state import LandRule
from mapgraph.board import Board
from mapgraph.native import Map
from mapgraph.site_kinds import SiteKind
from mapgraph.sites import standard_kinds
from mapgraph.support import SupportItem
from rulekit.setting import SETTINGS
from tests.campaigns.rules.table import A, B, C, Table, attack, in_combat, refused
from tests.factories import case

SHRINE = SiteKind("Shrine", text="Re-roll one test.", text_here="No shooting on turn 1.")


def own(**fields):
    return {"site_kinds": {"shrine": msgspec.structs.replace(SHRINE, **fields)}}


def noted(**notes):
    chart = case("example-map")
    for sector in chart["sectors"]:
        sector["note"] = notes.get(f"s{sector['id']}")
    return Board(msgspec.convert(chart, Map))


# A attacks 13 from 10. A also holds 3 and 4, B 16 and 23.
def test_a_clubs_site_gives_support_under_its_own_name():
    table = in_combat(sites={"13": "shrine"}, **own(support=80, supplies=True))
    assert table.last_battle.support.defender.items[1:] == (
        SupportItem("bastion", 80, ("13",), "Shrine", "shrine"),
        SupportItem("spaceport", 100, ("16", "18"), "Shrine", "shrine"),
    )


def test_a_sector_next_to_two_kinds_that_supply_sends_support_once():
    both = in_combat(sites={"13": "shrine", "23": "spaceport"}, **own(supplies=True))
    alike = in_combat(sites={"13": "spaceport", "23": "spaceport"})
    assert both.last_battle.support.defender.total == alike.last_battle.support.defender.total


@pytest.mark.parametrize(
    ("sites", "rules"),
    [
        ({"1": "shrine"}, []),
        ({"3": "shrine", "4": "shrine", "10": "shrine"}, [(A, "shrine")]),
        ({"13": "shrine"}, [(A, "shrine", "13"), (B, "shrine"), (B, "shrine", "13")]),
    ],
)
def test_its_text_is_its_holders_and_its_text_here_is_for_both(sites, rules):
    battle = in_combat(sites=sites, **own()).last_battle
    assert battle.land_rules == tuple(LandRule(*rule) for rule in rules)
    assert battle.effects == ()


@pytest.mark.parametrize("keeps", [True, False])
def test_it_may_keep_an_alert(keeps):
    table = Table(sites={"4": "shrine"}, **own(keeps_alert=keeps))
    table.play(A, "alert")
    table.play(B, **attack(A, "10", "13"))
    assert table.state.seats[A].alert is keeps


def test_each_one_held_scores_its_points():
    table = Table(sites=dict.fromkeys(["3", "4", "1"], "shrine"), **own(points=2))
    assert [points(table.game, player) for player in (A, B)] == [9, 5]


@pytest.mark.parametrize(("land", "rules"), [("players", ()), ("teams", (LandRule(A, None, "9"),))])
def test_a_note_is_its_holders_or_with_team_land_the_whole_teams(land, rules):
    teams = {A: "North", C: "North", B: "South"}
    table = Table(board=noted(s9="Deploy second."), teams=teams, land=land, play="open")
    table.play(A, **attack(B, "13", "10"))
    assert table.last_battle.land_rules == rules


def test_a_season_and_a_correction_place_it_but_no_unknown_kind():
    table = Table(story=[{"sites": {"1": "shrine"}}], **own())
    table.organise("set_site", sector="2", site="shrine", reason="Built")
    assert table.state.sites == {"1": "shrine", "2": "shrine"}
    with refused("unknown_site"):
        table.organise("set_site", sector="2", site="castle", reason="Built")


def test_a_kind_cannot_be_removed_while_a_sector_a_season_or_a_battle_uses_it():
    table = in_combat(sites={"3": "shrine"}, story=[{}, {"sites": {"1": "shrine"}}], **own())
    with refused("site_in_use") as caught:
        table.organise("set_options", options={"site_kinds": {}}, reason="Gone")
    assert caught.value.params["uses"] == (["3"], [2], [1])


def test_a_standard_key_is_not_a_clubs_to_take():
    with refused("standard_site_key"):
        checked(Options(site_kinds={"hive": SHRINE}))


def test_each_setting_has_its_own_name_icon_and_texts_for_every_standard_site():
    for field in ("name", "icon"):
        seen = [getattr(k, field) for s in SETTINGS for k in standard_kinds(s).values()]
        assert len(seen) == len(set(seen))
    for kind in (kind for s in SETTINGS for kind in standard_kinds(s).values()):
        assert (bool(kind.text), bool(kind.text_here)) == (
            bool(kind.effect),
            bool(kind.effect_here),
        )
