from zoneinfo import ZoneInfo

import pytest

from campaigns.rules.calendar import forecast
from tests.campaigns.rules.table import DAY, MONDAY, refused
from tests.campaigns.rules.test_calendar import read

MONTHLY = {
    "time_zone": "Europe/Paris",
    "first_conquest": "2027-01-10T20:00",
    "first_combat": "2027-01-14T22:00",
    "monthly": "date",
}


def turn_ends(**changes):
    dates = forecast(read(MONTHLY | changes), MONDAY, range(1, 5))
    return [f"{turn.combat.astimezone(ZoneInfo('Europe/Paris')):%d/%m %H}" for turn in dates]


@pytest.mark.parametrize(
    ("monthly", "first", "days"),
    [
        ("date", 14, (14, 14, 14, 14)),
        ("date", 31, (31, 28, 31, 30)),
        ("weekday", 14, (14, 11, 11, 8)),
        # A fifth Friday, and then each month's last.
        ("weekday", 29, (29, 26, 26, 30)),
    ],
)
def test_a_turn_ends_on_the_same_day_of_each_month_across_a_clock_change(monthly, first, days):
    ends = turn_ends(monthly=monthly, first_combat=f"2027-01-{first}T22:00")
    assert ends == [f"{day:02}/{month:02} 22" for month, day in enumerate(days, 1)]


def test_a_holiday_skips_a_month():
    breaks = [{"first_day": "2027-02-01", "last_day": "2027-02-28"}]
    assert turn_ends(breaks=breaks) == ["14/01 22", "14/03 22", "14/04 22", "14/05 22"]


@pytest.mark.parametrize("monthly", ["date", "weekday"])
def test_years_later_the_next_turn_is_still_the_next_month(monthly):
    calendar = read(MONTHLY | {"monthly": monthly})
    for slot in range(60):
        conquest, combat = calendar.closings(slot)
        assert calendar.next_slot(conquest - DAY, None) == calendar.slot_nearest(combat) == slot


def test_a_monthly_turn_must_fit_february_and_takes_no_number_of_days():
    with refused("months_overlap"):
        read(MONTHLY | {"first_combat": "2027-02-07T20:00"})
    with refused("days_or_months"):
        read(MONTHLY | {"every_days": 7})
