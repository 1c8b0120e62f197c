import pytest

from campaigns.features.archives.selector import export
from tests.campaigns.api.callers import within
from tests.campaigns.features.archives.rich import arrive
from tests.factories import Club
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

PAINTED = {"type": "give_title", "to": 2, "title": "Best <painted>"}


def test_a_title_after_the_finish_scores_nothing_and_shows_everywhere():
    club = Club()
    organiser, reader = within(club, "organiser"), visitor(club.accounts["B"])
    before = organiser.move("finish")
    assert within(club, "B").refused("POST", "moves/", PAINTED) == (403, "organisers_only")
    after = organiser.do("POST", "moves/", PAINTED)
    assert after["players"][1] == before["players"][1] | {"titles": ["Best <painted>"]}
    assert after["winners"] == before["winners"]
    for path in ("", "players/2/", "chronicle/", "projector/", "journal/"):
        assert "Best &lt;painted&gt;" in reader.get(f"/campaigns/{club.slug}/{path}").text
    assert "B · Place 1 of 3 Best <painted>" in words(reader.get("/accounts/"))
    assert arrive(export(club.campaign))[0].players.get(number=2).titles == ["Best <painted>"]


def test_a_title_is_given_once_and_can_be_taken_back_or_rewound():
    club = Club(start=False)
    organiser = within(club, "organiser")
    given = organiser.do("POST", "moves/", PAINTED)["version"]
    again = {**PAINTED, "title": " best  <Painted>"}
    assert organiser.refused("POST", "moves/", again) == (409, "title_held")
    back = {**again, "type": "take_back_title"}
    assert organiser.do("POST", "moves/", back)["players"][1]["titles"] == []
    assert organiser.refused("POST", "moves/", back) == (409, "title_not_held")
    notices = within(club, "B").read("/api/v1/me/inbox/")["results"]
    assert notices[1]["corrections"] == ["This title has since been taken back."]
    state = organiser.move("rewind", to=given, reason="It was right")
    assert state["players"][1]["titles"] == ["Best <painted>"]


def test_the_finish_names_most_games_and_the_longest_run_and_follows_an_amendment():
    club = Club(options={"play": "open", "recorded_games": True})
    organiser = within(club, "organiser")
    for sides, winner in (([1, 2], 0), ([1, 2], None), ([1, 3], 0), ([2, 3], 0), ([2, "Sam"], 0)):
        state = organiser.move("record_game", sides=[[side] for side in sides], winner=winner)
    assert state["feats"] == []
    assert organiser.move("finish")["feats"] == [
        {"kind": "most_games", "players": [2], "count": 4},
        {"kind": "longest_run", "players": [2], "count": 2},
    ]
    organiser.move("rule", battle=2, result="attacker", reason="A slip")
    page = words(visitor(club.organiser).get(f"/campaigns/{club.slug}/"))
    assert "Most games (4 played) B Longest winning run (3 games) A" in page
