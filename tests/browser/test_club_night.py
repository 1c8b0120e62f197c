import os

from campaigns.features.simulation.service import play_batch
from campaigns.models import Simulation
from tests.campaigns.features.club_night.test_results import two_battles


def test_an_organiser_prints_the_sheet_enters_results_and_tries_the_set_up(person):
    club = two_battles(seasons=1, turns_per_season=2)
    organiser = person(club.organiser, permissions=["clipboard-read", "clipboard-write"])
    page = organiser.page
    organiser.press("Desk")
    organiser.press("Club night")
    organiser.sees("A win for A takes 13.")
    organiser.looks("club-night")
    if folder := os.environ.get("SALIENT_SCREENSHOTS"):
        page.pdf(path=f"{folder}/club-night.pdf", prefer_css_page_size=True)

    organiser.press("Enter the results")
    page.locator("#battle-1").get_by_role("radio", name="A", exact=True).check()
    page.locator("#battle-2").get_by_label("Draw").check()
    organiser.looks("results")
    organiser.press("Save the results")
    organiser.press("Copy the summary")
    organiser.sees("Copied")
    assert "Victory for A" in page.evaluate("navigator.clipboard.readText()")

    organiser.press("Desk")
    organiser.press("Try this set-up")
    organiser.press("Let the bots play")
    organiser.sees("Played 0 of 200")
    Simulation.objects.update(runs=20)
    play_batch(seconds=600)
    organiser.sees("A fair share is 25.0%")
    organiser.looks("simulation")
