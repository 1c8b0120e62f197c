from datetime import timedelta

import pytest

from campaigns.models import Campaign
from campaigns.selectors.situation import options_of, schedule_of
from rosters.rules.factions import Faction
from tests.campaigns.api.callers import Caller
from tests.factories import Club, account
from tests.rosters.armies import AttritionClub, Series
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

FORM = {
    "name": "Feud",
    "army": "Lancers",
    "battles": "300, 300 / 250 200",
    "days": 7,
    "time_zone": "Europe/Paris",
    "dice": "table",
    "baggage": "action_points",
}
SETTINGS = {"name": "War", "capacity": 8, "visibility": "members"}
SETTINGS |= {"schedule-kind": "none", "schedule-time_zone": "UTC"}


def page(club, name, path=""):
    return words(visitor(club.accounts[name]).get(f"/campaigns/{club.slug}/{path}"))


def test_any_account_creates_a_series_takes_its_first_seat_and_gets_the_link():
    founder = account()
    reply = visitor(founder).post("/series/new/", FORM, follow=True)
    campaign = Campaign.objects.get()
    options = options_of(campaign)
    assert options.series == ((300, 300), (300, 250), (200, 200))
    assert (options.dice, options.baggage) == ("table", "action_points")
    assert schedule_of(campaign).combat == timedelta(days=7)
    assert campaign.time_zone == "Europe/Paris"
    assert campaign.players.get(name="Lancers").account == founder
    assert campaign.invitation in reply.content.decode()


def test_a_preview_gives_the_list_size_and_warns_outside_three_to_five_battles():
    client = visitor(account())
    advised = words(client.get("/series/new/"))
    assert "Points in a list 900 SWC 18" in advised
    short = words(client.post("/series/new/", {**FORM, "battles": "300 300", "preview": 1}))
    assert "Points in a list 450" in short
    assert ("play best" in short, "play best" in advised) == (True, False)
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("battles", "message"),
    [("300, big", "“big” is not a size"), ("0", "“0” is not"), ("9 " * 21, "1 to 20 battles")],
)
def test_bad_sizes_are_named(battles, message):
    assert message in words(visitor(account()).post("/series/new/", {**FORM, "battles": battles}))


def test_the_api_creates_a_series():
    state = Caller(account()).do("POST", "series/", {"name": "Feud"}, status=201)
    assert state["options"]["series"] == [[300, 300]] * 4


def test_a_series_settings_change_its_battles_and_keep_a_schedule_that_they_cannot_show():
    series = Series(start=False, frozen=False, schedule={"conquest": "PT1H", "combat": "PT5H"})
    form = {**FORM, "days": 1, "visibility": "public", "attrition": "losses"}
    visitor(series.organiser).post(f"/campaigns/{series.slug}/desk/settings/", form)
    assert (series.game.options.turns, series.game.options.attrition) == (3, "losses")
    assert schedule_of(series.campaign).combat == timedelta(hours=5)
    assert series.campaign.time_zone == "Europe/Paris"


def test_a_series_desk_invites_only_while_a_seat_can_be_taken():
    def desk(series):
        return words(visitor(series.organiser).get(f"/campaigns/{series.slug}/desk/"))

    unclaimed = Series(frozen=False, players=[{"name": "A"}, {"name": "B"}])
    assert "Invite your opponent" in desk(unclaimed)
    assert "Invite your opponent" not in desk(Series())


@pytest.mark.parametrize(
    ("schedule", "label"),
    [(None, "Set a deadline"), ({"conquest": "P1D", "combat": "P1D"}, "Move the deadline")],
)
def test_the_desk_offers_to_move_a_deadline_only_if_there_is_one(schedule, label):
    series = Series(schedule=schedule)
    assert label in words(visitor(series.organiser).get(f"/campaigns/{series.slug}/desk/"))


def test_saving_the_settings_keeps_options_that_were_not_sent():
    options = {"attrition": "losses", "factions": {"m": {"name": "Miners"}}}
    club = Club(start=False, options=options | {"site_wording": {"hive": {"name": "City"}}})
    before = options_of(club.campaign)
    url = f"/campaigns/{club.slug}/desk/settings/"
    visitor(club.organiser).post(url, {**SETTINGS, "rules-seasons": 2})
    after = options_of(club.campaign)
    assert (after.seasons, after.attrition, after.factions) == (2, "losses", before.factions)
    assert after.site_wording == before.site_wording


def test_a_club_types_its_own_factions_and_the_rules_page_lists_them():
    club = Club(start=False, options={"attrition": "full", "factions": {"m": {"name": "Miners"}}})
    client, url = visitor(club.organiser), f"/campaigns/{club.slug}/desk/settings/"
    refused = client.post(url, {**SETTINGS, "rules-factions": "Miners: luck +2"})
    assert "“luck +2” is not understood" in words(refused)
    typed = "Miners: Heavy infantry +2, upkeep -1\r\nMarsh Clans: scouts"
    client.post(url, {**SETTINGS, "rules-factions": typed})
    assert options_of(club.campaign).factions == {
        "m": Faction("Miners", {"heavy_infantry": 2}, upkeep_discount=1),
        "marsh_clans": Faction("Marsh Clans", uses_scouts=True),
    }
    assert "Miners. Heavy infantry +2; upkeep costs 1 less." in page(club, "A", "rules/")


@pytest.mark.parametrize("kind", [Series, AttritionClub])
def test_the_now_card_leads_to_the_list_then_the_phase_and_says_whom_it_waits_for(kind):
    club = kind(frozen=False)
    assert "Write and freeze your list" in page(club, "A")
    club.freeze("A")
    club.freeze("B")
    if kind is AttritionClub:
        club.challenge()
    assert "Write and freeze" not in page(club, "A")
    assert "Prepare your battle" in page(club, "A")
    club.pick("A")
    assert "Waiting for B" in page(club, "A")
    club.pick("B")
    assert "Battle sheet and report" in page(club, "A")


def test_the_home_page_asks_for_a_list_until_it_is_frozen():
    series = Series(start=False, frozen=False)
    client = visitor(series.accounts["A"])
    assert "Write and freeze your list" in words(client.get("/"))
    series.freeze("A")
    assert "Write and freeze" not in words(client.get("/"))
