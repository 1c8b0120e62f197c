"""What a ruling on a past battle does to the lists and to the strategic phase in hand."""

import pytest

from tests.rosters.armies import COMMANDER, EVERYONE, TROOPER, AttritionClub, Series

pytestmark = pytest.mark.django_db


def rule(club, result, battle=1, **fields):
    return club.organise("rule", battle=battle, result=result, reason="Seen", **fields).game


@pytest.mark.parametrize("forfeit", [False, True])
def test_a_battle_ruled_played_again_gets_back_its_casualties_and_their_rolls(forfeit):
    series = Series()
    series.fight(a={TROOPER: "dead"}, b={COMMANDER: "unconscious"})
    series.prepare("A", "upkeep")
    series.prepare("A", "abandon", model=TROOPER)
    before = series.roster("A"), series.roster("B")
    for _ in range(2):
        rule(series, "defender" if forfeit else "void", forfeit=forfeit)
    assert series.roster("A").available() == series.roster("B").available() == EVERYONE
    rule(series, "attacker")
    assert (series.roster("A"), series.roster("B")) == before


def test_a_battle_voided_in_its_own_turn_gets_back_its_casualties_and_action_points():
    played, voided = Series(), Series()
    played.fight(a={TROOPER: "dead"})
    voided.fight(a={TROOPER: "dead"}, confirm=False)
    rule(voided, "void")
    assert (voided.roster("A").casualties(), voided.step("A")) == ([], "army")
    rule(voided, "attacker")
    assert voided.phase.camps == played.phase.camps


def test_a_restored_casualty_reopens_an_army_that_counted_on_it():
    series = Series()
    series.fight(a={TROOPER: "dead"})
    rule(series, "void")
    series.pick("A")
    rule(series, "attacker")
    series.reach_armies()
    assert (series.step("A"), len(series.camp("A").preparation.rolls)) == ("army", 1)


def test_an_unreported_battle_ruled_played_can_be_given_casualties():
    series = Series()
    series.organise("close_phase")
    rule(series, "defender")
    assert series.camp("B").points_left == series.camp("A").points_left + 3 > 3
    series.play("A", "enter_losses", battle=1, losses={"fates": {TROOPER: "dead"}})
    assert series.roster("A").casualties() == [TROOPER]


def test_an_older_battle_ruled_played_changes_nothing_that_was_played_since():
    series = Series()
    series.fight(a={TROOPER: "dead"})
    rule(series, "void")
    series.fight()
    rule(series, "void", battle=2)
    rule(series, "attacker", battle=2)
    debrief = series.roster("A").debrief
    rule(series, "attacker")
    roster = series.roster("A")
    assert (roster.fates(1)[TROOPER], roster.available()) == ("dead", EVERYONE)
    assert roster.debrief == debrief


def test_a_ruling_on_last_seasons_battle_leaves_the_new_list_alone():
    club = AttritionClub({"seasons": 2, "turns_per_season": 1, "army_points": 400})
    club.challenge()
    for _ in range(2):
        club.organise("close_phase")
    club.freeze("A")
    before = club.roster("A")
    rule(club, "attacker")
    assert club.roster("A") == before
