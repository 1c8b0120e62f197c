import msgspec
import pytest

from campaigns.models import Campaign
from campaigns.services import seats, setup
from campaigns.services.specs import NewCampaign, Position, SettingsChanges
from mapgraph.remarks import MapError
from rulekit.refusal import Malformed
from tests.campaigns.rules.random_play import CALENDAR
from tests.campaigns.rules.table import HOUR, MONDAY, paris, refused
from tests.campaigns.services.records import SCHEDULE, every_row, in_combat, stage
from tests.factories import Club, account

pytestmark = pytest.mark.django_db

SMALL_MAP = {"sectors": [{"id": "a", "site": "hive"}, {"id": "b"}], "borders": [["a", "b"]]}


def create(by=None, **spec):
    spec = msgspec.convert({"name": "Autumn war", "map": SMALL_MAP, **spec}, NewCampaign)
    return setup.create_campaign(by or account(is_organiser=True), spec)


def change(club, by=None, **changes):
    changes = msgspec.convert(changes, SettingsChanges)
    setup.change_settings(club.campaign, by or club.organiser, changes)


def place(club, by=None, **position):
    setup.set_position(club.campaign, by or club.organiser, msgspec.convert(position, Position))


def test_a_new_campaign_waits_in_the_lobby_for_its_members_only():
    organiser = account(is_organiser=True)
    campaign = create(organiser)
    assert (campaign.slug, campaign.phase, campaign.version) == ("autumn-war", "lobby", 1)
    assert (campaign.visibility, campaign.organisers.get()) == ("members", organiser)
    assert dict(campaign.sectors.values_list("key", "site")) == {"a": "hive", "b": ""}


def test_only_an_organiser_or_the_sites_owner_creates_a_campaign():
    with refused("may_not_create"):
        create(account())
    assert create(account(is_superuser=True)).pk


def test_every_campaign_gets_an_address_of_its_own():
    slugs = {create(name=name).slug for name in ("War", "war", "New", "戦争", "戦争")}
    assert len(slugs) == 5
    assert slugs.isdisjoint({"new", ""})


@pytest.mark.parametrize(
    ("spec", "code"),
    [
        ({"players": [{"name": "A"}, {"name": " a "}]}, "name_taken"),
        ({"players": [{"name": "A", "account": "nobody"}]}, "unknown_account"),
        ({"players": [{"name": n, "account": "ann"} for n in "AB"]}, "already_seated"),
        ({"players": [{"name": n} for n in "ABC"], "capacity": 2}, "capacity_too_low"),
        ({"players": [{"name": "A", "sectors": ["x"]}]}, "unknown_sector"),
        ({"players": [{"name": n, "sectors": ["a"]} for n in "AB"]}, "sector_held_twice"),
        ({"schedule": {"conquest": "PT1H"}}, "schedule_incomplete"),
        ({"time_zone": "Paris"}, "unknown_time_zone"),
    ],
)
def test_a_faulty_campaign_is_malformed_and_leaves_nothing_behind(spec, code):
    account("ann")
    with refused(code) as caught:
        create(**spec)
    assert isinstance(caught.value, Malformed)
    assert not any(every_row())


def test_a_faulty_map_creates_nothing():
    with pytest.raises(MapError):
        create(map={**SMALL_MAP, "borders": [["a", "x"]]})
    assert not any(every_row())


def test_a_calendars_time_zone_is_the_campaigns():
    club = Club(schedule=CALENDAR, time_zone="Asia/Tokyo")
    change(club, time_zone="UTC")
    assert club.campaign.time_zone == "Europe/Paris"


def test_a_change_of_settings_is_journalled_only_if_it_changes_something():
    club = Club(schedule=SCHEDULE)
    version = club.campaign.version
    for _ in range(2):
        change(club, name=" Winter war ", schedule=SCHEDULE, options={"draw_order": "listed"})
    campaign = club.campaign
    assert (campaign.name, campaign.slug, campaign.version) == (
        "Winter war",
        club.slug,
        version + 1,
    )


