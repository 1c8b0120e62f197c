from datetime import timedelta

import pytest
from msgspec.structs import replace

from campaigns.rules import events
from tests.campaigns.rules.table import (
    DAY,
    HOUR,
    MONDAY,
    TIMED,
    WEEKLY,
    A,
    B,
    C,
    Table,
    annex,
    attack,
    in_combat,
    paris,
    refused,
    wall,
)

TICK = timedelta(microseconds=1)


def at_war(**settings):
    """A has challenged B, and conquest waits for C."""
    table = Table(**settings)
    table.play(A, **attack(B, "13", "10"))
    return table


def test_with_no_schedule_time_changes_nothing():
    table = Table()
    assert (table.clock.wake_at, table.at(MONDAY + 365 * DAY)) == (None, [])


def test_a_duration_runs_from_its_phases_opening_to_the_very_instant():
    table = at_war(schedule=TIMED, go_clock=False)
    assert table.at(MONDAY + 6 * HOUR - TICK) == []
    table.at(MONDAY + 6 * HOUR)
    assert (table.stage, table.clock.deadline) == ((1, "combat"), MONDAY + 30 * HOUR)


def test_closing_by_hand_does_what_the_deadline_would():
    by_hand, by_clock = at_war(schedule=TIMED), at_war(schedule=TIMED)
    for _ in range(2):
        by_hand.now = by_hand.clock.deadline
        assert by_hand.organise("close_phase") == by_clock.at(by_clock.clock.deadline)
        assert by_hand.state == by_clock.state


def test_a_go_lasts_the_time_left_divided_by_the_goes_to_come():
    table = Table(schedule=TIMED)
    assert table.clock.go_deadline == MONDAY + 2 * HOUR
    table.at(MONDAY + HOUR)
    table.play(A, "pass")
    assert table.clock.go_deadline == MONDAY + 3.5 * HOUR


def test_a_player_whose_go_runs_out_loses_only_their_place():
    table = Table(schedule=TIMED)
    assert table.at(MONDAY + 2 * HOUR) == [events.GoRanOut(A)]
    table.at(MONDAY + 3 * HOUR)
    table.play(A, **annex("6"))
    assert (table.progress.to_move, table.clock.go_deadline) == (B, MONDAY + 4 * HOUR)


def test_when_only_overtaken_players_remain_it_is_nobodys_go():
    table = Table(schedule=TIMED)
    table.at(MONDAY + 2 * HOUR)
    table.play(B, **attack(C, "15", "13"))
    assert (table.stage, table.progress.to_move) == ((1, "conquest"), None)
    assert table.clock.wake_at == table.clock.deadline
    table.play(A, "pass")
    assert table.stage == (1, "combat")


def test_a_go_noticed_late_costs_one_place_and_the_next_is_timed_from_then():
    table = Table(schedule=TIMED)
    assert table.at(MONDAY + 5 * HOUR) == [events.GoRanOut(A)]
    assert table.clock.go_deadline == MONDAY + 5.5 * HOUR


def test_on_a_calendar_a_go_does_not_count_the_night():
    # From Monday 10:00 to Wednesday 20:00 are 12 + 14 + 12 waking hours.
    table = Table(schedule=WEEKLY)
    assert table.clock.go_deadline == paris("2027-01-05T08:40")


def test_finishing_early_gives_the_next_phase_more_time():
    table = in_combat(schedule=WEEKLY)
    assert table.clock.deadline == paris("2027-01-10T22:00")
    table.end_turn()
    assert table.clock.deadline == paris("2027-01-13T20:00")


def test_an_outage_closes_only_the_overdue_phase_and_says_so():
    table = at_war(schedule=TIMED)
    happened = table.at(MONDAY + 30 * DAY)
    assert happened[0] == events.ClosedLate(MONDAY + 6 * HOUR)
    assert (table.stage, table.clock.deadline) == ((1, "combat"), table.now + 24 * HOUR)
    assert table.at(table.now) == []


@pytest.mark.parametrize(("delay", "late"), [(HOUR, False), (HOUR + TICK, True)])
def test_a_close_is_late_after_an_hour(delay, late):
    table = at_war(schedule=TIMED)
    table.at(table.clock.deadline + delay)
    assert bool(table.happened(events.ClosedLate)) == late


