import json

import msgspec
import pytest
from django.core.management import CommandError
from django.utils import timezone

from campaigns.features.simulation.selector import simulation_state
from campaigns.features.simulation.service import play_batch
from campaigns.models import Simulation
from tests.campaigns.features.simulation.test_simulation import SHORT, simulate
from tests.factories import Club
from tests.processes import ROOT

pytestmark = pytest.mark.django_db
BRIEF = ("--generator=hexes", "--players=6", "--runs=1", "--option=seasons=1")


def page_of(club):
    return f"/campaigns/{club.slug}/desk/simulation/"


def test_a_simulation_stored_by_the_first_release_finds_what_it_would_have(client):
    stored = json.loads((ROOT / "tests/releases/0.1.0/simulation.json").read_text())
    club = Club(options={"seasons": 1})
    Simulation.objects.create(campaign=club.campaign, free_at=timezone.now(), **stored["row"])
    play_batch(seconds=600)
    state = simulation_state(club.situation)
    today = json.loads(msgspec.json.encode(state.findings))
    assert {name: today[name] for name in stored["findings"]} == stored["findings"]
    assert not state.outdated

    Simulation.objects.update(tallies=stored["row"]["tallies"])
    client.force_login(club.organiser)
    page = client.get(page_of(club)).text
    assert "The early leader wins" in page
    assert "Players who get a game" not in page


def test_the_api_tries_a_team_war_that_has_no_teams_yet(client):
    club = Club(options={**SHORT, "play": "open", "land": "teams"}, start=False)
    client.force_login(club.organiser)
    address = f"/api/v1/campaigns/{club.slug}/simulation/"
    for bad in ({"attendance": 70}, {"attendance": 0}, {"strategies": ["cheat"]}):
        assert client.post(address, bad, "application/json").status_code == 400
    asked = {"players": 3, "runs": 1, "attendance": 0.7, "strategies": ["keen"]}
    assert client.post(address, asked, "application/json").status_code == 202
    play_batch(seconds=600)
    state = client.get(address).json()
    assert {name: state[name] for name in asked} == asked
    assert not state["outdated"]
    assert list(state["findings"]["wins_by_team"]) == ["A", "B"]
    assert [row["strategy"] for row in state["findings"]["strategies"]] == ["usual", "keen"]


@pytest.mark.parametrize("attendance", ["0", "101", "many"])
def test_the_page_refuses_an_attendance_out_of_range(client, attendance):
    club = Club(options=SHORT)
    client.force_login(club.organiser)
    page = client.post(page_of(club), {"players": 3, "attendance": attendance}, follow=True)
    assert "Please give an attendance from 10% to 100%." in page.text
    assert not Simulation.objects.exists()


def test_the_command_takes_attendance_as_a_percentage_or_a_share():
    reports = {simulate(*BRIEF, f"--attendance={rate}")[0] for rate in ("70", "70%", "0.7")}
    assert len(reports) == 1
    assert "Attendance: 70%." in reports.pop()


@pytest.mark.parametrize(("flags", "teams"), [([], "AB"), (["--teams=3"], "ABC")])
def test_the_command_makes_up_teams_for_a_team_war(flags, teams):
    out = simulate(*BRIEF, "--preset=team_war", "--json", *flags)[0]
    assert list(json.loads(out)["wins_by_team"]) == list(teams)


def test_the_command_reports_on_each_strategy():
    out = simulate(*BRIEF, "--preset=challenge_season", "--strategies")[0]
    for words in ("Air raider", "No-show", "Keen player", "Longest run with no go"):
        assert words in out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--attendance=nan"], "attendance"),
        (["--attendance=1%"], "attendance"),
        (["--attendance=often"], "attendance"),
        (["--teams=7"], "--teams must be from 2 to 6"),
        (["--preset=one_day", "--option=play=open"], "(?i)pair"),
    ],
)
def test_the_command_names_what_is_wrong(flags, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*BRIEF, *flags)
