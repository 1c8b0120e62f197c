import pytest

from tests.campaigns.rules.table import FOUR, TIMED, A, B, C, D, Table, attack


@pytest.mark.parametrize(
    ("order_of_play", "order"), [("smallest_first", (C, D, A, B)), ("longest_wait", (C, B, D, A))]
)
def test_after_those_on_alert_comes_whoever_has_waited_longest(order_of_play, order):
    table = Table(FOUR, order_of_play=order_of_play)
    table.play(A, **attack(B, "13", "10"))
    table.play(C, "alert")
    table.end_turn()
    assert table.progress.order == order


def test_a_go_that_ran_out_counts_as_had_even_if_its_player_is_then_challenged():
    table = Table(FOUR, order_of_play="longest_wait", schedule=TIMED)
    table.at(table.clock.go_deadline)
    table.play(B, **attack(A, "10", "13"))
    table.play(C, **attack(D, "19", "17"))
    table.end_turn()
    assert [seat.last_go for seat in table.state.seats.values()] == [1, 1, 1, 0]