def test_after_an_outage_on_a_calendar_combat_gets_its_full_time():
    table = at_war(schedule=WEEKLY)
    table.at(paris("2027-01-09T12:00"))
    assert table.clock.deadline == paris("2027-01-17T22:00")


@pytest.mark.parametrize("overdue", [in_combat, Table])
def test_after_an_outage_on_a_calendar_conquest_gets_its_full_time(overdue):
    table = overdue(schedule=WEEKLY)
    table.at(paris("2027-01-13T07:00"))
    assert (table.stage, table.clock.deadline) == ((2, "conquest"), paris("2027-01-20T20:00"))


def test_a_turn_that_ran_into_the_next_week_keeps_that_week_though_it_ends_early():
    table = at_war(schedule=WEEKLY)
    table.at(paris("2027-01-09T12:00"))
    table.at(paris("2027-01-12T21:00"))
    table.end_turn()
    assert table.clock.deadline == paris("2027-01-20T20:00")


def test_a_combat_closing_that_the_clock_change_puts_before_conquests_is_skipped():
    night = replace(
        WEEKLY, first_conquest=wall("2027-03-28T02:30"), first_combat=wall("2027-03-28T03:00")
    )
    table = at_war(schedule=night, now=paris("2027-03-26T12:00"))
    table.at(table.clock.deadline)
    assert table.clock.deadline > table.now


@pytest.mark.parametrize(
    ("extended_to", "combat"),
    [("2027-01-08T20:00", "2027-01-10T22:00"), ("2027-01-10T20:00", "2027-01-17T22:00")],
)
def test_an_extension_leaves_combat_its_slot_if_twelve_hours_remain(extended_to, combat):
    table = at_war(schedule=WEEKLY)
    table.organise("set_deadline", at=paris(extended_to))
    table.at(paris(extended_to))
    assert table.clock.deadline == paris(combat)


def test_a_new_deadline_is_shared_among_the_goes_even_with_no_schedule():
    table = Table()
    table.organise("set_deadline", at="2027-01-04T19:00:00+01:00")
    assert (table.clock.deadline, table.clock.go_deadline) == (MONDAY + 9 * HOUR, MONDAY + 3 * HOUR)


@pytest.mark.parametrize(
    ("at", "code"), [(MONDAY, "deadline_past"), ("9999-12-31T23:59:59-12:00", "deadline_too_far")]
)
def test_a_deadline_is_in_the_foreseeable_future(at, code):
    with refused(code):
        Table().organise("set_deadline", at=at)


@pytest.mark.parametrize("schedule", [TIMED, WEEKLY])
def test_a_deadline_can_be_centuries_away(schedule):
    table, far = Table(schedule=schedule), MONDAY.replace(year=2999)
    table.organise("set_deadline", at=far)
    table.organise("pause")
    table.at(MONDAY + HOUR)
    table.organise("resume")
    clock = table.state.clock
    assert (clock.deadline, clock.go_deadline) == (far + HOUR, MONDAY + (far - MONDAY) / 3 + HOUR)


def test_a_pause_stops_every_clock_and_resuming_gives_back_what_was_left():
    table = Table(schedule=TIMED)
    table.at(MONDAY + HOUR)
    table.organise("pause")
    assert table.at(MONDAY + 30 * DAY) == []
    table.organise("resume")
    assert table.clock.deadline == table.now + 5 * HOUR
    assert table.clock.go_deadline == table.now + HOUR


def test_a_go_resumed_at_night_gets_its_time_back_in_the_morning():
    table = Table(schedule=WEEKLY)
    table.at(paris("2027-01-05T08:10"))
    table.organise("pause")
    table.at(paris("2027-01-05T23:00"))
    table.organise("resume")
    assert table.clock.go_deadline == paris("2027-01-06T08:30")


def test_a_pause_refuses_players_moves():
    table = Table()
    with refused("not_paused"):
        table.organise("resume")
    table.organise("pause")
    with refused("paused"):
        table.play(A, "pass")
    with refused("paused"):
        table.play(B, "plan", orders=[])


def test_a_ruling_made_in_a_pause_ends_the_turn_only_on_resuming():
    table = in_combat()
    table.organise("pause")
    table.organise("rule", battle=1, result="draw", reason="Seen")
    assert table.stage == (1, "combat")
    table.organise("resume")
    assert table.stage == (2, "conquest")
