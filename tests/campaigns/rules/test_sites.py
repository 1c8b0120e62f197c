import pytest

from tests.campaigns.rules.table import APART, A, B, C, Table, attack, in_combat, refused

OWNED_HIVE = {"manufactorum", "reserve_reroll", "initiative"}


def effects(table):
    found = table.state.battles[1].effects
    assert len(found) == len(set(found))
    return tuple({e.kind for e in found if e.side == side} for side in ("attacker", "defender"))


# A attacks 13 from 10. A also holds 3 and 4, B 16 and 23; 1 is free.
@pytest.mark.parametrize(
    ("sites", "attacker", "defender"),
    [
        ({"1": "hive"}, set(), set()),
        ({"3": "manufactorum", "4": "manufactorum"}, {"manufactorum"}, set()),
        ({"10": "bastion", "16": "bastion"}, {"free_bastion"}, set()),
        ({"13": "bastion"}, set(), {"free_bastion"}),
        ({"10": "spaceport", "23": "spaceport"}, {"reserve_reroll"}, {"reserve_reroll"}),
        ({"13": "spaceport"}, set(), {"reserve_reroll", "free_spaceport"}),
        ({"4": "power_source"}, {"initiative"}, set()),
        (dict.fromkeys(["4", "23"], "power_source"), set(), set()),
        (dict.fromkeys(["4", "16", "23"], "power_source"), set(), {"initiative"}),
        ({"4": "hive"}, OWNED_HIVE, set()),
        ({"10": "hive"}, {*OWNED_HIVE, "free_bastion"}, set()),
        ({"13": "hive"}, set(), {*OWNED_HIVE, "free_bastion", "free_spaceport", "city_fight"}),
    ],
)
def test_each_site_puts_its_effect_on_the_battle_sheet_once(sites, attacker, defender):
    assert effects(in_combat(sites=sites)) == (attacker, defender)


def test_an_air_assault_keeps_what_its_sites_give_but_has_no_engaged_bastion():
    table = Table(APART, sites={"7": "hive"})
    table.play(A, **attack(B, "18"))
    assert effects(table) == (OWNED_HIVE, set())


@pytest.mark.parametrize("site", ["power_source", "hive"])
def test_a_power_source_keeps_an_alert_through_a_challenge(site):
    table = Table(sites={"4": site})
    table.play(A, "alert")
    table.play(B, **attack(A, "10", "13"))
    assert table.state.seats[A].alert


def test_a_power_source_lets_an_engaged_player_go_on_alert_out_of_turn():
    table = Table(sites={"23": "power_source"})
    table.play(A, **attack(B, "13", "10"))
    with refused("engaged"):
        table.play(A, "alert")
    table.play(B, "alert")
    assert (table.state.seats[B].alert, table.progress.to_move) == (True, C)


def test_that_alert_is_open_until_the_turn_ends_and_only_to_the_engaged():
    table = in_combat(sites={"23": "power_source", "17": "power_source"})
    with refused("wrong_phase"):
        table.play(C, "alert")
    table.play(B, "alert")
    table.end_turn()
    assert table.progress.order == (B, A, C)


def test_a_site_stays_with_its_sector_when_it_changes_hands():
    table = in_combat(sites={"13": "hive"}, unplayed="attacker")
    table.end_turn()
    assert (table.state.owners["13"], table.state.sites) == (A, {"13": "hive"})
