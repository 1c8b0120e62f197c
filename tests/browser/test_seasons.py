import msgspec
from playwright.sync_api import expect

from campaigns.selectors.seasons import whole_storyline
from mapgraph.generators.continent import continent_map
from tests.factories import Club


def test_an_organiser_takes_the_example_story_and_changes_it_on_the_map(person):
    chart = msgspec.to_builtins(continent_map(3, seed=7))
    club = Club({"A": [], "B": []}, start=False, map=chart, capacity=2)
    organiser = person(club.organiser, width=1440)
    page = organiser.page
    home = page.url.split("/", 3)[:3]
    home = "/".join([*home, "campaigns", club.slug, ""])
    page.goto(home + "desk/")
    page.get_by_role("link", name="Seasons").click()
    organiser.press("Use the example story")
    organiser.looks("seasons")

    page.locator("#season-3").get_by_role("link", name="Edit").click()
    story = whole_storyline(club.situation)
    used = {*club.campaign.hidden, *story[3].sites, *(a.sector for s in story for a in s.artefacts)}
    first, second = [s["id"] for s in chart["sectors"] if s["id"] not in used][:2]
    page.locator(f'[data-sector="{first}"]').click()
    expect(page.locator(".mark.picked use")).to_have_count(4)
    page.locator("#artefact1").get_by_label("Name").fill("Tide Clock")
    page.locator(f'[data-sector="{second}"]').click()
    expect(page.locator("#artefact2")).to_be_visible()
    organiser.looks("season-editor")
    page.get_by_role("button", name="Save the season").click()
    expect(page.locator("#season-3")).to_contain_text("Tide Clock")
    third = whole_storyline(club.situation)[2]
    assert first in third.reveal
    assert third.artefacts[1].sector == second

    club.organise("start")
    page.goto(f"{home}?sector={story[0].artefacts[0].sector}")
    expect(page.locator("#choice")).to_contain_text("Lantern")
    expect(page.locator("#season")).to_contain_text("The Falling Star")
    organiser.looks("season-open")
