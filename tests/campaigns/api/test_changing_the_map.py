import json

import pytest

from campaigns.features.archives.selector import export
from tests.campaigns.api.callers import within
from tests.campaigns.features.archives.rich import arrive
from tests.factories import Club, case
from tests.visitors import visitor

pytestmark = pytest.mark.django_db


def without(*gone):
    chart = case("example-map")
    sectors = [sector for sector in chart["sectors"] if sector["id"] not in gone]
    borders = [border for border in chart["borders"] if not {*border} & {*gone}]
    return {**chart, "sectors": sectors, "borders": borders}


def lobby():
    club = Club({"A": ["5", "7"], "B": ["13"]}, start=False)
    second = {
        "title": "Thaw",
        "reveal": ["23", "24"],
        "sites": {"1": "hive", "2": "hive"},
        "artefacts": [{"name": "Bell", "sector": "1"}],
    }
    api = within(club, "organiser")
    api.do("PUT", "seasons/", {"seasons": [{}, second]})
    return club, api


def test_seats_the_invitation_and_whatever_is_still_on_the_map_are_kept_and_the_rest_is_named():
    club, api = lobby()
    invitation = club.campaign.invitation
    state = api.do("PUT", "map/", without("7", "1", "24"))
    assert state["lost"] == [
        "Taken out of the starting position, for A: 7.",
        "Season 2 no longer reveals: 24.",
        "Season 2 no longer places a site in: 1.",
        "Season 2 loses an artefact: Bell (1).",
    ]
    assert [(p["name"], p["sectors"]) for p in state["players"]] == [("A", ["5"]), ("B", ["13"])]
    assert club.campaign.invitation == invitation
    season = club.situation.setup.story[1]
    assert (season.title, season.reveal, season.sites) == ("Thaw", ("23",), {"2": "hive"})
    shown = {sector["id"] for sector in within(club, "A").read("map/")["sectors"]}
    assert "5" in shown and shown.isdisjoint({"7", "1", "23", "24"})
    assert api.move("start")["phase"] == "conquest"


def test_the_same_map_again_changes_nothing():
    club, api = lobby()
    version = club.campaign.version
    state = api.do("PUT", "map/", api.read("seasons/map/"))
    assert (state["version"], state["lost"]) == (version, [])


def test_refusals_change_nothing():
    club, api = lobby()
    assert api.refused("PUT", "map/?strict=true", without("7")) == (409, "map_in_use")
    assert api.refused("PUT", "map/", {"sectors": []}) == (400, "bad_map")
    assert api.refused("PUT", "map/", {**without(), "borders": [["5", "x"]]}) == (400, "bad_map")
    assert within(club, "A").refused("PUT", "map/", without("3")) == (403, "organisers_only")
    api.move("start")
    assert api.refused("PUT", "map/", without("3")) == (409, "already_started")


def test_a_position_that_loses_all_its_land_goes_back_to_deployment_at_the_first_turn():
    _, api = lobby()
    position = {"holdings": [{"player": 1, "sectors": ["5"]}], "turn": 3, "bastions": ["5"]}
    api.do("PUT", "position/", position)
    state = api.do("PUT", "map/", without("5"))
    assert state["lost"][1:] == [
        "The starting position loses what it built on: 5.",
        "With no land held, play starts at turn 1 instead of turn 3.",
    ]
    assert (api.move("start")["phase"], state["turn"]) == ("deployment", 1)


def test_a_map_of_nothing_but_hidden_sectors_hides_none():
    _, api = lobby()
    state = api.do("PUT", "map/", {"sectors": [{"id": "23"}]})
    assert "Season 2 no longer reveals: 23 and 24." in state["lost"]
    assert api.read("map/")["sectors"] == [{"id": "23"}]


def test_no_rewind_crosses_a_new_map_and_the_archive_still_opens():
    club = Club()
    api = within(club, "organiser")
    club.challenge()
    api.move("rewind", to=1, reason="The wrong map")
    state = api.do("PUT", "map/", without("10", "13"))
    assert state["lost"][-1] == "The play that was rewound can no longer be brought back."
    back = {"type": "rewind", "to": state["version"] - 1, "reason": "Again"}
    assert api.refused("POST", "moves/", back) == (409, "map_replaced")
    api.move("start")
    assert api.move("rewind", to=state["version"], reason="Wait")["phase"] == "lobby"
    api.move("start")
    assert api.read("journal/") and api.read("chronicle/")
    copy, _ = arrive(export(club.campaign))
    assert copy.map_digest == club.campaign.map_digest


def test_a_new_map_brings_its_kinds_of_site_and_says_which_the_campaign_had_already():
    api = within(Club({"A": [], "B": []}, start=False), "organiser")
    chart = {"sectors": [{"id": "1", "site": "port"}], "site_kinds": {"port": {"name": "Port"}}}
    assert api.do("PUT", "map/", chart)["lost"] == []
    chart["site_kinds"]["port"]["support"] = 100
    [lost] = api.do("PUT", "map/", chart)["lost"]
    assert lost.endswith("not the map’s: Port.")
    assert api.read("map/")["site_kinds"]["port"]["support"] == 0


def test_a_new_map_may_be_as_large_as_a_new_campaigns():
    club, _ = lobby()
    body = json.dumps(without("7")) + " " * 3 * 2**20
    address = f"/api/v1/campaigns/{club.slug}/map/"
    assert visitor(club.organiser).put(address, body, "application/json").status_code == 200
