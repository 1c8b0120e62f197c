"""What must be read before a press is not hidden by anything."""

import pytest
from playwright.sync_api import expect

from tests.campaigns.views.test_position import lobby
from tests.factories import Club
from tests.rosters.armies import Series

IN_SIGHT = """all => all.map(one => {
  const box = one.getBoundingClientRect();
  const at = y => document.elementFromPoint(box.left + 4, y);
  return one.contains(at(box.top + 2)) && one.contains(at(box.bottom - 2));
})"""
# What a browser's own bars leave of a phone's screen.
SHORT = {"width": 390, "height": 664}


@pytest.mark.parametrize("target", ["13", "8", "12"])
def test_a_challenge_shows_its_stakes_and_its_button_together(person, target):
    club = Club()
    player = person(club.accounts["A"])
    player.page.set_viewport_size(SHORT)
    player.page.goto(f"/campaigns/{club.slug}/")
    player.tap(target)
    player.sees(f"A win for A takes {target}.", "#stakes")
    read_first = player.page.locator("#stakes, #choice .total, #commit button")
    assert read_first.evaluate_all(IN_SIGHT) == [True] * 4
    player.looks("challenge")


def test_the_list_editor_shows_every_fault(person):
    series = Series(frozen=False)
    giants = [{"name": "Giant", "points": 300, "swc": 9, "availability": 1}] * 2
    ogres = [{**giant, "name": "Ogre"} for giant in giants]
    series.play("A", "write_list", models=giants + ogres)
    player = person(series.accounts["A"])
    player.page.set_viewport_size(SHORT)
    player.page.goto(f"/campaigns/{series.slug}/list/")
    player.page.get_by_label("Points").nth(1).focus()
    shown = player.page.locator("#list-check .problem:visible, #list-check dd")
    assert shown.evaluate_all(IN_SIGHT) == [True] * 8
    player.looks("list-faults")


def test_tapping_the_map_writes_a_sectors_name_into_a_paper_position(person):
    club = lobby(Reds=["s1"])
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/position/")
    field = organiser.page.locator("[name=sectors_1]")
    organiser.tap("s2")
    expect(field).to_have_value("Old Ford, Mill (s2)")
    organiser.tap("s1")
    expect(field).to_have_value("Mill (s2)")
    organiser.press("Save the position")
    organiser.sees("The starting position is saved.")
    assert club.situation.state.owners == {"s2": 1}
