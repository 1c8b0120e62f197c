import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from campaigns import tasks
from campaigns.features.simulation.selector import boards_of, simulation_state, trial_of
from campaigns.features.simulation.service import LEASE, NewSimulation, play_batch, start_simulation
from campaigns.models import Campaign, Simulation
from campaigns.rules import simulation
from campaigns.rules.options import Options
from campaigns.rules.simulation import Tally, Trial
from rulekit.refusal import Refusal
from tests.factories import CASES, Club

pytestmark = pytest.mark.django_db
SHORT = {"seasons": 2, "turns_per_season": 2}


def simulate(*args):
    out, err = StringIO(), StringIO()
    call_command("simulate", *args, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_findings_go_by_place_in_the_order_and_split_a_shared_victory():
    tallies = [
        Tally((2, 1), winners=(2,), early_leaders=(2,), wiped_out=(1,), full_at=3),
        Tally((1, 2), winners=(1, 2), early_leaders=(1, 2)),
    ]
    found = simulation.findings(Trial(Options(), ("", ""), {}, 1), tallies)
    assert found.wins_by_place == (0.75, 0.25)
    assert (found.early_led, found.early_leader_wins, found.wiped_out) == (1, 1, 0.5)
    assert (found.filled, found.filled_at) == (1, (3, 3, 3))


def test_batches_of_one_move_find_what_playing_straight_through_does_whatever_the_real_dice():
    club = Club(options=SHORT)
    story = [{}, {"reveal": ["1"], "artefacts": [{"name": "Crown", "sector": "5", "points": 2}]}]
    Campaign.objects.update(story=story)
    trial, boards = trial_of(club.situation, 3, 7), boards_of(club.campaign, [])
    straight = [simulation.play_out(trial, boards, number) for number in range(2)]
    Campaign.objects.update(seed="another")
    version = club.campaign.version
    start_simulation(club.campaign, club.organiser, NewSimulation(3, runs=2, seed=7))
    while Simulation.objects.get().status == "running":
        play_batch(seconds=0)
    assert simulation_state(club.situation).findings == simulation.findings(trial, straight)
    assert club.campaign.version == version


def test_only_one_runs_at_a_time_and_a_dead_workers_batch_is_taken_up_again():
    club = Club(options=SHORT)
    start_simulation(club.campaign, club.organiser, NewSimulation(runs=1))
    with pytest.raises(Refusal, match="simulation_running"):
        start_simulation(club.campaign, club.organiser, NewSimulation())
    Simulation.objects.update(free_at=timezone.now() + LEASE)
    play_batch(seconds=60)
    assert Simulation.objects.get().done == 0
    Simulation.objects.update(free_at=timezone.now())
    play_batch(seconds=60)
    assert Simulation.objects.get().status == "done"


def test_the_command_reports_on_a_campaign_with_its_progress_apart():
    out, err = simulate(Club(options=SHORT).slug, "--runs=2")
    assert "weighted coin tosses" in out
    assert "drawn 10% of the time" in out
    assert err.splitlines() == ["Played 1 of 2", "Played 2 of 2"]


def test_the_command_repeats_itself_on_a_map_file():
    args = f"--map={CASES / 'example-map.json'}", "--players=3", "--preset=one_day", "--runs=3"
    out = simulate(*args, "--json")[0]
    assert sum(json.loads(out)["wins_by_place"]) == pytest.approx(1)
    assert simulate(*args, "--json")[0] == out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["nowhere"], "nowhere"),
        (["--generator=hexes", "--option=sesons=2"], "sesons"),
        (["--generator=hexes", "--runs=0"], "--runs"),
        ([f"--map={CASES / 'example-map.json'}"], "sectors"),
    ],
)
def test_the_command_names_what_is_wrong(args, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*args)


def test_the_scheduled_task_plays_what_a_request_asked_for(settings):
    club = Club(options=SHORT)
    start_simulation(club.campaign, club.organiser, NewSimulation(runs=1))
    assert settings.CELERY_BEAT_SCHEDULE["simulate"]["task"] == tasks.simulate.name
    while Simulation.objects.get().status == "running":
        tasks.simulate.apply(throw=True)
    assert simulation_state(club.situation).findings.runs == 1
