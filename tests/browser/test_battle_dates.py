from datetime import timedelta

from django.utils import timezone

from tests.factories import Club


def test_two_players_agree_a_date_each_in_their_own_time_zone(person):
    club = Club()
    club.challenge()
    ann = person(club.accounts["A"], timezone_id="Asia/Tokyo")
    ann.page.goto(f"/campaigns/{club.slug}/")
    ann.press("Propose a date")
    ann.page.locator("#propose-date summary").click()
    ann.fill("Date and time", f"{timezone.now() + timedelta(days=3):%Y-%m-%d}T20:00")
    ann.press("Send the proposal")
    ann.sees("20:00", "#battle-date")
    bob = person(club.accounts["B"], timezone_id="Asia/Dubai")
    bob.page.goto(f"/campaigns/{club.slug}/")
    bob.sees("15:00", "#now")
    bob.looks("date-now")
    bob.press("Answer the proposal")
    bob.page.locator("#propose-date summary").click()
    bob.looks("date-proposed")
    bob.press("Accept this date")
    bob.sees("Agreed for", "#battle-date")
    bob.page.goto("/accounts/")
    bob.press("Your calendar feed")
    bob.press("Make my private address")
    bob.looks("calendar-feed")
    address = bob.page.get_by_label("Address of your feed").input_value()
    assert "Battle against A" in bob.page.request.get(address).text()


def test_an_organiser_sets_tests_and_removes_a_webhook(person, settings):
    # No scheduler runs here, so nothing is sent.
    settings.WEBHOOK_HOSTS = ["chat.invalid"]
    club = Club()
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    organiser.press("Discord")
    organiser.fill("Webhook address", "https://chat.invalid/api/webhooks/123456/secret")
    organiser.press("Save")
    organiser.press("Send a test message")
    organiser.sees("A test message is waiting.")
    organiser.looks("webhook")
    organiser.press("Remove the webhook")
    organiser.sees("Post to a Discord channel")
