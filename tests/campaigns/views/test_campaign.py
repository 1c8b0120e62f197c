from datetime import UTC, datetime

import msgspec
import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.services import seats
from campaigns.services.specs import ArmyChanges, NewSeat
from campaigns.wording.refusals import word_refusal
from mapgraph.generators.hexes import hex_map
from rulekit.refusal import Refusal
from tests.factories import POSITION, Club, case
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db

PAGES = ("", "?sector=13", "journal/", "rules/", "players/1/", "battles/1/", "desk/")
CHALLENGE = {"type": "challenge", "opponent": 2, "from": "10", "to": "13"}


def url(club, rest=""):
    return f"/campaigns/{club.slug}/{rest}"


def seen(club):
    campaign = club.campaign
    return {"turn": campaign.turn, "phase": campaign.phase, "version": campaign.version}


def test_a_form_sent_twice_applies_once_and_shows_no_error():
    club = Club()
    form, version = {**CHALLENGE, **seen(club)}, club.campaign.version
    for tab in (visitor(club.accounts["A"]), visitor(club.accounts["A"])):
        reply = tab.post(url(club, "moves/"), form, follow=True)
        assert reply.status_code == 200
        assert list(reply.context["messages"]) == []
    assert club.campaign.version == version + 1


def test_close_now_sent_twice_closes_one_phase():
    club = Club()
    club.challenge()
    organiser, form = visitor(club.organiser), {"type": "close_phase", **seen(club)}
    organiser.post(url(club, "moves/"), form)
    assert "moved on" in words(
        organiser.post(url(club, "moves/"), {**form, "version": 0}, follow=True)
    )
    assert (club.campaign.turn, club.campaign.phase) == (1, "combat")


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"type": "annex", "sector": "24"}, "You can only annex next to your own land, and 24"),
        ({"type": "annex", "sector": "\0"}, "That form was incomplete"),
        ({"type": "plan", "orders": "[{"}, "That form was incomplete"),
        ({"type": "dance"}, "That form was incomplete"),
        ({"type": "dispute", "battle": 1, "reason": " "}, "Please give a reason"),
        ({"type": "set_deadline", "at": "soon"}, "Please give a date and a time"),
        ({"type": "pause"}, "Only an organiser"),
        ({"type": "pass", "player": 2}, "That army is not yours"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(form, message):
    club = Club()
    before = club.situation.state
    reply = visitor(club.accounts["A"]).post(url(club, "moves/"), form, follow=True)
    assert message in words(reply)
    assert club.situation.state == before


def test_a_refused_report_keeps_its_story():
    club = Club()
    club.challenge()
    club.play("A", "report", battle=1, result="attacker")
    form = {"type": "report", "battle": 1, "result": "defender", "story": "A long, long tale"}
    page = words(visitor(club.accounts["B"]).post(url(club, "battles/1/"), form))
    assert "A already reported this battle" in page
    assert "A long, long tale" in page


def test_a_deadline_is_typed_in_the_clubs_time_zone():
    club = Club(time_zone="Europe/Paris")
    with time_machine.travel(datetime(2027, 7, 1, tzinfo=UTC)):
        form = {"type": "set_deadline", "at": "2027-07-14T20:00"}
        visitor(club.organiser).post(url(club, "moves/"), form)
    assert club.campaign.deadline == datetime(2027, 7, 14, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("2027-03-24", ["Wed 24 Mar 2027, 20:00 CET", "Wed 31 Mar 2027, 20:00 CEST"]),
        ("2027-10-27", ["Wed 27 Oct 2027, 20:00 CEST", "Wed 3 Nov 2027, 20:00 CET"]),
    ],
)
def test_a_weekly_deadline_reads_the_same_across_a_clock_change(first, expected):
    schedule = {
        "time_zone": "Europe/Paris",
        "first_conquest": f"{first}T20:00",
        "first_combat": f"{first}T23:00",
    }
    with time_machine.travel(datetime(2027, 3, 1, tzinfo=UTC)):
        club = Club(schedule=schedule)
        page = words(visitor(club.accounts["A"]).get(url(club, "rules/")))
    assert all(text in page for text in expected)


def test_an_unchanged_poll_is_a_304_and_a_move_ends_it():
    club = Club()
    player = visitor(club.accounts["B"])
    poll = {"X-Live": "1", "If-None-Match": player.get(url(club)).context["etag"]}
    assert player.get(url(club), headers=poll).status_code == 304
    club.challenge()
    assert "You are challenged" in words(player.get(url(club), headers=poll))


def test_a_poll_follows_orders_left_elsewhere_for_a_seat_with_no_account():
    club = Club(start=False)
    seats.add_seat(club.campaign, club.organiser, NewSeat(name="D"))
    club.organise("start")
    organiser, address = visitor(club.organiser), url(club, "?as=4")
    poll = {"X-Live": "1", "If-None-Match": organiser.get(address).context["etag"]}
    club.organise("plan", player=4, orders=[{"type": "deploy", "sectors": ["24"]}])
    assert "Deploy in 24" in words(organiser.get(address, headers=poll))


