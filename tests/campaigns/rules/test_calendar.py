from datetime import date
from zoneinfo import ZoneInfo

import msgspec
import pytest
from msgspec.structs import replace

from campaigns.rules import events
from campaigns.rules.calendar import Calendar, Holiday, conquest_deadline, forecast, go_deadline
from campaigns.rules.schedule import ScheduleSpec, read_schedule
from tests.campaigns.rules.table import (
    DAY,
    HOUR,
    MONDAY,
    TIMED,
    WEEKLY,
    Table,
    paris,
    refused,
    wall,
)

WRITTEN = {
    "time_zone": "Europe/Paris",
    "first_conquest": "2027-01-06T20:00",
    "first_combat": "2027-01-10T22:00",
}


def read(spec):
    return read_schedule(msgspec.convert(spec, ScheduleSpec))


def on_the_wall(moment):
    return f"{moment.astimezone(ZoneInfo('Europe/Paris')):%a %H:%M}"


def test_a_schedule_is_nothing_or_two_durations_or_a_calendar():
    assert read({}) is None
    assert read({"conquest": "PT6H", "combat": "P1D"}) == TIMED
    assert read(WRITTEN) == WEEKLY


@pytest.mark.parametrize(
    ("spec", "code"),
    [
        ({"conquest": "PT6H"}, "schedule_incomplete"),
        ({"time_zone": "UTC"}, "schedule_incomplete"),
        ({"conquest": "PT0S", "combat": "P1D"}, "duration_out_of_range"),
        ({**WRITTEN, "combat": "P1D"}, "schedule_mixed"),
        ({**WRITTEN, "time_zone": "Mars/Olympus"}, "unknown_time_zone"),
        ({**WRITTEN, "first_conquest": "Wednesday"}, "bad_wall_time"),
        ({**WRITTEN, "first_conquest": "2027-01-06T20:00Z"}, "bad_wall_time"),
        ({**WRITTEN, "first_combat": "2027-01-06T20:00"}, "combat_before_conquest"),
        ({**WRITTEN, "every_days": 4}, "turns_overlap"),
        (
            {**WRITTEN, "breaks": [{"first_day": "2027-02-02", "last_day": "2027-02-01"}]},
            "bad_break",
        ),
    ],
)
def test_a_schedule_that_makes_no_sense_is_refused(spec, code):
    with refused(code):
        read(spec)


@pytest.mark.parametrize(
    ("now", "last_slot", "closes"),
    [
        ("2026-06-01T12:00", None, "2027-01-06T20:00"),
        ("2027-01-06T08:00", None, "2027-01-06T20:00"),
        ("2027-01-06T08:01", None, "2027-01-13T20:00"),
        ("2027-01-04T10:00", 0, "2027-01-13T20:00"),
        ("2027-06-01T12:00", 0, "2027-06-02T20:00"),
    ],
)
def test_a_turn_takes_the_first_unused_slot_twelve_hours_away(now, last_slot, closes):
    assert conquest_deadline(WEEKLY, paris(now), last_slot)[0] == paris(closes)


@pytest.mark.parametrize(
    ("first", "last", "days"),
    [(13, 13, [6, 20]), (15, 15, [6, 20]), (17, 20, [6, 27]), (11, 12, [6, 13])],
)
def test_a_break_skips_each_turn_that_it_touches_between_the_two_closings(first, last, days):
    calendar = replace(WEEKLY, breaks=(Holiday(date(2027, 1, first), date(2027, 1, last)),))
    assert [dates.conquest.day for dates in forecast(calendar, MONDAY, range(1, 3))] == days


def test_a_weekly_deadline_keeps_its_wall_time_across_both_clock_changes():
    year = forecast(WEEKLY, MONDAY, range(1, 53))
    assert {on_the_wall(dates.conquest) for dates in year} == {"Wed 20:00"}
    assert {on_the_wall(dates.combat) for dates in year} == {"Sun 22:00"}
    assert {dates.conquest.hour for dates in year} == {18, 19}


@pytest.mark.parametrize("eve", ["2027-03-27", "2027-10-30"])
def test_a_deadline_in_the_hour_that_is_skipped_or_repeated_fires_once(eve):
    nightly = Calendar("Europe/Paris", wall("2027-01-01T02:30"), wall("2027-01-01T12:00"), 1)
    start = paris(f"{eve}T12:00")
    table = Table(schedule=nightly, now=start, go_clock=False)
    for quarter in range(4 * 24):
        table.at(start + quarter * HOUR / 4)
    assert table.happened(events.TurnEnded) == [events.TurnEnded(1)]
    assert on_the_wall(table.clock.deadline) == "Mon 02:30"


def test_the_forecast_is_what_the_clock_then_does():
    calendar = replace(WEEKLY, breaks=(Holiday(date(2027, 1, 14), date(2027, 1, 24)),))
    table = Table(schedule=calendar, go_clock=False, dormant_after=0)
    for dates in forecast(calendar, MONDAY, range(1, 5)):
        assert (table.progress.turn, table.clock.deadline) == (dates.turn, dates.conquest)
        table.at(dates.conquest)
    assert table.stage == (4, "season_break")


def test_durations_are_forecast_end_to_end_and_no_schedule_not_at_all():
    assert forecast(TIMED, MONDAY, range(1, 5))[-1].combat == MONDAY + 5 * DAY
    assert forecast(None, MONDAY, range(1, 5)) == []


@pytest.mark.parametrize(
    ("now", "deadline", "goes", "ends"),
    [
        ("2027-01-05T23:00", "2027-01-06T20:00", 2, "2027-01-06T14:00"),
        ("2027-01-05T20:00", "2027-01-06T14:00", 2, "2027-01-06T10:00"),
        ("2027-01-05T20:00", "2027-01-06T02:00", 1, "2027-01-06T02:00"),
        # With nothing but night left, the night has to count.
        ("2027-01-05T23:00", "2027-01-06T03:00", 2, "2027-01-06T01:00"),
    ],
)
def test_a_go_is_a_share_of_the_waking_hours(now, deadline, goes, ends):
    assert go_deadline(WEEKLY, paris(now), paris(deadline), goes) == paris(ends)
