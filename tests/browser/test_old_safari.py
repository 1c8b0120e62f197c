"""Chromium, with what Safari 15.0 lacks taken away."""

import re

from playwright.sync_api import expect

from tests.factories import Club

TAKE_AWAY = """
  delete Array.prototype.at;
  delete String.prototype.at;
  delete Object.hasOwn;
  delete window.structuredClone;
  delete AbortSignal.timeout;
  delete HTMLFormElement.prototype.requestSubmit;
  delete SubmitEvent.prototype.submitter;
"""


def without_new_css(route):
    response = route.fetch()
    new = r":has(?=\()|:focus-visible|(?<=\d)svh|scripting(?=:)|light-dark"
    route.fulfill(response=response, body=re.sub(new, r"\g<0>-unknown", response.text()))


def test_a_player_challenges_reports_and_sees_which_colour_is_theirs(person):
    club = Club()
    a = person(club.accounts["A"])
    a.page.add_init_script(TAKE_AWAY)
    a.page.route("**/*.css", without_new_css)
    a.page.goto(f"/campaigns/{club.slug}/")
    a.tap("13")
    a.looks("old-safari-map")
    a.press("Issue the challenge")
    a.press("Battle sheet and report")
    a.page.locator("#report [value=attacker]").check()
    a.press("Send the report")
    assert club.situation.state.battles[1].status == "reported"
    a.page.goto(f"/campaigns/{club.slug}/players/1/edit/")
    expect(a.page.locator("[name=colour]:checked")).to_have_css("opacity", "1")
    a.looks("old-safari-army")
