from datetime import UTC, datetime

import pytest

from tests.campaigns.api.callers import Caller, nothing_changes, within
from tests.factories import Club, account, case

pytestmark = pytest.mark.django_db
SMALLEST = {"name": "Autumn war", "map": {"sectors": [{"id": "1"}, {"id": "2"}]}}
CALENDAR = {
    "time_zone": "Europe/Paris",
    "first_conquest": "2027-03-17T20:00",
    "first_combat": "2027-03-21T22:00",
    "every_days": 7,
}
BAD_CAMPAIGNS = [
    ({"name": None}, "invalid"),
    ({"name": "a\x00b"}, "invalid"),
    ({"name": "x" * 81}, "invalid"),
    ({"visibility": "secret"}, "invalid"),
    ({"capacity": 10**20}, "invalid"),
    ({"options": {"sesons": 2}}, "invalid"),
    ({"options": {"seasons": 0}}, "invalid"),
    ({"schedule": {"conquest": "P99999999999D", "combat": "PT1H"}}, "invalid"),
    ({"schedule": {"conquest": "PT1H"}}, "schedule_incomplete"),
    ({"schedule": {"conquest": "-PT1H", "combat": "PT1H"}}, "duration_out_of_range"),
    ({"schedule": {**CALENDAR, "time_zone": "Mars/\x00"}}, "unknown_time_zone"),
    ({"schedule": {**CALENDAR, "first_combat": "\x00"}}, "bad_wall_time"),
    ({"map": {"sectors": [{"id": 1}]}}, "invalid"),
    ({"map": {"sectors": []}}, "bad_map"),
    ({"map": {"sectors": [{"id": "1"}], "borders": [["1", "9"]]}}, "bad_map"),
    ({"players": [{"name": "A", "account": "nobody"}]}, "unknown_account"),
    ({"players": [{"name": "A"}, {"name": "a"}]}, "name_taken"),
    ({"players": [{"name": "A", "sectors": ["9"]}]}, "unknown_sector"),
]


@pytest.fixture
def organiser():
    return Caller(account(is_organiser=True))


def test_an_organiser_creates_a_private_campaign_in_its_lobby(organiser):
    reply = organiser.send("POST", "campaigns/", {**SMALLEST, "schedule": CALENDAR})
    state = reply.json()
    assert (reply.status_code, state["phase"], state["visibility"]) == (201, "lobby", "members")
    assert state["schedule"] == CALENDAR
    assert organiser.read(reply["Location"]) == state


def test_a_bad_campaign_is_a_400_and_leaves_nothing_behind(organiser):
    with nothing_changes():
        for fields, code in BAD_CAMPAIGNS:
            reply = organiser.send("POST", "campaigns/", {**SMALLEST, **fields})
            assert (reply.status_code, reply.json()["code"]) == (400, code), fields


def test_a_bad_map_is_refused_with_its_cause(organiser):
    chart = {"sectors": [{"id": "1"}], "borders": [["1", "9"]]}
    error = organiser.do("POST", "campaigns/", {**SMALLEST, "map": chart}, 400)
    assert "unknown sector, “9”" in error["detail"]


def test_my_campaigns_say_what_each_waits_for():
    club = Club()
    Club(visibility="public")
    (mine,) = Caller(club.accounts["A"]).read("campaigns/")
    assert (mine["slug"], mine["player"], mine["duty"]) == (club.slug, 1, "go")
    club.organise("pause")
    assert Caller(club.organiser).read("campaigns/")[0]["chore"] == "resume"


def test_public_campaigns_are_paged_and_private_ones_left_out():
    older, _, newer = Club(visibility="public"), Club(), Club(visibility="public")
    first = Caller().read("public-campaigns/?size=1")
    last = Caller().read(first["next"].removeprefix("http://testserver"))
    assert [page["results"][0]["slug"] for page in (first, last)] == [newer.slug, older.slug]
    assert last["next"] is None


