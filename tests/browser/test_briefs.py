import re

from missions.catalogue import catalogue
from tests.factories import account


def test_every_brief_fits_a_phone_and_prints_on_one_or_two_pages(person):
    reader, pages = person(), {}
    for slug in catalogue():
        assert reader.page.goto(f"/missions/{slug}/").ok
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= 390, slug
        pdf = reader.page.pdf(prefer_css_page_size=True)
        pages[slug] = len(re.findall(rb"/Type\s*/Page\b", pdf))
    assert {slug: count for slug, count in pages.items() if count not in (1, 2)} == {}


def test_an_organiser_finds_a_mission_and_makes_it_their_own(person):
    organiser = person(account("a-rather-long-username", is_organiser=True))
    organiser.page.get_by_role("link", name="Missions", exact=True).click()
    organiser.sees("Your own missions")
    organiser.looks("catalogue")
    organiser.press("Air assault")
    organiser.press("Make a copy")
    organiser.fill("Name", "Night drop")
    organiser.page.get_by_label("City fight").check()
    organiser.fill("Objective 4", "Cut the power")
    organiser.page.locator("[name=points_3]").fill("3")
    organiser.looks("write-mission")
    organiser.press("Save the mission")
    organiser.sees("Cut the power", within=".brief")
    organiser.sees("sewers", within=".brief")
    organiser.looks("own-brief")
