import pytest

from campaigns.rules import bots, events, offers
from campaigns.rules.standings import standings
from tests.campaigns.rules.table import (
    DAY,
    HOUR,
    MONDAY,
    TIMED,
    A,
    B,
    C,
    Table,
    annex,
    attack,
    in_combat,
    refused,
)


def misses(table):
    return [seat.misses for seat in table.state.seats.values()]


def turn_without(table, *silent):
    for player in set(table.progress.order) - set(silent):
        table.play(player, "plan", orders=[annex("3" if player != A else "8")])
    table.end_turn()


def test_a_standing_order_is_a_move_and_a_lasting_choice_is_not():
    table = Table()
    table.play(B, "plan", orders=[{"type": "pass"}])
    table.play(C, "set_lasting_choice", choice="annex")
    table.end_turn()
    assert misses(table) == [1, 0, 1]


def test_an_order_left_during_combat_counts_for_the_turn_it_is_played_in():
    table = in_combat()
    table.play(C, "plan", orders=[{"type": "pass"}])
    table.end_turn()
    table.end_turn()
    assert misses(table) == [1, 1, 0]


@pytest.mark.parametrize(
    ("report", "missed"),
    [
        (None, 0),
        ({"result": "attacker"}, 0),
        ({"result": "defender", "forfeit": True}, 0),
        ({"result": "attacker", "forfeit": True}, 1),
    ],
)
def test_a_player_challenged_before_their_go_misses_only_by_a_forfeit(report, missed):
    table = in_combat(schedule=TIMED)
    if report:
        table.play(A, "report", battle=1, **report)
    table.at(table.clock.deadline)
    assert misses(table) == [0, missed, 0]


def test_a_forfeit_ruled_over_a_report_of_play_is_a_miss():
    table = in_combat()
    table.play(A, "report", battle=1, result="attacker")
    table.organise("rule", battle=1, result="attacker", forfeit=True, reason="B never came")
    assert misses(table) == [0, 1, 0]


@pytest.mark.parametrize("played", [False, True])
def test_a_player_whose_go_ran_out_is_saved_only_by_playing_the_battle(played):
    table = Table(schedule=TIMED)
    table.at(table.clock.go_deadline)
    table.play(B, **attack(A, "10", "13"))
    if played:
        table.play(B, "report", battle=1, result="draw")
    table.end_turn()
    assert misses(table)[0] == (not played)


@pytest.mark.parametrize(("late", "missed"), [(HOUR, 1), (3 * DAY, 0)])
def test_a_close_more_than_an_hour_late_counts_nobody_absent(late, missed):
    table = Table(schedule=TIMED)
    table.at(table.clock.deadline + late)
    assert (table.stage, misses(table)) == ((2, "conquest"), [missed] * 3)


def test_only_misses_in_a_row_make_a_player_dormant():
    table = Table(turns_per_season=9)
    for silent in ([C], [C], [], [C], [C]):
        turn_without(table, *silent)
    assert not table.state.seats[C].dormant
    turn_without(table, C)
    assert table.happened(events.WentDormant) == [events.WentDormant(C, withdrew=False)]


def test_nobody_goes_dormant_when_the_limit_is_zero():
    table = Table(dormant_after=0)
    for _ in range(4):
        table.end_turn()
    assert (misses(table), table.happened(events.WentDormant)) == ([4] * 3, [])


def test_a_dormant_player_has_no_go_cannot_be_challenged_loses_land_and_ranks_last():
    table = Table(dormant_after=1)
    turn_without(table, C)
    table.organise("award", to=C, points=50, reason="Painting")
    assert (table.progress.order, standings(table.game)[-1].player) == ((A, B), C)
    with refused("dormant"):
        table.play(C, "pass")
    with refused("opponent_dormant"):
        table.play(A, **attack(C, "12", "10"))
    with refused("not_next_to_realm"):
        table.play(A, **annex("20"))
    table.play(A, **annex("12"))
    assert table.state.owners["12"] == A


def test_a_player_who_returns_is_safe_at_once_and_plays_from_the_next_turn():
    table = Table(dormant_after=1)
    turn_without(table, C)
    table.apply(bots.volunteer(table.game, C))
    with refused("plays_next_turn"):
        table.play(C, "pass")
    with refused("sector_taken"):
        table.play(A, **annex("12"))
    with refused("not_absent"):
        table.play(C, "return")
    turn_without(table)
    assert (table.progress.order, misses(table)) == ((A, B, C), [0, 0, 0])


def test_a_player_who_is_away_has_no_go_cannot_be_challenged_and_misses_nothing():
    table = Table()
    table.play(B, "away", turns=[1, 2])
    with refused("away"):
        table.play(B, "pass")
    with refused("opponent_away"):
        table.play(A, **attack(B, "13", "10"))
    table.end_turn()
    assert table.progress.order == (A, C)
    with refused("away_too_long"):
        table.play(B, "away")
    table.end_turn()
    assert (table.progress.order, misses(table)) == ((A, B, C), [2, 0, 2])


def test_being_away_is_no_escape_from_a_challenge():
    table = in_combat()
    with refused("away_out_of_range"):
        table.play(B, "away", turns=[1])
    table.play(B, "away")
    assert table.state.seats[B].away == (2,)


def test_returning_before_the_first_turn_cancels_being_away_for_it():
    table = Table([[], [], []])
    table.play(B, "away")
    table.play(B, "return")
    table.organise("close_phase")
    assert table.progress.order == (A, B, C)


@pytest.mark.parametrize("move", ["away", "withdraw"])
def test_a_late_go_is_no_longer_owed_by_a_player_who_has_left(move):
    table = Table(schedule=TIMED)
    table.at(table.clock.go_deadline)
    table.play(A, move)
    assert offers.duties(table.game) == {B: "go"}


def test_a_withdrawal_forfeits_an_open_battle_but_not_one_that_was_played():
    unplayed, played = in_combat(), in_combat()
    played.play(B, "report", battle=1, result="defender")
    for table in (unplayed, played):
        table.play(B, "withdraw")
    played.end_turn()
    assert (unplayed.state.battles[1].manner, unplayed.state.owners["13"]) == ("forfeit", A)
    assert (played.state.battles[1].manner, played.state.owners["10"]) == ("played", B)
    assert bots.volunteer(played.game, B) is None


def test_with_one_player_left_the_campaign_pauses_until_another_returns():
    table = Table(schedule=TIMED)
    for player in (A, B):
        table.play(player, "withdraw")
    assert table.at(MONDAY + 30 * DAY) == []
    with refused("short_handed"):
        table.organise("resume")
    table.play(A, "return")
    assert (table.clock.deadline, table.progress.order[-1]) == (table.now + 6 * HOUR, A)
