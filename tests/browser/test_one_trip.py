"""Tapping and confirming without leaving the page, on a line that may be slow or cut."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.test_campaign_page import opening
from tests.factories import Club

CONFIRM = "Issue the challenge"
# What Safari 15 lacks.
OLD_BROWSER = """delete AbortSignal.timeout;
window.FormData = class extends FormData { constructor(form) { super(form); } };"""


def requests_of(player):
    """Those made from now on, but for polls."""
    made = []

    def note(request):
        if "/static/" not in request.url and "if-none-match" not in request.headers:
            made.append(request.method)

    player.page.on("request", note)
    return made


def holding(player, pattern):
    held = []
    player.page.route(pattern, lambda route: held.append(route))
    return held


def zoom_of(player):
    return player.page.locator(".chart").evaluate("svg => svg.parentElement.view.scale")


def test_a_tap_and_a_move_take_one_request_each_and_keep_the_zoom(person):
    club = Club()
    a = opening(person, club, "A")
    made = requests_of(a)
    a.tap("13")
    a.sees(CONFIRM, "#choice")
    a.sees("Standings", "#overview")
    expect(a.page.locator("#realms > *").first).to_be_attached()
    a.looks("one-trip-card")
    whole = zoom_of(a)
    a.press("Zoom in")
    zoom = zoom_of(a)
    assert zoom > whole
    a.press(CONFIRM)
    a.sees("Fight your battle", "#now")
    expect(a.page.locator("#now")).to_be_focused()
    expect(a.page.locator("#now h2")).to_be_in_viewport()
    expect(a.page.locator("#realms .front")).to_have_count(1)
    assert (made, zoom_of(a)) == (["GET", "POST"], zoom)
    a.looks("one-trip-moved")
    a.page.reload()
    assert made.count("POST") == 1
    assert a.page.url.endswith(f"/{club.slug}/")


def test_a_tapped_sector_lights_before_the_server_answers(person):
    a = opening(person, Club(), "A")
    holding(a, "**/*sector=13")
    sector, light = a.page.locator('[data-sector="13"]'), a.page.locator("#tapped use")
    sector.click()
    expect(light).to_have_attribute("href", f"#{sector.get_attribute('id')}")
    a.looks("one-trip-lit")
    a.tap("12")
    expect(a.page.locator("#tapped use[href]")).to_have_count(0)


def test_a_double_tap_is_sent_once_and_a_tap_meanwhile_waits_its_turn(person):
    a = opening(person, Club(), "A")
    a.tap("13")
    held, made = holding(a, "**/moves/"), requests_of(a)
    for _ in range(2):
        a.page.get_by_role("button", name=CONFIRM).click()
    a.page.locator('[data-sector="3"]').click()
    assert made == ["POST"]
    held[0].continue_()
    a.sees("Fight your battle", "#now")
    a.sees("Sector 3", "#choice")
    assert a.page.url.endswith("?sector=3")


@pytest.mark.parametrize("arrives", [False, True])
def test_a_move_with_no_answer_is_sent_again_and_counts_once(person, arrives):
    club = Club()
    a = opening(person, club, "A")
    a.tap("13")
    a.sees(CONFIRM, "#choice")

    def cut(route):
        if arrives and route.request.method == "POST":
            route.fetch()
        route.abort()

    a.page.route("**/*", cut)
    a.press(CONFIRM)
    expect(a.page.locator("#unsent")).to_be_visible()
    a.looks("one-trip-cut")
    a.page.route("**/moves/", lambda route: route.continue_())
    a.page.unroute("**/*")
    a.sees("Fight your battle", "#now")
    expect(a.page.locator("#unsent")).to_be_hidden()
    expect(a.page.locator("[data-message]")).to_have_count(0)
    assert len(club.situation.state.battles) == 1


@pytest.mark.parametrize("visibility", ["members", "public"])
def test_a_move_after_the_session_ended_says_so_and_keeps_the_choice(person, visibility):
    club = Club(visibility=visibility)
    a = opening(person, club, "A")
    a.tap("13")
    Session.objects.all().delete()
    a.press(CONFIRM)
    for selector in ("#shut-out", "#unsent", "#commit"):
        expect(a.page.locator(selector)).to_be_visible()
    assert not club.situation.state.battles


def test_back_shows_the_move_without_waiting_for_a_poll(person):
    club = Club()
    a = person(club.accounts["A"])
    a.page.add_init_script("window.setInterval = () => {}")
    a.page.goto(f"/campaigns/{club.slug}/")
    a.tap("13")
    a.press(CONFIRM)
    a.press("Rules")
    a.page.go_back()
    a.sees("Fight your battle", "#now")


def test_a_browser_as_old_as_safari_15_sends_the_button_that_was_pressed(person):
    club = Club()
    a = person(club.accounts["A"])
    a.page.add_init_script(OLD_BROWSER)
    a.page.goto(f"/campaigns/{club.slug}/")
    a.press("Go on alert")
    a.sees("On alert", "#standings")


def test_a_saved_choice_is_acknowledged_and_still_follows_another_tab(person):
    club = Club()
    c = opening(person, club, "C")
    c.page.locator("#orders summary").click()
    c.page.get_by_label("Whenever I miss my go").select_option("annex")
    c.press("Save")
    c.sees("Your choice is saved.", ".messages")
    club.play("C", "set_lasting_choice", choice="alert")
    expect(c.page.locator("#lasting-choice")).to_have_value("alert")