def test_logging_in_leads_back_to_a_page_but_never_to_a_forms_address():
    club = Club()
    assert "%3Fsector%3D13" in html(visitor().get(url(club, "?sector=13")))
    assert "next=" not in html(visitor().post(url(club, "moves/"), CHALLENGE))


def test_house_rules_sent_after_the_start_are_refused_rather_than_dropped():
    club = Club()
    form = {"name": "New name", "capacity": 8, "visibility": "members", "rules-seasons": 2}
    form |= {"schedule-kind": "none", "schedule-time_zone": "UTC"}
    reply = visitor(club.organiser).post(url(club, "desk/settings/"), form)
    assert word_refusal(Refusal("rules_fixed")) in words(reply)
    assert club.campaign.name == "Autumn war"


@pytest.mark.parametrize("rest", [*PAGES, "?as=3", "?as=3&sector=22"])
def test_a_rivals_orders_change_no_page(rest):
    club = Club({**POSITION, "D": ["24"]}, visibility="public")
    club.play("A", "challenge", opponent=4, to="24")
    people = [visitor(one) for one in (None, club.accounts["A"], club.organiser)]
    with time_machine.travel(datetime.now(UTC), tick=False):
        before = [html(one.get(url(club, rest))) for one in people]
        club.play("C", "plan", orders=[{"type": "annex", "sector": "22"}])
        club.play("C", "set_lasting_choice", choice="annex")
        assert [html(one.get(url(club, rest))) for one in people] == before


def test_an_organiser_leaves_orders_for_a_seat_with_no_account():
    club = Club(start=False)
    seats.add_seat(club.campaign, club.organiser, NewSeat(name="D"))
    club.organise("start")
    form = {"type": "plan", "player": 4, "orders": '[{"type": "deploy", "sectors": ["24"]}]'}
    page = words(visitor(club.organiser).post(url(club, "moves/"), form, follow=True))
    assert "Deploy in 24" in page


@pytest.mark.parametrize("rest", PAGES)
def test_peoples_text_stays_text(rest):
    trap, chart = "<x-trap>\"'", case("example-map")
    for sector in chart["sectors"]:
        sector["name"] = trap
    wording = {"bastion": {"name": trap, "text": trap}}
    club = Club(name=trap, description=trap, map=chart, options={"site_wording": wording})
    army = ArmyChanges(name=trap, faction=trap, warlord=trap, story=f"[a](javascript:1) {trap}")
    seats.edit_army(club.campaign, club.accounts["A"], 1, army)
    club.challenge()
    club.play("A", "report", battle=1, result="attacker", story=trap)
    club.play("B", "dispute", battle=1, reason=trap)
    page = html(visitor(club.organiser).get(url(club, rest)))
    assert "&lt;x-trap&gt;" in page
    assert "<x-trap" not in page
    assert 'href="javascript' not in page


def test_the_battle_sheet_words_every_site():
    chart = case("example-map")
    sites = {"13": "hive", "10": "bastion", "3": "manufactorum"}
    for sector in chart["sectors"]:
        sector["site"] = sites.get(sector["id"])
    club = Club(map=chart)
    club.challenge()
    page = words(visitor(club.accounts["A"]).get(url(club, "battles/1/")))
    for text in ("1750 points", "1800 points", "A win for A takes 13.", "city fight", "on 5+"):
        assert text in page


def test_the_rules_page_shows_this_campaigns_options():
    club = Club(options={"army_points": 750, "support_cap": 225, "unplayed": "roll_off"})
    page = words(visitor(club.accounts["A"]).get(url(club, "rules/")))
    for text in ("Army points 750", "H At most, in all 225", "decided by a roll-off"):
        assert text in page


def test_a_deleted_account_leaves_its_seat_and_its_history():
    club = Club(visibility="public")
    club.challenge()
    club.accounts["A"].delete()
    assert "A challenged B for 13" in words(visitor().get(url(club, "journal/")))
    assert "Moves entered by an organiser" in words(visitor().get(url(club, "players/1/")))


def queries(players, turns, rest):
    chart = msgspec.to_builtins(hex_map(players, seed=1))
    position = {f"P{n}": [str(n * 5 + k) for k in range(1, 6)] for n in range(players)}
    club = Club(position, map=chart, options={"turns_per_season": 20, "dormant_after": 0})
    for _ in range(turns):
        club.organise("close_phase")
    first, second = club.campaign.order[:2]
    situation = club.situation
    mine, theirs = situation.game.realm(first), situation.game.realm(second)
    source, target = next((a, b) for a, b in chart["borders"] if a in mine and b in theirs)
    club.organise("challenge", player=first, opponent=second, to=target, **{"from": source})
    organiser, path = visitor(club.organiser), "/" if rest is None else url(club, rest)
    organiser.get(path)
    with CaptureQueriesContext(connection) as made:
        assert organiser.get(path).status_code == 200
    return len(made)


@pytest.mark.parametrize("rest", [None, *PAGES, "?as=3&sector=1"])
def test_a_pages_queries_do_not_grow_with_the_campaign(rest):
    assert queries(players=3, turns=0, rest=rest) == queries(players=14, turns=6, rest=rest)
