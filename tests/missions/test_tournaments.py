from datetime import UTC, date, datetime

import pytest
import time_machine

from missions.catalogue import catalogue, tracker_for
from missions.models import Table, Tournament
from missions.rules.board import Field
from missions.rules.draw import draw, settle_options
from missions.selectors.tables import Seat
from missions.services import tables, tournaments
from rulekit.dice import Dice
from rulekit.words import say
from tests.campaigns.api.callers import Caller
from tests.factories import account
from tests.missions.tournaments import LISTED, due_today
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db
PLAN = {"rounds": 2, "day": "2099-03-14", "time_zone": "Pacific/Auckland"}
DRAWN = {**LISTED, "scenarios": [], "draw": PLAN}
NAMES = {"names": ["Ann", "Bob"]}


def announced(body):
    umpire = Caller(account(), "tournaments/")
    key = umpire.do("POST", "", body, 201)["key"]
    umpire.base += f"{key}/"
    return umpire, Caller(None, f"tournaments/{key}/")


def test_a_draw_never_repeats_and_any_order_can_come_out():
    day, now = date(2027, 3, 14), datetime(2027, 3, 14, 8, tzinfo=UTC)
    draws = {tuple(draw("abca", 2, day, "UTC", now, Dice(str(seed)))) for seed in range(100)}
    assert draws == {(a, b) for a in "abc" for b in "abc" if a != b}


def test_an_option_with_no_default_is_left_to_the_players_unless_the_umpire_sets_it():
    fields = (Field("points", say("Points")), Field("turns", say("Turns"), default=4))
    assert settle_options(fields, {"points": None}) == {"turns": 4}
    assert settle_options(fields, {"points": "200", "turns": 0}) == {"points": 200, "turns": 0}


def test_the_draw_waits_for_the_day_in_the_tournaments_own_time_zone():
    umpire, player = announced(DRAWN)
    with time_machine.travel(datetime(2099, 3, 13, 10, 59, tzinfo=UTC), tick=False) as clock:
        assert umpire.refused("POST", "draw/") == (409, "too_early")
        assert player.refused("POST", "rounds/1/tables/", NAMES) == (409, "not_drawn")
        assert [one["scenario"] for one in player.read()["rounds"]] == [None, None]
        clock.shift(60)
        sheet = umpire.do("POST", "draw/")
        clock.shift(60)
        assert umpire.do("POST", "draw/") == sheet == player.read()
    assert len({one["scenario"]["slug"] for one in sheet["rounds"]}) == 2
    assert sheet["draw"]["made_at"] == "2099-03-13T11:00:00Z"
    assert sheet["draw"]["made_by"] == sheet["umpire"]
    assert umpire.refused("PUT", "", LISTED) == (409, "announcement_fixed")
    assert Tournament.objects.get().seed not in str(sheet)


def test_a_request_that_read_the_tournament_before_the_draw_does_not_draw_again():
    umpire = account()
    stale = due_today(umpire)
    first = tournaments.make_draw(stale, umpire)
    assert stale.drawn_at is None
    assert tournaments.make_draw(stale, umpire).drawn_at == first.drawn_at


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"draw": None}, "scenarios_or_draw"),
        ({"scenarios": ["dawn-attack"]}, "scenarios_or_draw"),
        ({"draw": {**PLAN, "shortlist": ["dawn-attack"] * 2}}, "shortlist_too_short"),
        ({"draw": {**PLAN, "shortlist": ["ships-of-the-line"]}}, "unknown_mission"),
        ({"draw": {**PLAN, "day": "2001-01-01"}}, "day_passed"),
        ({"draw": {**PLAN, "time_zone": "Mars"}}, "unknown_time_zone"),
        ({"options": {"dawn-attack": {"rain": True}}}, "unknown_value"),
    ],
)
def test_an_impossible_announcement_is_refused_with_its_cause(changes, code):
    assert Caller(account()).refused("POST", "tournaments/", {**DRAWN, **changes}) == (400, code)
    assert not Tournament.objects.exists()


def test_a_rounds_table_has_the_umpires_options_and_fixes_the_announcement():
    slug = "seize-the-baggage"
    option = tracker_for(catalogue()[slug]).options[0]
    chosen = {option.name: next(value for value, _ in option.choices if value != option.default)}
    umpire, player = announced(LISTED)
    umpire.do("PUT", "", {**LISTED, "scenarios": [slug], "options": {slug: chosen}})
    own = {**NAMES, "options": {option.name: option.default}}
    assert player.refused("POST", "rounds/1/tables/", own) == (409, "umpires_option")
    player.do("POST", "rounds/1/tables/", NAMES, 201)
    table = Table.objects.get()
    assert (table.mission.slug, table.options[option.name]) == (slug, chosen[option.name])
    assert umpire.refused("PUT", "", LISTED) == (409, "announcement_fixed")


def test_a_round_follows_its_tables_results_and_shows_none_of_their_tokens():
    _, player = announced({**LISTED, "game": "campaign", "scenarios": ["pitched-battle"]})
    path, guest = player.read("rounds/1/")["path"], visitor()
    reply = guest.post(path, {"name_a": "<b>Ann", "name_b": "Bob"})
    table = Table.objects.get()
    assert reply["Location"] == table.url()
    live = {"X-Live": "1"}
    live["If-None-Match"] = guest.get(path, headers=live)["ETag"]
    assert guest.get(path, headers=live).status_code == 304

    tables.tap(Seat(table, table.token()), "concede", "b", {}, table.version)
    page, sheet = guest.get(path, headers=live), player.read("rounds/1/")
    assert "Victory for <b>Ann Bob conceded." in words(page)
    assert sheet["tables"][0]["winner"] == "a"
    for secret in (table.token_a, table.token_b, table.token_both, table.invitation, table.seed):
        assert secret not in html(page) + str(sheet)


def test_the_form_keeps_what_was_typed_and_asks_for_a_day_only_for_a_draw():
    umpire, path = visitor(account()), "/tournaments/new/?game=art-de-la-guerre"
    form = {"name": "Spring open", "how": "drawn", **PLAN, "shortlist": "dawn-attack"}
    reply = umpire.post(path, form)
    assert "2 rounds need more than 1 scenario." in words(reply)
    assert 'value="Spring open"' in html(reply)
    form = {"name": "Spring open", "how": "listed", "round_1": "dawn-attack"}
    assert "Round 1 Dawn attack" in words(umpire.post(path, form, follow=True))
