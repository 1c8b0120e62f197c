import pytest

from campaigns.models import Campaign
from tests.campaigns.api.callers import Caller, within
from tests.factories import Club, account, case
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

CALENDAR = {
    "time_zone": "Europe/Paris",
    "first_conquest": "2027-03-17T20:00",
    "first_combat": "2027-03-21T22:00",
}


def again(club, **body):
    state = within(club, "organiser").do("POST", "copies/", {"name": "Next", **body}, 201)
    return state, Caller(club.organiser, f"campaigns/{state['slug']}/")


def test_a_copy_has_the_map_as_first_drawn_and_nothing_that_play_changed():
    options = {"seasons": 2, "counters": {"gold": {"name": "Gold", "start": 3}}}
    club = Club(options=options, start=False, schedule=CALENDAR)
    old = within(club, "organiser")
    seasons = [{"title": "Thaw"}, {"title": "Flood", "reveal": ["22"]}]
    old.do("PUT", "seasons/", {"seasons": seasons})
    old.do("PUT", "missions/", {"missions": ["hacking"]})
    old.do("PATCH", "players/2/", {"team": "South", "warlord": "Ada"})
    first, drawn = old.read(), old.read("map/")
    old.move("start")
    old.move("set_site", sector="5", site="bastion", reason="Built")
    old.move("set_border", between=["3", "23"], exists=True, reason="A bridge")
    old.move("adjust_counter", to=1, counter="gold", by=9, reason="Loot")
    old.move("give_title", to=1, title="Best painted")
    ended = old.move("finish")

    state, new = again(club, keep_players=True)
    assert (state["phase"], state["schedule"], state["winners"]) == ("lobby", None, [])
    for name in ("options", "pool", "sites", "capacity", "time_zone"):
        assert state[name] == first[name]
    blank = {"sectors": [], "points": 0}
    assert state["players"] == [player | blank for player in first["players"]]
    assert new.read("map/") == drawn
    assert len(new.read("seasons/map/")["sectors"]) == len(case("example-map")["sectors"])
    assert new.read("seasons/")["seasons"] == seasons
    assert old.read() == ended
    assert new.move("start")["phase"] == "deployment"


def test_kept_players_are_told_and_can_leave():
    club = Club()
    state, new = again(club, keep_players=True)
    b = Caller(club.accounts["B"], f"campaigns/{state['slug']}/")
    notice = b.read("/api/v1/me/inbox/")["results"][0]
    assert (notice["campaign"], notice["title"]) == (state["slug"], "A new campaign")
    b.do("DELETE", "players/2/", status=204)
    assert [player["name"] for player in new.read()["players"]] == ["A", "C"]


def test_each_links_to_the_other_only_for_those_who_may_read_it():
    club = Club(schedule={"conquest": "PT2H", "combat": "PT6H"})
    state, new = again(club, name="Secret sequel")
    assert (state["players"], state["schedule"]) == ([], within(club, "A").read()["schedule"])
    assert new.read("copies/")["prequel"] == {"slug": club.slug, "name": "Autumn war"}
    url = f"/campaigns/{club.slug}/"
    assert "The campaign after: Secret sequel" in words(visitor(club.organiser).get(url))
    assert "sequel" not in visitor(club.accounts["A"]).get(url).text
    assert within(club, "A").read("copies/") == {"prequel": None, "sequels": []}
    new.do("DELETE", status=204)
    assert within(club, "organiser").read("copies/")["sequels"] == []


def test_a_refused_copy_leaves_nothing():
    club, deputy = Club(), account()
    club.campaign.organisers.add(deputy)
    body = {"name": "Next", "keep_players": True}
    assert within(club, deputy).refused("POST", "copies/", body) == (403, "may_not_create")
    body["schedule"] = {"conquest": "PT1H"}
    refusal = within(club, "organiser").refused("POST", "copies/", body)
    assert refusal == (400, "schedule_incomplete")


def test_a_series_is_run_again_from_its_page():
    host = account()
    body = {"name": "Duel", "battles": [[200, 200]], "players": [{"name": "A"}, {"name": "B"}]}
    body["schedule"] = {"conquest": "P2D", "combat": "P2D"}
    slug = Caller(host).do("POST", "series/", body, 201)["slug"]
    typed = {"name": "Rematch", "keep_players": "on"}
    visitor(host).post(f"/campaigns/{slug}/desk/again/", typed)
    assert Campaign.objects.get(name="Rematch").is_series
    state = Caller(host, "campaigns/rematch/").move("start")
    assert (len(state["battles"]), state["schedule"]["combat"]) == (1, "P2D")


def test_an_account_lists_its_campaigns_with_the_place_of_its_team():
    club = Club(options={"victor": "team"}, start=False)
    for number in (2, 3):
        within(club, "organiser").do("PATCH", f"players/{number}/", {"team": "South"})
    club.organise("start")
    again(club, keep_players=True)
    places = {
        name: [tour["place"] for tour in Caller(club.accounts[name]).read("me/career/")]
        for name in "AB"
    }
    assert places["B"] == [None, {"rank": 1, "among": 2, "team": "South"}]
    assert places["A"] == [None, {"rank": 2, "among": 2, "team": ""}]
