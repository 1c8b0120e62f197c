"""The setting's part in the missions, and how it is chosen."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.rules.pool import Pool
from campaigns.selectors.situation import options_of, read
from campaigns.services.missions import set_pool
from tests.campaigns.api.callers import within
from tests.campaigns.features.archives.rich import moved
from tests.factories import POSITION, Club, account, case
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db

ANCIENTS = ("dawn-attack", "morning-fog")


def with_an_island(setting):
    """B holds only an island, so that A's attack on it is a distant one."""
    chart = case("example-map")
    chart["sectors"].append({"id": "isle", "name": "Malta"})
    return Club({"A": ["1"], "B": ["isle"], "C": POSITION["C"]}, {"setting": setting}, map=chart)


def attack(club, **fields):
    return club.play("A", "challenge", opponent=2, to="isle", **fields).state.battles[1]


@pytest.mark.parametrize(
    ("setting", "title", "mission"),
    [
        ("science_fiction", "Air assault on Malta", "air-assault"),
        ("fantasy", "Raid on Malta", "own-rulebook"),
        ("historical", "Landing at Malta", "own-rulebook"),
    ],
)
def test_the_setting_names_a_distant_attack_and_gives_the_default_pool(setting, title, mission):
    club = with_an_island(setting)
    assert attack(club).mission == mission
    sheet = visitor(club.accounts["A"]).get(f"/campaigns/{club.slug}/battles/1/")
    assert title in words(sheet)
    has_brief = mission != "own-rulebook"
    assert ('id="brief"' in html(sheet), "Keep score" in words(sheet)) == (has_brief, has_brief)
    assert within(club, "A").read()["battles"][0]["air_assault"] is True
    assert read(moved(club)).setup.pool == club.situation.setup.pool


def test_rome_lands_in_carthage_with_a_mission_from_the_pool():
    club = with_an_island("historical")
    set_pool(club.campaign, club.organiser, Pool(ANCIENTS))
    assert attack(club).mission in ANCIENTS


def test_in_science_fiction_the_organiser_can_give_an_air_assault_the_pool_to_choose_from():
    club = with_an_island("science_fiction")
    home = f"/campaigns/{club.slug}/"
    form = {
        "missions": ("hacking", "own-rulebook"),
        "chosen_by": "challenger",
        "distant_mission": "pool",
    }
    assert visitor(club.organiser).post(f"{home}desk/missions/", form).status_code == 302
    player = visitor(club.accounts["A"])
    assert '<option value="own-rulebook"' in html(player.get(f"{home}?sector=isle"))
    assert "An air assault has its own" not in words(player.get(f"{home}rules/"))
    assert attack(club, mission="own-rulebook").mission == "own-rulebook"


def test_the_pool_follows_a_change_of_setting_until_an_organiser_has_chosen_one():
    club = Club(start=False)
    organiser = within(club, "organiser")

    def missions_in(setting):
        return organiser.do("PATCH", "", {"options": {"setting": setting}})["pool"]["missions"]

    assert missions_in("fantasy") == ["own-rulebook"]
    assert missions_in("science_fiction") == ["pitched-battle"]
    organiser.do("PUT", "missions/", {"missions": ["morning-fog"]})
    assert missions_in("historical") == ["morning-fog"]


def test_a_new_series_is_asked_what_kind_of_game_it_plays():
    form = {
        "name": "Border raids",
        "army": "Rome",
        "battles": "200, 200, 200",
        "time_zone": "UTC",
        "dice": "server",
        "baggage": "victory_points",
        "setting": "historical",
    }
    visitor(account()).post(reverse("create_series"), form)
    assert options_of(Campaign.objects.get()).setting == "historical"
