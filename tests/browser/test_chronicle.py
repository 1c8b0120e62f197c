from playwright.sync_api import expect

from tests.campaigns.features.chronicle.test_chronicle import conquer, end_turn
from tests.campaigns.features.chronicle.test_long_wars import SHORT_SEASONS
from tests.factories import Club


def test_a_reader_turns_to_a_season_replays_the_map_and_asks_for_the_whole(person):
    club = Club(options=SHORT_SEASONS)
    conquer(club)
    end_turn(club)
    reader = person(club.accounts["A"])
    page = reader.page
    page.goto(f"/campaigns/{club.slug}/chronicle/")
    reader.press("Season 1")
    page.locator("#moments").get_by_role("link", name="Deployment").click()
    expect(page.locator("#shown")).to_have_text("Deployment")
    page.locator("#slider").fill("1")
    expect(page.locator("#moments [aria-current]")).to_have_text("After turn 1")
    expect(page.locator("#tale-1")).to_be_visible()
    assert page.url.endswith("?season=1&at=1")
    reader.looks("chronicle-season")
    reader.press("Read or print it whole")
    expect(page.locator(".chapter")).to_have_count(3)
