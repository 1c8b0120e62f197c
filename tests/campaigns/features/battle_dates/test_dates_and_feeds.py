from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine
from icalendar import Calendar

from campaigns.features.feeds.selector import calendar_of
from campaigns.models import Notice
from tests.campaigns.api.callers import Caller, within
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db
DATE, FRIDAY, SUNDAY = "battles/1/date/", "2027-03-19T18:00:00Z", "2027-03-21T14:00:00Z"


@pytest.fixture(autouse=True)
def _in_march():
    with time_machine.travel(datetime(2027, 3, 15, tzinfo=UTC)):
        yield


@pytest.fixture
def club():
    club = Club()
    club.challenge()
    return club


def step(club, who, step, at):
    return within(club, who).do("POST", DATE, {"step": step, "at": at})


def feed(club, who="A"):
    address = Caller(club.accounts[who]).do("POST", "me/calendar/")["address"]
    return Calendar.from_ical(visitor().get(address).content).events


def weekly(conquest, combat):
    schedule = {"time_zone": "Europe/Paris", "first_conquest": conquest, "first_combat": combat}
    return Club(schedule=schedule)


def test_a_date_is_countered_accepted_moved_and_cancelled_as_one_event(club):
    state, told = club.situation.state, Notice.objects.filter(account=club.accounts["B"])
    before = told.count()
    step(club, "A", "propose", FRIDAY)
    assert told.count() == before + 1
    (proposed,) = feed(club)
    step(club, "B", "propose", SUNDAY)
    for who, code in (("A", "date_changed"), ("C", "no_battle_to_date")):
        assert within(club, who).refused("POST", DATE, {"step": "accept", "at": FRIDAY})[1] == code
    own = within(club, "B").refused("POST", DATE, {"step": "accept", "at": SUNDAY})
    assert own == (409, "own_proposal")
    assert step(club, "A", "accept", SUNDAY)["agreed"] == SUNDAY
    (agreed,) = feed(club)
    assert (proposed["status"], agreed["status"]) == ("TENTATIVE", "CONFIRMED")
    assert agreed["uid"] == proposed["uid"] and agreed["sequence"] > proposed["sequence"]
    assert feed(club, "C") == []
    assert step(club, "A", "propose", FRIDAY)["agreed"] == SUNDAY
    step(club, "B", "drop", FRIDAY)
    step(club, "B", "cancel", SUNDAY)
    assert feed(club) == []
    assert club.situation.state == state


def test_a_time_that_the_clocks_skip_is_refused_and_kept_in_the_form(club):
    form = {"at": "2027-03-28T02:30", "zone": "Europe/Paris"}
    reply = visitor(club.accounts["A"]).post(f"/campaigns/{club.slug}/{DATE}", form, follow=True)
    assert "skip that time" in words(reply)
    assert b'value="2027-03-28T02:30"' in reply.content


def test_a_replaced_address_stops_working(club):
    caller = Caller(club.accounts["A"])
    addresses = [caller.do("POST", "me/calendar/")["address"] for _ in range(2)]
    assert [visitor().get(address).status_code for address in addresses] == [404, 200]
    caller.do("DELETE", "me/calendar/", status=204)
    assert visitor().get(addresses[1]).status_code == 404


@pytest.mark.parametrize(
    ("first", "combat", "change"),
    [("2027-03-17", "2027-03-21", "2027-03-28"), ("2027-10-20", "2027-10-24", "2027-10-31")],
)
def test_deadlines_keep_their_hour_and_come_once_when_the_clocks_change(first, combat, change):
    with time_machine.travel(datetime.fromisoformat(f"{first}T00:00Z")):
        events = feed(weekly(f"{first}T20:00", f"{combat}T02:30"))
    local = [(e["summary"], e.start.astimezone(ZoneInfo("Europe/Paris"))) for e in events]
    conquests = [at for title, at in local if "conquest" in title]
    assert {f"{at:%H:%M}" for at in conquests} == {"20:00"}
    assert len({at.utcoffset() for at in conquests}) == 2
    assert sum(str(at.date()) == change for title, at in local if "results" in title) == 1
    assert len({event["uid"] for event in events}) == len(events)


def test_a_deadline_keeps_its_uid_as_play_goes_on():
    club = weekly("2027-03-17T20:00", "2027-03-21T22:00")
    before = {event["summary"]: event["uid"] for event in feed(club)}
    club.challenge()
    club.organise("close_phase")
    after = {event["summary"]: event["uid"] for event in feed(club)}
    assert after and after.items() < before.items()


@pytest.mark.django_db
def test_a_feed_with_nothing_in_it_still_has_the_component_that_a_calendar_needs():
    calendar = Calendar.from_ical(calendar_of(account(), "http://testserver"))

    assert [part.name for part in calendar.subcomponents] == ["VTIMEZONE"]
