import pytest

from campaigns.rules import events
from tests.campaigns.rules.table import (
    REALMS,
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

ALERT = {"type": "alert"}


def test_leaving_orders_or_a_lasting_choice_makes_no_event():
    table = Table()
    assert table.play(B, "plan", orders=[annex("6")]) == []
    assert table.play(B, "set_lasting_choice", choice="annex") == []


def test_the_first_legal_order_is_played_as_the_go_arrives():
    table = Table()
    table.play(B, "plan", orders=[annex("6"), annex("11"), ALERT])
    assert table.play(A, **annex("6"))[1:] == [events.Annexed(B, "11", False, "standing_order")]
    assert (table.progress.to_move, table.state.seats[B].plan) == (C, ())


def test_with_no_legal_order_the_go_is_the_players_as_usual():
    table = Table()
    table.play(B, "plan", orders=[annex("6")])
    table.play(A, **annex("6"))
    assert table.progress.to_move == B


def test_a_plan_from_a_player_who_could_act_is_played_at_once():
    table = Table(schedule=TIMED)
    table.at(table.clock.go_deadline)
    assert table.play(A, "plan", orders=[ALERT]) == [events.Alerted(A, "standing_order")]
    assert table.play(B, "plan", orders=[ALERT]) == [events.Alerted(B, "standing_order")]


def test_a_new_plan_replaces_the_old_and_an_empty_one_cancels_it():
    table = Table()
    table.play(B, "plan", orders=[annex("6"), ALERT])
    table.play(B, "plan", orders=[annex("11")])
    assert [order.sector for order in table.state.seats[B].plan] == ["11"]
    table.play(B, "plan", orders=[])
    table.play(A, "pass")
    assert table.progress.to_move == B


@pytest.mark.parametrize(
    ("orders", "code"),
    [
        ([ALERT] * 6, "too_many_orders"),
        ([annex("99")], "unknown_sector"),
        ([attack(9, "10", "13")], "unknown_player"),
        ([{"type": "deploy", "sectors": ["99"]}], "unknown_sector"),
    ],
)
def test_a_plan_is_at_most_five_orders_that_name_real_things(orders, code):
    table = Table()
    table.play(B, "plan", orders=[ALERT] * 5)
    with refused(code):
        table.play(B, "plan", orders=orders)


def test_an_order_is_for_the_plans_own_seat_whatever_it_says():
    table = Table()
    table.play(B, "plan", orders=[{**ALERT, "player": C}])
    table.play(A, "pass")
    assert [seat.id for seat in table.state.seats.values() if seat.alert] == [B]


def test_the_orders_of_a_challenged_player_lapse_unplayed_when_conquest_closes():
    table = Table()
    table.play(B, "plan", orders=[annex("6")])
    table.play(A, **attack(B, "13", "10"))
    table.organise("close_phase")
    assert (table.state.seats[B].plan, "6" in table.state.owners) == ((), False)


def test_orders_for_the_next_turn_are_taken_only_once_conquest_has_closed():
    table = Table()
    table.play(A, **attack(B, "13", "10"))
    with refused("engaged"):
        table.play(A, "plan", orders=[annex("6")])
    table.play(C, "pass")
    table.play(A, "plan", orders=[annex("6")])
    table.organise("close_phase")
    assert (table.stage, table.state.owners["6"], table.progress.to_move) == ((2, "conquest"), A, B)


def test_there_are_no_orders_before_the_start_or_for_a_turn_after_the_last():
    with refused("wrong_phase"):
        Table(start=False).play(A, "plan", orders=[ALERT])
    with refused("no_next_turn"):
        in_combat(seasons=1, turns_per_season=1).play(A, "plan", orders=[ALERT])


def test_at_the_close_each_remaining_go_is_a_standing_order_or_else_the_lasting_choice():
    table = Table([*REALMS, ["24"]])
    table.play(B, "set_lasting_choice", choice="alert")
    table.play(C, "set_lasting_choice", choice="alert")
    table.play(C, "plan", orders=[annex("14")])
    table.play(4, "set_lasting_choice", choice="annex")
    assert table.organise("close_phase")[:4] == [
        events.Passed(A, "default"),
        events.Alerted(B, "default"),
        events.Annexed(C, "14", False, "standing_order"),
        events.Annexed(4, "22", False, "default"),
    ]


def test_a_challenge_played_at_the_close_takes_the_go_of_the_player_it_engages():
    table = Table()
    table.play(B, "plan", orders=[attack(C, "15", "13")])
    table.play(C, "plan", orders=[annex("14")])
    table.organise("close_phase")
    assert (table.state.battles[1].sides, "14" in table.state.owners) == ((B, C), False)


def test_a_lasting_choice_lasts_prefers_a_site_and_passes_when_nothing_is_free():
    table = Table([["1"], ["5"]], sites={"3": "hive"}, turns_per_season=9)
    table.play(A, "set_lasting_choice", choice="annex")
    table.end_turn()
    assert table.realm(A) == {"1", "3"}
    table.end_turn()
    assert len(table.realm(A)) == 3
    hemmed_in = Table([["1"], ["2", "3", "5"]])
    hemmed_in.play(A, "set_lasting_choice", choice="annex")
    assert hemmed_in.organise("close_phase")[0] == events.Passed(A, "default")
