"""No setting moves a date that its page did not show first."""

import re

import pytest
import time_machine

from campaigns.selectors.desk import dates_ahead
from tests.campaigns.rules.random_play import CALENDAR
from tests.campaigns.rules.table import MONDAY, paris
from tests.factories import Club
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _monday():
    with time_machine.travel(MONDAY, tick=False):
        yield


def mark(reply):
    return re.search(r'name="dates_seen" value="(\w+)"', html(reply))[1]


def save(club, shown, **schedule):
    typed = {"kind": "calendar", "every_days": 7, **CALENDAR, **schedule}
    form = {"name": "Autumn war", "capacity": 3, "visibility": "members", "dates_seen": mark(shown)}
    form |= {f"schedule-{name}": value for name, value in typed.items()}
    return visitor(club.organiser).post(f"/campaigns/{club.slug}/desk/settings/", form)


def opened(club):
    return visitor(club.organiser).get(f"/campaigns/{club.slug}/desk/settings/")


def test_a_later_closing_time_is_shown_first_and_slips_no_week():
    club, later = Club(schedule=CALENDAR), {"first_conquest": "2027-01-06T21:00"}
    before = dates_ahead(club.situation)
    held = save(club, opened(club), **later)
    assert "Wed 13 Jan 2027, 20:00 CET → Wed 13 Jan 2027, 21:00 CET" in words(held)
    assert dates_ahead(club.situation) == before
    assert save(club, held, **later).status_code == 302
    after = dates_ahead(club.situation)
    assert [turn.combat for turn in after] == [turn.combat for turn in before]
    assert after[1].conquest == paris("2027-01-13T21:00")


def test_a_break_over_the_open_turn_says_that_the_turn_keeps_its_dates():
    club, days = Club(schedule=CALENDAR), {"first_day_0": "2027-01-05", "last_day_0": "2027-01-15"}
    held = save(club, opened(club), **days)
    assert save(club, held, **days).status_code == 302
    desk = visitor(club.organiser).get(f"/campaigns/{club.slug}/desk/")
    for page in (held, desk):
        assert "Turn 1 is already open, so it keeps its dates inside the break." in words(page)
