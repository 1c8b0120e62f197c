import pytest

from campaigns.rules import claims, events
from campaigns.rules.options import Claims
from tests.campaigns.rules.table import FOUR, A, B, C, D, Table, attack, board_of, refused


def club(realms=FOUR, table=(3, 2, 1, 0), play="open", **settings):
    settings = {"dormant_after": 0, **settings}
    return Table(realms, play=play, recorded_games=True, claims=Claims(*table), **settings)


def unspent(table):
    return dict(claims.unspent(table.game))


def offered(table, player):
    return set(claims.claimable(table.game, player))


@pytest.mark.parametrize(
    ("table", "said", "earned"),
    [
        ((4, 3, 2, 1), {}, {A: 3, B: 1}),
        ((4, 3, 2, 1), {"major": True}, {A: 4, B: 1}),
        ((4, 3, 2, 1), {"winner": None}, {A: 2, B: 2}),
        ((0, 3, 0, 0), {"major": True}, {A: 3}),
    ],
)
def test_each_result_earns_its_claims(table, said, earned):
    table = club(table=table)
    table.record(A, B, **said)
    assert unspent(table) == earned


def test_a_forfeit_earns_none():
    table = club(table=(2, 2, 2, 2))
    table.fight(A, B, "13", "10", forfeit=True)
    assert unspent(table) == {}


def test_a_stake_uses_up_one_claim_and_is_the_losers_one_sector():
    table = club()
    table.fight(A, B, "13", "10")
    assert (unspent(table), offered(table, A)) == ({A: 1}, {"1", "2", "6", "11"})


def test_claims_are_earned_when_the_result_applies():
    table = club(play="in_turn")
    table.fight(A, B, "13", "10", result="draw")
    assert unspent(table) == {}
    table.end_turn()
    assert unspent(table) == {A: 1, B: 1}


def test_a_claim_takes_free_land_next_to_the_realm():
    table = club()
    table.record(A, B, winner=None)
    for sector, code in [
        ("24", "claim_too_far"),
        ("8", "cannot_claim_held"),
        ("3", "already_yours"),
    ]:
        with refused(code):
            table.play(A, "claim", sector=sector)
    table.play(A, "claim", sector="6")
    assert table.state.owners["6"] == A
    with refused("no_claims"):
        table.play(A, "claim", sector="1")


def test_with_no_free_land_next_to_the_realm_it_takes_any():
    table = club([["a"], ["b"]], board=board_of("abc", "d"))
    table.record(A, B, winner=None)
    assert offered(table, A) == {"c", "d"}


def test_a_dormant_players_land_counts_as_free():
    table = club()
    table.play(C, "withdraw")
    table.record(A, B, winner=None)
    assert offered(table, A) == {"1", "2", "6", "9", "12", "15"}


def test_one_claim_for_each_win_may_take_a_losers_sector_on_the_border():
    table = club()
    table.record(A, B)
    assert offered(table, A) == {"1", "2", "6", "8", "13"}
    table.play(A, "claim", sector="8")
    assert offered(table, A) == {"1", "2", "6", "11"}


def test_free_land_is_paid_for_with_the_claim_that_could_take_nothing_else():
    table = club(table=(1, 1, 1, 0))
    table.record(A, B)
    table.record(A, C, winner=None)
    table.play(A, "claim", sector="1")
    assert "8" in offered(table, A)


@pytest.mark.parametrize(("distant", "far"), [("last_resort", {"19", "22"}), ("off", set())])
def test_with_no_border_it_takes_any_of_the_losers_unless_distant_attacks_are_off(distant, far):
    table = club(distant_attacks=distant)
    table.record(A, D)
    assert offered(table, A) == {"1", "2", "6"} | far


def test_never_a_last_sector_nor_one_that_a_battle_is_to_decide():
    table = club([*FOUR[:3], ["19"]])
    table.record(A, D)
    table.record(A, B)
    table.play(C, **attack(B, "13", "15"))
    for sector, code in [("19", "last_sector"), ("13", "sector_at_stake")]:
        with refused(code):
            table.play(A, "claim", sector=sector)


def test_one_game_costs_a_player_one_sector_however_many_beat_them():
    table = club()
    table.record([A, C], B)
    table.play(A, "claim", sector="8")
    assert offered(table, C).isdisjoint(table.realm(B))


def test_claims_last_through_a_season_break_and_are_picked_when_the_next_turn_ends():
    table = club(turns_per_season=1)
    table.record(A, B)
    table.end_turn()
    table.play(A, "claim", sector="1")
    table.organise("advance_season")
    assert unspent(table) == {A: 1}
    table.end_turn()
    assert (unspent(table), len(table.realm(A)), len(table.realm(B))) == ({}, 7, 5)


def test_the_smallest_realm_is_served_first_before_winners_are_named_and_the_rest_lapse():
    table = club([["a", "b"], ["d"]], board=board_of("abcd"), seasons=1, turns_per_season=1)
    table.record(A, B, winner=None)
    table.end_turn()
    assert (table.state.owners["c"], table.progress.winners) == (B, (A, B))
    assert table.happened(events.ClaimsLapsed) == [events.ClaimsLapsed(A, 1)]


def test_amending_takes_back_claims_spent_or_not():
    table = club()
    owners = dict(table.state.owners)
    table.record(A, B, major=True)
    for sector in ("8", "1"):
        table.play(A, "claim", sector=sector)
    table.organise("rule", battle=1, winner=1, reason="Misread")
    assert (table.state.owners, unspent(table)) == (owners, {B: 2})


@pytest.mark.parametrize(("choice", "holder"), [("keep", C), ("transfer", B)])
def test_the_organiser_chooses_when_a_claimed_sector_has_changed_hands(choice, holder):
    table = club()
    table.record(A, B)
    table.play(A, "claim", sector="13")
    table.fight(C, A, "13", "15")
    with refused("sector_conflict"):
        table.organise("rule", battle=1, result="void", reason="Misread")
    table.organise("rule", battle=1, result="void", reason="Misread", if_changed_hands=choice)
    assert table.state.owners["13"] == holder


def test_an_amendment_with_the_same_winner_and_margin_keeps_the_claims():
    table = club()
    table.record(A, B)
    table.play(A, "claim", sector="8")
    table.organise("rule", battle=1, winner=0, victory_points=[5, 2], reason="The score")
    assert (table.state.owners["8"], unspent(table)) == (A, {A: 1})
    table.organise("rule", battle=1, winner=0, major=True, reason="A rout")
    assert (table.state.owners["8"], unspent(table)) == (B, {A: 3})


def test_a_stake_that_an_amendment_moves_at_last_uses_up_a_claim():
    table = club()
    table.fight(A, B, "13", "10", result="draw")
    table.fight(C, B, "13", "15")
    ruling = {"battle": 1, "result": "attacker", "reason": "Misread"}
    table.organise("rule", **ruling, if_changed_hands="keep")
    assert unspent(table)[A] == 2
    table.organise("rule", **ruling, if_changed_hands="transfer")
    assert (table.state.owners["13"], unspent(table)[A]) == (A, 1)
