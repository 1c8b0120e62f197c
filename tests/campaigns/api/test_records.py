"""Battle sheets, the journal and the desk."""

import pytest

from tests.campaigns.api.callers import within
from tests.factories import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    club = Club()
    club.challenge()
    return club


def test_a_sheet_words_the_stakes_and_adds_up_the_points(club):
    sheet = within(club, "C").read("battles/1/")
    assert sheet["stakes"] == ["A win for A takes 13.", "A win for B takes 10."]
    assert sheet["attacker"]["support"] == [{"text": "Front line: 3 and 5", "points": 100}]
    assert (sheet["attacker"]["points"], sheet["defender"]["points"]) == (1600, 1550)


def test_a_past_battle_stays_in_its_players_records_and_can_still_be_told(club):
    club.play("C", "pass")
    club.play("A", "report", battle=1, result="attacker", story="We came.")
    caller = within(club, "B")
    assert caller.move("confirm", battle=1)["battles"] == []

    sheet = caller.do("PUT", "battles/1/story/", {"story": "We left."})

    assert (sheet["attacker"]["story"], sheet["defender"]["story"]) == ("We came.", "We left.")
    assert [battle["result"] for battle in caller.read("players/2/battles/")] == ["attacker"]
    assert caller.read("players/3/battles/") == []


def test_only_a_side_or_an_organiser_on_its_behalf_tells_its_story(club):
    path = "battles/1/story/"
    assert within(club, "C").refused("PUT", path, {"story": "x"}) == (409, "not_your_battle")
    assert within(club, "A").refused("PUT", path, {"story": "x" * 10_001}) == (400, "invalid")
    assert within(club, "organiser").refused("PUT", path, {"story": "x"}) == (403, "no_seat")


def test_the_journal_pages_from_the_newest_entry_and_holds_still_during_play(club):
    caller = within(club, "C")
    first = caller.read("journal/?size=2")
    club.play("C", "alert")
    last = caller.read(first["next"].removeprefix("http://testserver"))

    assert [entry["version"] for entry in first["results"] + last["results"]] == [3, 2, 1]
    assert last["next"] is None
    assert first["results"][0]["lines"] == ["A challenged B for 13, from 10."]
    assert first["results"][0]["events"][0]["type"] == "challenged"


def test_the_journal_refuses_silly_pages(club):
    caller = within(club, "C")
    assert caller.read("journal/?before=0") == {"results": [], "next": None}
    for query in ("size=0", "size=201", "before=-1", "before=x", f"before={'9' * 30}"):
        assert caller.get(f"journal/?{query}").status_code == 400


def test_the_desk_lists_who_is_awaited_and_what_is_disputed(club):
    club.play("A", "report", battle=1, result="attacker")
    club.play("B", "dispute", battle=1, reason="It was a draw.")
    desk = within(club, "organiser").read("desk/")
    assert desk["waiting_for"] == [{"player": 3, "duty": "go"}]
    assert desk["disputes"][0]["report"] == {
        "by": 1,
        "result": "attacker",
        "forfeit": False,
        "score": None,
    }
    assert (desk["scheduler_ran_at"], desk["scheduler_stalled"]) == (None, True)