def test_a_patch_changes_only_the_settings_that_it_names():
    caller = within(Club(schedule=CALENDAR), "organiser")
    before = caller.read()
    assert caller.do("PATCH", "", {"name": "New"}) == {**before, "name": "New", "version": 3}
    assert caller.do("PATCH", "", {"schedule": None})["schedule"] is None
    assert caller.refused("PATCH", "", {"options": {"seasons": 9}}) == (409, "rules_fixed")
    assert caller.refused("PATCH", "", {"slug": "mine"}) == (400, "invalid")


def test_a_campaign_can_be_deleted_only_before_its_start():
    assert within(Club(), "organiser").refused("DELETE") == (409, "already_started")
    caller = within(Club(start=False), "organiser")
    caller.do("DELETE", status=204)
    assert caller.get().status_code == 404


def test_a_position_replaces_the_last_one():
    caller = within(Club(start=False), "organiser")
    position = {"turn": 3, "holdings": [{"player": 2, "sectors": ["10", "2"]}], "bastions": ["2"]}
    state = caller.do("PUT", "position/", position)
    assert [player["sectors"] for player in state["players"]] == [[], ["2", "10"], []]
    assert (state["turn"], state["sites"]["2"]) == (3, "bastion")
    unknown = {"holdings": [{"player": 9}]}
    assert caller.refused("PUT", "position/", unknown) == (400, "unknown_player")


def test_the_map_comes_back_in_the_native_format_and_can_be_cached():
    caller = within(Club(), "A")
    reply = caller.get("map/")
    assert reply.json()["format"] == 1
    assert reply.json()["sectors"] == case("example-map")["sectors"]
    assert caller.get("map/", If_None_Match=reply["ETag"]).status_code == 304


def test_a_generated_map_a_preset_and_heraldry_make_a_campaign(organiser):
    chart = organiser.read("generators/hexes/?players=2&seed=7")
    assert chart == organiser.read("generators/hexes/?players=2&seed=7")
    assert chart != organiser.read("generators/hexes/?players=2&seed=8")
    preset, heraldry = organiser.read("presets/")[0], organiser.read("heraldry/")
    army = {"colour": heraldry["colours"][3]["id"], "emblem": heraldry["emblems"][3]["id"]}
    spec = {"map": chart, "options": preset["options"], "players": [{"name": "A", **army}]}

    state = organiser.do("POST", "campaigns/", {**SMALLEST, **spec}, 201)

    assert (preset["id"], state["options"]["points_per_win"]) == ("club_season", 1)
    assert state["players"][0].items() >= army.items()


def test_a_map_is_not_generated_for_a_silly_number_of_players(organiser):
    for players in ("", "1", "99999", "many"):
        assert organiser.get(f"generators/hexes/?players={players}").status_code == 400


def test_a_forecast_gives_the_dates_that_the_campaign_then_has(organiser, time_machine):
    time_machine.move_to(datetime(2027, 3, 10, tzinfo=UTC), tick=False)
    spec = {"schedule": CALENDAR, "options": {"seasons": 1, "turns_per_season": 3}}
    with nothing_changes():
        dates = organiser.do("POST", "forecast/", spec)
    closings = ["2027-03-17T19:00:00Z", "2027-03-24T19:00:00Z", "2027-03-31T18:00:00Z"]
    assert [turn["conquest"] for turn in dates["turns"]] == closings
    assert dates["finishes"] == "2027-04-04T20:00:00Z"
    assert within(Club(**spec), "A").read("dates/") == dates


def test_a_forecast_copes_with_no_schedule_the_longest_and_a_bad_one(organiser):
    assert organiser.do("POST", "forecast/", {"schedule": None}) == {"turns": [], "finishes": None}
    longest = {
        "schedule": {"conquest": "P366D", "combat": "P366D"},
        "options": {"seasons": 20, "turns_per_season": 52},
    }
    assert len(organiser.do("POST", "forecast/", longest)["turns"]) == 1040
    overlapping = {"schedule": {**CALENDAR, "every_days": 2}}
    assert organiser.refused("POST", "forecast/", overlapping) == (400, "turns_overlap")
