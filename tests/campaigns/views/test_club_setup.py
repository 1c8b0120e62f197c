"""Choosing how a club plays, and what the pages then say."""

import re

import pytest
from msgspec.structs import replace

from campaigns.features.feeds.selector import _deadlines
from campaigns.models import Campaign
from campaigns.rules.options import PRESETS, Claims
from campaigns.rules.schedule import ScheduleSpec
from campaigns.selectors.situation import options_of, schedule_of
from tests.campaigns.views.test_setup import FORM
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

NEW = "/campaigns/new/"
WEEKLY = {"time_zone": "Europe/Paris", "first_combat": "2087-03-23T22:00", "every_days": 7}
OPEN = {"play": "open", "recorded_games": True, "claims": {"win": 1}, "land_games_per_turn": 1}
OF_GOES = re.compile(r"conquest|standing order|\b(no|a|your|their) go\b|annex|\balert\b", re.I)


@pytest.fixture
def organiser():
    return visitor(account(is_organiser=True))


def asked(reply):
    return set(re.findall(r'id="field-([\w-]+)"', reply.content.decode()))


def page(club, path):
    return visitor(club.organiser).get(f"/campaigns/{club.slug}/{path}")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_created_as_it_stands(organiser, preset):
    blank = {"rules-claims_win": "", "rules-land_games_per_turn": "", "rules-play": ""}
    organiser.post(NEW, {**FORM, **blank, "preset": preset})
    assert options_of(Campaign.objects.get()) == PRESETS[preset]


def test_five_answers_are_offered(organiser):
    offered = re.findall(r'name="preset" value="(\w+)"', organiser.get(NEW).content.decode())
    assert offered == ["club_night", "challenge_season", "team_war", "rulebook", "one_day"]


def test_one_claim_and_a_limit_change_without_the_rest(organiser):
    rules = {"rules-claims_draw": 0, "rules-land_games_per_turn": "None"}
    organiser.post(NEW, {**FORM, **rules, "preset": "club_night", "rules-scored_games_per_turn": 0})
    assert options_of(Campaign.objects.get()) == replace(
        PRESETS["club_night"],
        claims=Claims(major_win=2, win=1),
        land_games_per_turn=None,
        scored_games_per_turn=0,
    )


def test_open_play_asks_only_what_applies_and_keeps_the_rest(organiser):
    form = {**FORM, "preset": "club_night", "rules-go_clock": "False"}
    reply = organiser.post(NEW, {**form, "preview": 1})
    unasked = {"rules-go_clock", "rules-attrition", "rules-dice", "schedule-first_conquest"}
    assert asked(reply).isdisjoint(unasked)
    assert {"rules-play", "rules-claims", "schedule-first_combat"} <= asked(reply)
    assert 'name="rules-go_clock" value="False"' in reply.content.decode()
    assert "1 Sun 23 Mar 2087, 22:00 CET 2 Sun 30 Mar" in words(reply)
    assert "conquest" not in words(reply).lower()
    organiser.post(NEW, form)
    assert schedule_of(Campaign.objects.get()) == ScheduleSpec(**WEEKLY)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rules-attrition": "full"}, "“Attrition” does not go with “Open play”"),
        ({"preset": "one_day", "rules-play": "open"}, "“Everyone gets a battle” does not go"),
        ({"rules-claims_win": 6}, "less than or equal to 5"),
        ({"rules-land_games_per_turn": "many"}, "Select a valid choice"),
        ({"schedule-first_combat": ""}, "Say when a turn ends"),
        ({"schedule-kind": "durations"}, "Say when a turn ends"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(organiser, change, message):
    reply = organiser.post(NEW, {**FORM, "preset": "club_night", "rules-seasons": 7, **change})
    assert message in words(reply)
    assert 'name="rules-seasons" value="7"' in reply.content.decode()
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    "schedule", [WEEKLY, {"combat": "P7D"}, {"conquest": "P1D", "combat": "P7D"}]
)
def test_settings_saved_as_they_stand_change_nothing(schedule):
    options = OPEN | {"scored_games_per_turn": 40}
    club = Club(options=options, schedule=schedule, start=False)
    before, shown = club.campaign, page(club, "desk/settings/").context
    fields = [field for name in ("form", "schedule", "rules") for field in shown[name]]
    form = {f.html_name: f.value() for f in fields if f.value() is not None and f.name != "claims"}
    reply = visitor(club.organiser).post(f"/campaigns/{club.slug}/desk/settings/", form)
    assert (reply.status_code, club.campaign.version) == (302, before.version)


def test_a_correction_lifts_a_limit_and_offers_nothing_fixed():
    club = Club(options=OPEN)
    path = "desk/corrections/?what=options"
    assert asked(page(club, path)).isdisjoint({"rules-play", "rules-land", "rules-pair_everyone"})
    form = {"rules-land_games_per_turn": "None", "rules-claims_win": 2, "reason": "Agreed"}
    form |= {"step": "confirm", "version": club.campaign.version}
    visitor(club.organiser).post(f"/campaigns/{club.slug}/{path}", form)
    options = options_of(club.campaign)
    assert (options.land_games_per_turn, options.claims.win, options.play) == (None, 2, "open")


def test_no_page_of_an_open_campaign_speaks_of_goes_or_conquest():
    club = Club(options=OPEN, schedule=WEEKLY)
    paths = ["rules/", "desk/", "desk/settings/", "desk/corrections/?what=options"]
    paths += ["desk/confirm/close_phase/"]
    paths += [f"players/1/{rest}/" for rest in ("presence", "withdraw", "hand-over")]
    said = {path: words(page(club, path)) for path in paths}
    said["join"] = words(visitor(account()).get(f"/join/{club.campaign.invitation}/"))
    said["feed"] = " ".join(entry.title for entry in _deadlines(club.situation, 1))
    assert {path: found[0] for path, text in said.items() if (found := OF_GOES.search(text))} == {}
    assert "Turn 1 ends Sun 23 Mar" in said["players/1/presence/"]
    assert "Plan a break" in said["desk/"]


def test_a_house_ruling_has_a_french_letter():
    club = Club(start=False)
    reply = visitor(club.organiser).get(
        f"/campaigns/{club.slug}/rules/", headers={"Accept-Language": "fr"}
    )
    assert set(re.findall(r">(\w)</abbr>", reply.content.decode())) == {"M"}


@pytest.mark.parametrize(
    ("options", "told", "untold"),
    [
        ({}, "smallest realm first", "What a game earns"),
        ({"play": "sealed"}, "they fight for it", "standing order"),
        ({"order_of_play": "longest_wait"}, "waited longest", "mostly defends"),
        ({"distant_attacks": "off"}, "only challenge a rival with whom", "air assault"),
        ({"distant_attacks": "last_resort"}, "last resort", "Recording a game"),
        (OPEN, "Only your first game of a turn can win", "aid a team-mate"),
        ({"land": "teams"}, "A team’s sectors are one realm", "aid a team-mate"),
    ],
)
def test_the_rules_page_tells_only_this_campaigns_rules(options, told, untold):
    text = words(page(Club(options=options, start=False), "rules/"))
    assert told in text
    assert untold not in text
