import re

from django.utils import timezone
from playwright.sync_api import expect

from tests.factories import account


def test_an_umpire_announces_and_draws_and_sees_a_guest_open_a_table(person):
    umpire = person(account("umpire"), timezone_id="UTC")
    umpire.page.goto("/tournaments/")
    umpire.looks("tournaments")
    umpire.press("Art de la Guerre")
    umpire.fill("The tournament’s name", "Spring open")
    umpire.fill("Details", "Town hall, 9:00. Armies of **200 points**.")
    umpire.page.get_by_label("Announced now").check()
    umpire.page.get_by_label("Round 1", exact=True).select_option("dawn-attack")
    expect(umpire.page.locator("select:visible")).to_have_count(2)
    umpire.looks("tournament-listed")
    umpire.press("Announce the tournament")
    umpire.sees("Dawn attack", "#rounds")
    umpire.press("Delete")
    umpire.looks("tournament-delete")
    umpire.press("Cancel")
    umpire.press("Change the announcement")
    umpire.page.get_by_label("Drawn on the morning").check()
    umpire.fill("Rounds", "3")
    umpire.fill("Day of the draw", timezone.now().date().isoformat())
    umpire.looks("tournament-form")
    umpire.press("Save the announcement")
    umpire.sees("3 rounds will be drawn")
    umpire.looks("tournament-announced")
    assert len(re.findall(rb"/Type /Page\b", umpire.page.pdf(prefer_css_page_size=True))) == 1
    umpire.press("Make the draw")
    umpire.sees("Drawn by umpire")
    umpire.looks("tournament-drawn")
    umpire.press("The rounds’ QR codes")
    umpire.looks("tournament-codes")
    assert len(re.findall(rb"/Type /Page\b", umpire.page.pdf(prefer_css_page_size=True))) == 3
    umpire.press("/rounds/1/")

    guest = person()
    guest.page.goto(umpire.page.url)
    guest.fill("Your name", "Ann")
    guest.fill("Your opponent’s name", "Bob")
    guest.press("Open a table")
    guest.sees("Ann")
    umpire.sees("Ann against Bob", "#results")
    umpire.looks("tournament-round")
