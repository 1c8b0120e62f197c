from playwright.sync_api import expect

from campaigns.features.simulation.service import play_batch
from campaigns.models import Simulation
from tests.factories import Club


def test_an_organiser_compares_strategies_in_a_thinly_attended_team_war(person):
    club = Club(options={"seasons": 1, "land": "teams", "recorded_games": True}, start=False)
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    organiser.press("Try this set-up")
    organiser.fill("Number of players", "3")
    organiser.fill("Attendance", "70")
    organiser.page.get_by_label("Compare strategies").check()
    organiser.press("Let the bots play")
    organiser.sees("Played 0 of 200")
    Simulation.objects.update(runs=8)
    play_batch(seconds=600)
    organiser.sees("Air raider", within="#strategy-wins")
    organiser.sees("Wins by team")
    organiser.sees("Players who get a game")
    organiser.page.reload()
    expect(organiser.page.get_by_label("Attendance")).to_have_value("70")
    expect(organiser.page.get_by_label("Compare strategies")).to_be_checked()
    organiser.looks("simulation-strategies")
