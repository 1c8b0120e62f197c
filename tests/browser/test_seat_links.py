import re

from playwright.sync_api import expect

from campaigns.features.handovers.service import free_seat
from campaigns.services import seats
from campaigns.services.specs import NewSeat
from tests.campaigns.features.seat_links.phones import link_to
from tests.factories import PASSWORD, Club

KEPT = "async (page) => Boolean(await caches.match(page, { ignoreVary: true }))"


def test_an_organiser_logs_in_at_the_desks_address_and_prints_every_card_on_one_sheet(person):
    club, organiser = Club(start=False), person()
    for number in range(9):
        name = f"The very long-named company of the marches, number {number}"
        seats.add_seat(club.campaign, club.organiser, NewSeat(name=name), make_room=True)
    assert organiser.page.goto(f"/campaigns/{club.slug}/desk/").status == 404
    organiser.looks("log-in-on-404")
    organiser.fill("Username", club.organiser.username)
    organiser.fill("Password", PASSWORD)
    organiser.press("Log in")
    organiser.press("Players’ cards")
    organiser.looks("choose-cards")
    for box in organiser.page.get_by_role("checkbox").all():
        box.check()
    organiser.press("Make the cards")
    expect(organiser.page.locator(".seat-cards .qr")).to_have_count(12)
    organiser.looks("cards")
    # The fullest sheet of each size.
    for size, count in (("large", 12), ("medium", 24), ("small", 40)):
        organiser.page.locator(".seat-cards").evaluate(
            """(sheet, [size, count]) => {
              sheet.className = `seat-cards ${size}-cards`;
              const card = sheet.lastElementChild;
              while (sheet.children.length < count) sheet.append(card.cloneNode(true));
            }""",
            [size, count],
        )
        printed = organiser.page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1


def test_a_phone_plays_by_link_with_no_signal_and_keeps_nothing_for_the_next_army(person):
    club, phone = Club(), person(service_workers="allow")
    free_seat(club.campaign, club.organiser, 1)
    page, home, link = phone.page, f"/campaigns/{club.slug}/", link_to(club, 1)
    referers = []
    page.on("request", lambda request: referers.append(request.headers.get("referer", "")))
    page.goto(link)
    phone.looks("open-link")
    phone.press("Play this army")
    phone.sees("Your go")
    phone.looks("by-link")
    assert [referer for referer in referers if link in referer] == []

    expect_kept(page, "/offline/", True)
    page.context.set_offline(True)
    page.get_by_role("button", name="Pass").click()
    phone.sees("Waiting to be sent: 1")
    page.context.set_offline(False)
    expect(page.locator("#unsent")).to_be_hidden()
    assert club.situation.state.progress.to_move == 2

    page.get_by_role("link", name="My army").click()
    phone.press("Personal link")
    phone.looks("own-link")
    phone.press("Replace the link")
    phone.sees("cannot be shown again")
    phone.looks("own-card")
    shown = page.get_by_role("textbox").input_value()
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value(shown)
    page.get_by_role("link", name="This device").click()
    phone.looks("link-home")

    expect_kept(page, home, True)
    link_to(club, 1)
    page.goto(home)
    phone.sees("has been ended or replaced")
    phone.looks("link-ended")
    expect_kept(page, home, False)


def test_the_desk_reminds_without_leaving_the_page(person):
    club = Club()
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    organiser.looks("desk-remind")
    organiser.press("Remind those we wait for")
    organiser.sees("A reminder has gone", within="#waiting")
    organiser.looks("desk-reminded")
    assert club.accounts["A"].notices.first().facts[0]["type"] == "reminded"


def expect_kept(page, address, wanted):
    for _ in range(200):
        if page.evaluate(KEPT, address) == wanted:
            return
        page.wait_for_timeout(100)
    raise AssertionError(address)