def test_the_rules_can_change_until_the_start():
    club = Club(start=False)
    change(club, options={"seasons": 2})
    assert club.organise("start").setup.options.seasons == 2
    with refused("rules_fixed"):
        change(club, options={"seasons": 3})


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"capacity": 2}, "capacity_too_low"),
        ({"time_zone": "Paris"}, "unknown_time_zone"),
        ({"options": {"seasons": 1}}, "turn_past_the_end"),
        ({"schedule": {"combat": "PT1H"}}, "schedule_incomplete"),
    ],
)
def test_a_refused_change_of_settings_changes_none_of_them(changes, code):
    club = Club(start=False)
    place(club, holdings=[{"player": 1, "sectors": ["1"]}], turn=5)
    before = every_row()
    with refused(code):
        change(club, name="Winter war", **changes)
    assert every_row() == before


def test_a_new_schedule_applies_from_the_next_phase():
    club = Club(schedule=SCHEDULE)
    change(club, schedule=CALENDAR)
    assert club.campaign.deadline == MONDAY + 6 * HOUR
    assert in_combat(club).campaign.deadline == paris("2027-01-10T22:00")
    club.organise("close_phase")
    assert club.campaign.deadline == paris("2027-01-13T20:00")


@pytest.mark.parametrize(
    ("edit", "closes"),
    [
        ({"breaks": [{"first_day": "2027-01-13", "last_day": "2027-01-13"}]}, "2027-01-20T20:00"),
        ({"first_conquest": "2027-01-07T20:00"}, "2027-01-14T20:00"),
    ],
)
def test_the_next_turn_follows_the_open_one_on_the_new_calendar(edit, closes):
    club = in_combat(Club(schedule=CALENDAR))
    change(club, schedule={**CALENDAR, **edit})
    club.organise("close_phase")
    assert club.campaign.deadline == paris(closes)


def test_a_campaign_begun_on_paper_goes_on_from_its_position():
    club = Club(start=False)
    holdings = [
        {"player": 1, "sectors": ["1", "2"], "played": 3, "won": 2},
        {"player": 2, "sectors": ["24"]},
    ]
    place(club, holdings=holdings, turn=6, bastions=["2"])
    state = club.organise("start").state
    assert (stage(club), state.progress.order) == ((6, "conquest"), (3, 2, 1))
    assert (state.owners, state.sites) == ({"1": 1, "2": 1, "24": 2}, {"2": "bastion"})
    assert (state.seats[1].played, state.seats[1].won) == (3, 2)
    with refused("wrong_phase"):
        place(club, holdings=[])


@pytest.mark.parametrize(
    "clear",
    [
        lambda club: place(club, holdings=[], turn=6),
        lambda club: seats.remove_seat(club.campaign, club.organiser, 1),
    ],
    ids=["by_position", "by_removing_the_only_holder"],
)
def test_with_no_sector_held_a_campaign_starts_by_deployment_at_turn_one(clear):
    club = Club(start=False)
    place(club, holdings=[{"player": 1, "sectors": ["1"]}], turn=6)
    clear(club)
    club.organise("start")
    assert stage(club) == (1, "deployment")


@pytest.mark.parametrize(
    ("position", "code"),
    [
        ({"holdings": [{"player": 9}]}, "unknown_player"),
        ({"bastions": ["x"]}, "unknown_sector"),
        ({"bastions": ["a"]}, "site_taken"),
        ({"turn": 17}, "turn_past_the_end"),
    ],
)
def test_an_impossible_position_is_refused(position, code):
    club = Club({"A": [], "B": []}, map=SMALL_MAP, start=False)
    with refused(code):
        place(club, **{"holdings": [], **position})


def test_a_campaign_can_be_deleted_only_before_its_start():
    started, waiting = Club(), Club(start=False)
    with refused("already_started"):
        setup.delete_campaign(started.campaign, started.organiser)
    setup.delete_campaign(waiting.campaign, waiting.organiser)
    assert Campaign.objects.get().pk == started.pk


def test_a_player_cannot_change_the_set_up():
    club = Club(start=False)
    player = club.accounts["A"]
    with refused("organisers_only"):
        change(club, player, name="Mine")
    with refused("organisers_only"):
        place(club, player, holdings=[])
    with refused("organisers_only"):
        setup.delete_campaign(club.campaign, player)
