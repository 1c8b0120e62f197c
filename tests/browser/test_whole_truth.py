"""Previews and notices, as their readers see them."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from campaigns.features.battle_dates.service import arrange
from tests.campaigns.services.records import in_combat
from tests.factories import Club


def calendar():
    day = timezone.now().date() + timedelta(days=3)
    closings = {"first_conquest": f"{day}T20:00", "first_combat": f"{day + timedelta(3)}T22:00"}
    return {"time_zone": "Europe/Paris", **closings}


def test_an_open_inbox_follows_play_and_owns_up_to_a_cancelled_date(person):
    club, at = in_combat(Club()), timezone.now() + timedelta(days=2)
    a = person(club.accounts["A"])
    a.page.goto("/inbox/")
    for name, step in (("A", "propose"), ("B", "accept"), ("B", "cancel")):
        arrange(club.campaign, club.accounts[name], 1, None, step, at)
    a.sees("This date no longer stands.")
    expect(a.page.locator(".bell b")).to_have_text("4")
    a.looks("inbox-no-longer-true")


def test_settings_show_the_dates_that_they_move(person):
    schedule = calendar()
    club = Club(schedule=schedule, options={"seasons": 1})
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/settings/")
    organiser.fill("First conquest phase closes", schedule["first_conquest"].replace("T20", "T21"))
    organiser.page.get_by_label("Campaign name").click()
    organiser.sees("Turn 2, end of conquest", "#dates-moved")
    organiser.looks("settings-dates")
    organiser.press("Save")
    organiser.sees("The settings are saved.")


def test_closing_a_phase_lists_every_change(person):
    club = in_combat(Club(schedule=calendar()))
    club.play("A", "report", battle=1, result="attacker")
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/confirm/close_phase/")
    organiser.page.get_by_text("See every change").click()
    organiser.sees("Turn: 1 → 2", "#changes")
    organiser.looks("close-changes")
