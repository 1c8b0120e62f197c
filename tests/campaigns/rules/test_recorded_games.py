import pytest

from campaigns.rules import combat, events, offers
from campaigns.rules.calendar import Durations
from campaigns.rules.options import Claims
from campaigns.rules.standings import points
from tests.campaigns.rules.table import DAY, FOUR, HOUR, A, B, C, D, Table, attack, refused

WEEK = Durations(7 * DAY, 7 * DAY)


def club(play="open", **settings):
    return Table(FOUR, play=play, recorded_games=True, **settings)


def tallies(table):
    return [(seat.played, seat.won) for seat in table.state.seats.values()]


def test_games_are_recorded_only_where_allowed_and_only_during_a_turn():
    with refused("no_recorded_games"):
        Table().record(A, B, by=A)
    table = club(turns_per_season=1)
    table.end_turn()
    with refused("wrong_phase"):
        table.record(A, B, by=A)


@pytest.mark.parametrize("play", ["in_turn", "sealed", "open"])
def test_a_game_applies_when_anyone_on_another_side_confirms_it(play):
    table = club(play)
    battle = table.record([A, B], [C, D], winner=1, by=B, victory_points=[4, 9])
    assert (battle.status, battle.sides, tallies(table)) == ("reported", (A, C), [(0, 0)] * 4)
    with refused("own_report"):
        table.play(A, "confirm", battle=1)
    table.play(D, "confirm", battle=1)
    assert (table.last_battle.result, table.progress.turn) == ("defender", 1)
    assert tallies(table) == [(1, 0), (1, 0), (1, 1), (1, 1)]
    assert [seat.victory_points for seat in table.state.seats.values()] == [4, 4, 9, 9]


@pytest.mark.parametrize(
    ("sides", "said", "code"),
    [
        ([[A], [A, B]], {}, "on_two_sides"),
        ([[A], [9]], {}, "unknown_player"),
        ([[B], [C]], {}, "not_in_this_game"),
        ([["Sam"], ["Jo"]], {}, "only_guests"),
        ([[A], [B]], {"winner": 2}, "no_such_side"),
        ([[A], [B], [C]], {"victory_points": [1, 2]}, "points_for_each_side"),
    ],
)
def test_a_record_that_makes_no_sense_is_refused(sides, said, code):
    with refused(code):
        club().record(*sides, by=A, **said)


def test_it_has_no_stake_or_artefact_engages_nobody_and_uses_no_go():
    table = club("in_turn", story=[{"artefacts": [{"name": "Crown", "sector": "13"}]}])
    owners = dict(table.state.owners)
    table.record(A, B, by=A)
    table.play(A, **attack(B, "13", "10"))
    table.play(B, "confirm", battle=1)
    assert (table.state.owners, table.progress.artefacts[0].carrier) == (owners, B)


def test_with_three_sides_a_result_names_the_winner():
    table = club()
    table.record(A, B, C, winner=2, by=A)
    with refused("report_changed"):
        table.play(B, "confirm", battle=1, winner=1)
    table.play(B, "confirm", battle=1, winner=2)
    assert (table.last_battle.result, table.last_battle.winners) == ("defender", (C,))
    with refused("winner_needed"):
        table.organise("rule", battle=1, result="defender", reason="Seen")
    table.organise("rule", battle=1, winner=0, reason="Seen")
    assert table.last_battle.result == "attacker"
    assert tallies(table) == [(1, 1), (1, 0), (1, 0), (0, 0)]


def test_team_mates_on_opposite_sides_earn_no_claims_or_points():
    table = club(teams={A: "North", B: "North"}, points_per_battle=1, claims=Claims(1, 1, 1, 1))
    battle = table.record([A, C], B)
    assert (battle.claims, [points(table.game, p) for p in (A, B, C)]) == ((), [5, 5, 5])
    assert tallies(table)[:3] == [(1, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize(
    ("left", "turns", "stands_in"), [(24 * HOUR, 4, 1), (23 * HOUR, 4, 2), (HOUR, 1, 1)]
)
def test_an_unanswered_record_stands_once_there_was_a_day_to_answer(left, turns, stands_in):
    table = club(schedule=WEEK, seasons=1, turns_per_season=turns)
    table.at(table.clock.deadline - left)
    table.record(A, B, by=A)
    for _turn in range(stands_in):
        assert table.last_battle.status == "reported"
        table.at(table.clock.deadline)
    assert (table.last_battle.settled_by, tallies(table)[A - 1]) == ("silence", (1, 1))


def test_closing_by_hand_counts_as_the_end_of_the_turn():
    table = club(schedule=WEEK)
    table.record(A, B, by=A)
    table.at(table.now + DAY)
    table.record(C, D, by=C)
    table.end_turn()
    assert [battle.status for battle in table.state.battles.values()] == ["settled", "reported"]
    assert offers.duties(table.game) == {D: "confirm"}
    table.play(D, "confirm", battle=2)
    assert tallies(table)[C - 1] == (1, 1)


@pytest.mark.parametrize("rival", ["Sam", D])
def test_with_no_active_seat_on_another_side_it_needs_an_organisers_word(rival):
    table = club(dormant_after=0)
    table.play(D, "withdraw")
    table.record(A, rival, by=A)
    table.end_turn()
    table.end_turn()
    assert combat.needs_ruling(table.game, table.last_battle)
    table.organise("rule", battle=1, winner=0, reason="Seen")
    assert tallies(table)[A - 1] == (1, 1)


@pytest.mark.parametrize(
    ("organisers", "status"),
    [
        ((None,), "settled"),
        ((C, A), "settled"),
        ((A,), "settled"),
        ((A, B), "settled"),
        ((A, None), "reported"),
        ((A, C), "reported"),
    ],
)
def test_an_organisers_record_is_final_where_a_ruling_would_be(organisers, status):
    table = club()
    table.organise("record_game", organisers, sides=[[A], [B]], winner=0)
    assert table.last_battle.status == status


def test_it_counts_as_taking_part_for_all_its_players():
    table = club()
    table.record([A, B], C, by=A)
    table.end_turn()
    assert [event.player for event in table.happened(events.TurnMissed)] == [D]


def test_an_unanswered_record_holds_combat_open_but_not_conquest():
    table = club("in_turn")
    table.record(A, B, by=A)
    for player in (A, B, C, D):
        table.play(player, "pass")
    assert table.stage == (1, "combat")
    table.play(B, "confirm", battle=1)
    assert table.stage == (2, "conquest")


def test_both_sides_cannot_enter_one_game():
    table = club()
    table.record(A, B, by=A)
    with refused("already_recorded"):
        table.record(B, A, by=B)
    table.record(B, C, by=B)
    table.play(B, "dispute", battle=1, reason="I won")
    assert table.record(B, A, by=B).id == 3


def test_withdrawing_a_record_calls_it_off():
    table = club()
    table.record(A, B, by=A)
    with refused("already_reported"):
        table.play(B, "withdraw_report", battle=1)
    table.play(A, "withdraw_report", battle=1)
    assert (table.last_battle.result, table.last_battle.settled_by) == ("void", "call_off")


def test_finishing_early_lets_a_record_stand():
    table = club(points_per_win=9)
    table.record(D, A, by=D)
    table.organise("finish")
    assert table.progress.winners == (D,)


def test_any_report_may_carry_victory_points_and_a_major_win():
    table = Table()
    table.fight(A, B, "13", "10", major=True, victory_points=[12, 3])
    table.end_turn()
    assert (table.last_battle.major, table.state.seats[A].victory_points) == (True, 12)
    assert not club().record(A, B, winner=None, major=True).major
