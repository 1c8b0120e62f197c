import pytest

from campaigns.forms.options import OptionsForm
from campaigns.models import Campaign
from campaigns.rules.options import Options
from campaigns.selectors.situation import options_of
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

FORM = {
    "name": "Winter",
    "capacity": 4,
    "visibility": "members",
    "map": "hexes",
    "seed": 1,
    "preset": "club_season",
    "schedule-kind": "calendar",
    "schedule-first_conquest": "2087-03-19T20:00",
    "schedule-first_combat": "2087-03-23T22:00",
    "schedule-every_days": 7,
    "schedule-time_zone": "Europe/Paris",
}


@pytest.fixture
def organiser():
    return visitor(account(is_organiser=True))


def test_every_option_is_a_house_rule_with_a_sentence_of_help():
    set_elsewhere = {"site_wording", "series", "site_kinds", "counters", "adjacency"}
    assert {*OptionsForm.base_fields, *set_elsewhere} == set(Options.__struct_fields__)
    assert all(field.help_text for field in OptionsForm.base_fields.values())


def test_house_rules_change_the_preset_only_where_they_are_filled_in(organiser):
    rules = {"rules-points_per_win": 0, "rules-go_clock": "False", "rules-hive_name": "Cité"}
    organiser.post("/campaigns/new/", {**FORM, **rules})
    options = options_of(Campaign.objects.get())
    assert (options.points_per_battle, options.points_per_win, options.go_clock) == (1, 0, False)
    assert options.site_wording["hive"].name == "Cité"


def test_a_preview_shows_every_turns_dates_and_creates_nothing(organiser):
    holiday = {"schedule-first_day_0": "2087-03-24", "schedule-last_day_0": "2087-03-30"}
    page = words(organiser.post("/campaigns/new/", {**FORM, **holiday, "preview": 1}))
    assert "2 Wed 2 Apr 2087, 20:00 CEST" in page
    assert "Finishes: Sun 13 Jul 2087, 22:00 CEST" in page
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"schedule-first_combat": "2087-03-18T22:00"}, "Combat must close after conquest"),
        ({"schedule-kind": "durations"}, "A phase must last"),
        ({"rules-seasons": 0}, "greater than or equal to 1"),
        ({"capacity": "many"}, "Enter a whole number"),
        ({"map": "12345"}, "Select a valid choice"),
    ],
)
def test_a_mistake_is_named_and_the_form_is_kept(organiser, change, message):
    reply = organiser.post("/campaigns/new/", {**FORM, **change})
    assert message in words(reply)
    assert 'value="Winter"' in reply.content.decode()
    assert not Campaign.objects.exists()


def test_a_position_is_typed_with_its_turn_and_tallies():
    club = Club({"A": [], "B": []}, start=False)
    form = {"turn": 5, "sectors_1": "3 4, 5", "sectors_2": "8;13", "won_1": 2, "bastions": "8"}
    visitor(club.organiser).post(f"/campaigns/{club.slug}/desk/position/", form)
    state = club.organise("start").state
    assert (state.progress.phase, state.progress.turn, state.seats[1].won) == ("conquest", 5, 2)
    assert state.owners == {"3": 1, "4": 1, "5": 1, "8": 2, "13": 2}
    assert state.sites == {"8": "bastion"}


@pytest.mark.parametrize(
    ("sectors", "message"), [("99", "There is no sector “99”"), ("8", "given to two players")]
)
def test_a_wrong_position_is_refused_with_the_sector(sectors, message):
    club = Club({"A": [], "B": []}, start=False)
    form = {"turn": 1, "sectors_1": sectors, "sectors_2": "8"}
    reply = visitor(club.organiser).post(f"/campaigns/{club.slug}/desk/position/", form)
    assert message in words(reply)
    assert club.situation.state.owners == {}
