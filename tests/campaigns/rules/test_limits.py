"""The limits on the games that win land and score, in each turn."""

from campaigns.rules import claims
from campaigns.rules.options import Claims
from campaigns.rules.standings import points, standings
from tests.campaigns.rules.table import FOUR, A, B, C, D, Table, attack

ONE_FOR_A_WIN = Claims(win=1)


def club(claims=ONE_FOR_A_WIN, land_games_per_turn=1, **settings):
    limited = {"claims": claims, "land_games_per_turn": land_games_per_turn}
    return Table(FOUR, play="open", recorded_games=True, **limited, **settings)


def unspent(table):
    return dict(claims.unspent(table.game))


def test_only_the_first_games_of_a_turn_win_land():
    table = club()
    table.record(A, C)
    table.fight(A, B, "13", "10")
    assert (table.state.owners["13"], unspent(table), table.state.seats[A].won) == (B, {A: 1}, 2)
    table.end_turn()
    table.fight(A, B, "13", "10")
    assert table.state.owners["13"] == A


def test_a_later_game_costs_no_land_though_its_winner_may_claim_free_land():
    table = club()
    table.record(B, C, winner=None)
    table.fight(A, B, "13", "10")
    assert table.state.owners["13"] == B
    assert list(claims.claimable(table.game, A)) == ["1", "2", "6"]


def test_only_the_first_games_score_but_every_one_counts_as_played():
    table = club(scored_games_per_turn=2, points_per_battle=1, points_per_win=1)
    for rival in (B, C, D):
        table.record(A, rival)
    assert (points(table.game, A), points(table.game, D), table.state.seats[A].played) == (9, 3, 3)


def test_a_win_that_does_not_score_breaks_no_tie():
    table = club(scored_games_per_turn=1)
    for player in (A, A, B):
        table.record(player, "Sam")
    assert [row.rank for row in standings(table.game)] == [1, 1, 3, 4]


def test_the_order_is_that_of_challenge_or_recording_and_not_of_settling():
    table = club()
    table.play(A, **attack(B, "13", "10"))
    table.record(A, C)
    table.organise("rule", battle=1, result="attacker", reason="Seen")
    assert (table.state.owners["13"], unspent(table)) == (A, {})


def test_a_game_that_is_called_off_gives_up_its_place_even_to_a_settled_one():
    table = club(scored_games_per_turn=1, points_per_win=1)
    table.play(A, **attack(B, "13", "10"))
    table.record(A, C)
    assert (unspent(table), points(table.game, A)) == ({}, 5)
    table.play(B, "call_off", battle=1)
    assert (unspent(table), points(table.game, A)) == ({A: 1}, 6)


def test_a_settled_challenge_that_moves_up_takes_its_stake():
    table = club(Claims(win=2))
    table.record(A, C, by=A)
    table.fight(A, B, "13", "10")
    table.play(A, "withdraw_report", battle=1)
    assert (table.state.owners["13"], unspent(table)) == (A, {A: 1})
    table.organise("rule", battle=2, result="void", reason="Misread")
    assert (table.state.owners["13"], unspent(table)) == (B, {})


def test_a_loser_who_moves_up_loses_the_stake_in_place_of_the_winners_claim():
    table = club()
    table.record(B, C, by=B)
    table.fight(A, B, "13", "10")
    table.play(B, "withdraw_report", battle=1)
    assert (table.state.owners["13"], unspent(table)) == (A, {})


def test_a_winner_who_has_spent_the_claim_does_not_get_the_stake_as_well():
    table = club()
    table.record(B, C, by=B)
    table.fight(A, B, "13", "10")
    table.play(A, "claim", sector="1")
    table.play(B, "withdraw_report", battle=1)
    assert (table.state.owners["13"], table.state.owners["1"]) == (B, A)


def test_a_stake_that_another_battle_is_to_decide_stays_where_it_is():
    table = club()
    table.record(A, D, by=A)
    table.fight(A, B, "13", "10")
    table.play(C, **attack(B, "13", "15"))
    table.play(A, "withdraw_report", battle=1)
    assert (table.state.owners["13"], unspent(table)) == (B, {A: 1})


def test_voiding_a_settled_game_promotes_no_other():
    table = club()
    table.record(A, B)
    table.record(A, C)
    table.organise("rule", battle=1, result="void", reason="Never played")
    table.record(A, D)
    assert unspent(table) == {}
