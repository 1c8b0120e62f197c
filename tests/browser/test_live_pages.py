import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.test_campaign_page import opening
from tests.factories import PASSWORD, Club


@pytest.mark.parametrize("visibility", ["members", "public"])
def test_a_player_logged_out_is_told_and_can_still_send_what_they_typed(person, visibility):
    club = Club(visibility=visibility)
    club.challenge()
    b = opening(person, club, "B")
    b.press("Battle sheet and report")
    b.page.get_by_role("radio", name="Draw").check()
    b.fill("How did it go?", "Half a tale")
    Session.objects.all().delete()
    with b.page.expect_popup() as opened:
        b.page.get_by_role("link", name="Log in again").click()
    tab = opened.value
    tab.get_by_label("Username").fill(club.accounts["B"].username)
    tab.get_by_label("Password").first.fill(PASSWORD)
    tab.get_by_role("button", name="Log in").click()
    expect(tab.locator("#sheet")).to_be_visible()
    tab.close()
    expect(b.page.locator("#shut-out")).to_be_hidden()
    b.press("Send the report")
    b.sees("Half a tale", "#sheet")


def test_a_field_follows_other_peoples_changes_until_it_is_typed_in(person):
    club = Club(schedule={"conquest": "PT2H", "combat": "PT6H"})
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    field, year = organiser.page.locator("#at"), club.campaign.deadline.year + 2
    club.organise("set_deadline", at=f"{year}-03-01T10:00:00Z")
    expect(field).to_have_value(f"{year}-03-01T10:00")
    field.fill(f"{year}-04-01T10:00")
    field.blur()
    club.organise("set_deadline", at=f"{year}-05-01T10:00:00Z")
    organiser.sees("1 May", "#clock")
    expect(field).to_have_value(f"{year}-04-01T10:00")


def test_a_list_left_alone_follows_a_choice_saved_in_another_tab(person):
    club = Club()
    c = opening(person, club, "C")
    for choice in ("annex", "alert"):
        club.play("C", "set_lasting_choice", choice=choice)
        expect(c.page.locator("#lasting-choice")).to_have_value(choice)


def test_a_refusal_leaves_the_map_with_the_next_tap(person):
    club = Club()
    a = opening(person, club, "A")
    a.page.locator("#quiet-moves [name=turn]").evaluate("field => field.value = 9")
    a.press("Pass")
    a.sees("moved on", ".messages")
    a.tap("13")
    expect(a.page.locator(".messages")).not_to_contain_text("moved on")


def test_good_news_goes_once_the_campaign_moves_on(person):
    club = Club()
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    organiser.press("Replace the link")
    organiser.sees("Here is a new link", ".messages")
    club.challenge()
    expect(organiser.page.locator(".messages")).not_to_contain_text("Here is a new link")
