from datetime import timedelta

import pytest
import time_machine

from tests.campaigns.admin.pages import (
    LIST,
    buttons,
    confirm,
    confirmation_of,
    hidden_fields,
    page_of,
)
from tests.factories import Club


def test_the_page_offers_only_what_can_be_done_now(organiser, club):
    assert buttons(organiser.get(page_of(club))) == ["close_phase", "pause"]
    club.organise("close_phase")
    assert buttons(organiser.get(page_of(club))) == ["advance_season", "pause"]
    club.organise("pause")
    assert buttons(organiser.get(page_of(club))) == ["resume"]
    club.organise("finish")
    assert buttons(organiser.get(page_of(club))) == []


def test_an_organiser_advances_the_season_after_reading_what_it_does(organiser, club):
    club.organise("close_phase")
    url = confirmation_of("advance_season", club)

    assert "Season 2 of 2 opens, with the conquest phase of turn 2." in organiser.get(url).text
    assert club.campaign.phase == "season_break"

    response = confirm(organiser, url)

    assert (club.campaign.phase, club.campaign.turn) == ("conquest", 2)
    assert club.campaign.journal.first().actor == club.organiser
    assert "now stands at: Conquest phase, turn 2" in response.text


def test_closing_says_who_has_not_acted_and_what_becomes_of_each_battle(organiser, club):
    club.challenge()
    url = confirmation_of("close_phase", club)

    assert "Still to act: C." in organiser.get(url).text
    confirm(organiser, url)
    assert "A against B has no report, and is void." in organiser.get(url).text
    club.play("A", "report", battle=1, result="attacker")
    assert "The unanswered report of A against B stands." in organiser.get(url).text
    club.play("B", "dispute", battle=1, reason="We drew.")
    assert "A against B is disputed" in organiser.get(url).text
    assert "The season ends" in organiser.get(url).text


def test_a_deployment_can_be_closed(client, db):
    club = Club(position={"A": [], "B": []})
    client.force_login(club.organiser)

    confirm(client, confirmation_of("close_phase", club))

    assert club.campaign.phase == "conquest"


def test_an_organiser_pauses_and_resumes(organiser, club):
    confirm(organiser, confirmation_of("pause", club))
    assert club.campaign.paused_at

    confirm(organiser, confirmation_of("resume", club))
    assert club.campaign.paused_at is None


@pytest.mark.parametrize(
    ("before", "control"),
    [
        ([], "close_phase"),
        ([], "pause"),
        (["pause"], "resume"),
        (["close_phase"], "advance_season"),
    ],
)
def test_a_confirmation_sent_twice_applies_once_with_no_error(organiser, club, before, control):
    for move in before:
        club.organise(move)
    url, version = confirmation_of(control, club), club.campaign.version
    form = hidden_fields(organiser.get(url))

    responses = [organiser.post(url, form, follow=True) for _ in range(2)]

    assert club.campaign.version == version + 1
    assert all("now stands at" in response.text for response in responses)


def test_a_close_that_the_deadline_overtook_does_not_close_the_next_phase(organiser, club):
    club.challenge()
    url = confirmation_of("close_phase", club)
    form = hidden_fields(organiser.get(url))

    with time_machine.travel(club.campaign.deadline + timedelta(minutes=1)):
        response = organiser.post(url, form, follow=True)

    assert club.campaign.phase == "combat"
    assert "has moved on" in response.text


def test_a_confirmation_that_names_no_turn_and_phase_changes_nothing(organiser, club):
    organiser.post(confirmation_of("close_phase", club))

    assert club.campaign.phase == "conquest"


def test_a_list_action_asks_first_and_leaves_alone_those_it_does_not_fit(organiser, club):
    other = Club(name="Winter war")
    other.campaign.organisers.add(club.organiser)
    club.organise("close_phase")
    chosen = {"action": "advance_season", "index": 0, "_selected_action": [club.pk, other.pk]}

    url = organiser.post(LIST, chosen).url
    assert club.campaign.phase == "season_break"
    assert "left alone" in organiser.get(url).text
    confirm(organiser, url)

    assert (club.campaign.turn, other.campaign.turn) == (2, 1)


@pytest.mark.parametrize("query", ["", "campaign=x", "campaign=" + "9" * 30])
def test_a_confirmation_for_no_campaign_is_not_found(organiser, query):
    assert organiser.get(f"{LIST}confirm/pause/?{query}").status_code == 404


def test_in_open_play_closing_is_called_ending_the_turn(client, db):
    club = Club(options={"play": "open"})
    client.force_login(club.organiser)
    page = client.get(page_of(club)).text
    assert ">End the turn</a>" in page
    assert "Close the phase" not in page
    assert "Yes, end the turn" in client.get(confirmation_of("close_phase", club)).text
