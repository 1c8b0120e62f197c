from pathlib import Path

import pytest

from campaigns.services.seats import claim
from tests.campaigns.features.archives.rich import arrive, move, open_pages
from tests.factories import account
from tests.releases.filling import play_a_turn

WARS = sorted(Path(__file__).parent.glob("*/war.salient.json"))
SERIES = sorted(Path(__file__).parent.glob("*/series.salient.json"))


def test_an_archive_is_kept():
    assert WARS and SERIES


@pytest.mark.django_db
@pytest.mark.parametrize("path", WARS, ids=lambda path: path.parent.name)
def test_an_archive_of_any_release_opens_and_plays_a_turn(path):
    campaign, organiser = arrive(path.read_bytes())
    assert set(open_pages(campaign, organiser).values()) == {200}
    people = {number: account() for number in (1, 2, 3)}
    for number, person in people.items():
        claim(campaign, person, campaign.invitation, number)
    move(campaign, organiser, "force_defaults", battle=2)
    score = {"victory_points": [5, 2]}
    move(campaign, people[1], "report", battle=2, result="attacker", score=score)
    state = move(campaign, people[2], "confirm", battle=2).state
    assert (state.progress.turn, state.owners["8"]) == (3, 1)
    assert state.progress.artefacts[0].name == "The Iron Crown"


@pytest.mark.django_db
@pytest.mark.parametrize("path", SERIES, ids=lambda path: path.parent.name)
def test_a_series_of_any_release_opens_and_plays_a_turn(path):
    campaign, _ = arrive(path.read_bytes())
    for number in (1, 2):
        claim(campaign, account(), campaign.invitation, number)
    campaign.refresh_from_db()
    play_a_turn(campaign)
    campaign.refresh_from_db()
    assert (campaign.is_series, campaign.turn) == (True, 3)
