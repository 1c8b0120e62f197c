"""The list editor, the map editor, marking a picture and seasons, used badly."""

import msgspec
import pytest
from django.contrib.sessions.models import Session
from PIL import Image
from playwright.sync_api import expect

from atlas import services
from atlas.models import LibraryMap
from atlas.opened_maps import open_document
from campaigns.rules.storyline import Artefact, Season
from campaigns.selectors.seasons import whole_storyline
from campaigns.services.storyline import set_season
from mapgraph.generators.continent import continent_map
from tests.browser.test_map_library import tap
from tests.browser.test_outbox import all_sent, cut_posts
from tests.browser.test_picture_map import sketching, tap_picture
from tests.factories import Club, account
from tests.mapgraph.sketch.paintings import encoded
from tests.rosters.armies import Series

PASTE = "Rows from a spreadsheet"


class Writer:
    def __init__(self, person, series):
        self.series, self.at = series, person(series.accounts["A"])
        self.page = self.at.page
        self.page.goto(f"/campaigns/{series.slug}/list/")

    def cell(self, row, label):
        return self.page.locator(".profile").nth(row).get_by_label(label, exact=True)

    def has_saved(self, **points):
        expect(self.page.locator("#draft-saved")).to_be_visible()
        assert self.stored() == points

    def stored(self):
        models = self.series.roster("A").models
        assert len({model.name for model in models}) == len(models)
        return {model.name: model.points for model in models}


@pytest.fixture
def ann(person):
    ann = Writer(person, Series(frozen=False))
    ann.at.fill(PASTE, "Name\tPoints\nGuard\t20\nWalker\t80")
    ann.at.press("Add to the list")
    ann.has_saved(Guard=20, Walker=80)
    return ann


def test_a_list_outlives_a_reload_after_a_paste_and_back(ann):
    ann.cell(2, "Name").fill("Scout")
    ann.cell(2, "Points").fill("15")
    ann.has_saved(Guard=20, Walker=80, Scout=15)
    ann.page.reload()
    expect(ann.page.get_by_label(PASTE)).to_have_value("")
    ann.cell(3, "Name").fill("Medic")
    ann.cell(3, "Points").fill("12")
    ann.page.goto("/")
    ann.page.go_back()
    ann.has_saved(Guard=20, Walker=80, Scout=15, Medic=12)
    ann.cell(0, "Points").fill("21")
    ann.has_saved(Guard=21, Walker=80, Scout=15, Medic=12)


def test_lists_from_two_tabs_are_merged(ann, person):
    other = Writer(person, ann.series)
    other.cell(0, "Points").fill("25")
    other.cell(2, "Name").fill("Scout")
    other.cell(2, "Points").fill("15")
    other.has_saved(Guard=25, Walker=80, Scout=15)
    ann.cell(1, "Points").fill("85")
    ann.has_saved(Guard=25, Walker=85, Scout=15)
    ann.at.sees("also changed elsewhere")
    expect(ann.cell(0, "Points")).to_have_value("25")
    ann.at.looks("list-merged")
    ann.at.press("Remove Scout")
    ann.has_saved(Guard=25, Walker=85)
    assert ann.at.questions == ["Remove this row?"]


def test_a_list_typed_offline_says_so_and_outlives_a_reload(ann):
    cut_posts(ann.at)
    ann.cell(2, "Name").fill("Scout")
    ann.cell(2, "Points").fill("15")
    ann.at.sees("Waiting to be sent: 1", "#unsent")
    expect(ann.page.locator("#draft-saved")).to_be_hidden()
    ann.page.reload()
    expect(ann.cell(2, "Name")).to_have_value("Scout")
    ann.at.looks("list-waiting")
    ann.page.unroute("**/*")
    ann.has_saved(Guard=20, Walker=80, Scout=15)


def test_a_mistyped_cell_does_not_delete_its_row(ann):
    ann.cell(1, "Points").fill("8o")
    ann.at.sees("1 row has a mistake", "#list-check")
    assert ann.stored() == {"Guard": 20, "Walker": 80}
    ann.page.reload()
    ann.at.sees("1 row has a mistake", "#list-check")
    expect(ann.cell(1, "Points")).to_have_value("8o")
    ann.cell(1, "Points").fill("81")
    ann.has_saved(Guard=20, Walker=81)


def test_a_chosen_file_outlives_a_change_to_a_cell(ann):
    file = {"name": "more.csv", "mimeType": "text/csv", "buffer": b"Name,Points\nScout,15"}
    ann.page.set_input_files("#file", file)
    ann.cell(0, "Points").fill("21")
    ann.has_saved(Guard=21, Walker=80)
    ann.at.press("Add to the list")
    ann.has_saved(Guard=21, Walker=80, Scout=15)
    expect(ann.page.locator("#file")).to_have_value("")


def name_of_first(kept):
    return LibraryMap.objects.get(pk=kept.pk).native().sectors[0].name


def test_a_sectors_name_outlives_a_reload_rename_duplicate_and_no_signal(person):
    owner = account(is_organiser=True)
    kept, organiser = services.add(owner, continent_map(2, seed=1), "Isle"), person(owner, 1440)
    page = organiser.page
    page.goto(f"/maps/{kept.pk}/?sector=1")
    name = page.locator("[data-save]").get_by_label("Name")
    name.fill("Ford")
    page.reload()
    expect(name).to_have_value("Ford")
    organiser.looks("editor-draft")
    page.locator("#rename [name=name]").fill("Isle of Man")
    organiser.press("Rename")
    organiser.sees("Isle of Man", "h1")
    assert name_of_first(kept) == "Ford"

    tap(organiser, "1")
    name.fill("Bridge")
    cut_posts(organiser)
    organiser.press("Duplicate")
    organiser.sees("Waiting to be sent: 2", "#unsent")
    page.unroute("**/*")
    organiser.sees("This is the copy.")
    assert [name_of_first(one) for one in LibraryMap.objects.all()] == ["Bridge", "Bridge"]
    page.goto(f"/maps/{kept.pk}/?sector=1")
    expect(page.locator(".draft")).to_have_count(0)


def marks():
    return len(LibraryMap.objects.get().sketch["seeds"])


@pytest.fixture
def marker(person):
    marker = sketching(person, encoded(Image.new("RGB", (900, 600), "tan")))
    tap_picture(marker, (100, 100))
    return marker


def test_marks_from_an_older_tab_are_not_written_over_newer_ones(marker, person):
    other = person(LibraryMap.objects.get().owner, width=1440)
    other.page.goto(marker.page.url)
    tap_picture(other, (400, 100), (700, 100))
    tap_picture(marker, (100, 400))
    expect(marker.page.locator("#overtaken")).to_be_visible()
    assert marks() == 3
    marker.looks("sketch-overtaken")
    marker.press("Save these over them")
    expect(marker.page.locator("#overtaken")).to_be_hidden()
    assert marks() == 2
    tap_picture(other, (700, 400))
    other.press("Use the other marks instead")
    other.sees("Use these sectors (2)")


def test_marks_outlive_an_ended_session_and_start_again_asks(marker):
    address = marker.page.url
    Session.objects.all().delete()
    tap_picture(marker, (400, 100), (700, 100))
    marker.sees("Waiting to be sent: 1", "#unsent")
    expect(marker.page.locator("#shut-out")).to_be_visible()
    marker.log_in(LibraryMap.objects.get().owner)
    marker.page.goto(address)
    marker.sees("Use these sectors (3)")
    marker.agrees = False
    marker.press("Start again")
    assert (marker.questions, marks()) == (["Remove all these marks?"], 3)


def storyteller(person):
    chart = msgspec.to_builtins(continent_map(3, seed=7))
    club = Club({"A": [], "B": []}, start=False, map=chart, capacity=2)
    return club, person(club.organiser, width=1440), f"/campaigns/{club.slug}/desk/"


def test_written_seasons_outlive_the_example_and_a_lower_number_of_seasons(person):
    club, organiser, home = storyteller(person)
    organiser.page.goto(f"{home}seasons/")
    set_season(club.campaign, club.organiser, 4, Season(title="Thaw", story="The ice breaks."))
    organiser.press("Use the example story")
    organiser.sees("nothing was replaced", ".messages")
    organiser.agrees = False
    organiser.press("Use the example story")
    assert len(organiser.questions) == 1

    def set_seasons(count):
        type(club.campaign).objects.update(options={**club.campaign.options, "seasons": count})

    set_seasons(2)
    organiser.page.goto(f"{home}seasons/1/")
    organiser.fill("Title", "Frost")
    organiser.press("Save the season")
    organiser.sees("later seasons is kept", "#spare")
    set_seasons(4)
    organiser.page.reload()
    organiser.sees("The ice breaks.", "#season-4")


def test_a_season_outlives_a_reload_and_is_merged_with_a_newer_one(person):
    club, organiser, home = storyteller(person)
    page = organiser.page
    page.goto(f"{home}seasons/2/")
    for row, name in enumerate(("Lantern", "Clock")):
        page.locator(f"#artefact{row}").get_by_label("Name").fill(name)
        page.locator(f"#artefact{row} select").select_option(str(row + 1))
    page.reload()
    expect(page.locator("#artefact1").get_by_label("Name")).to_have_value("Clock")
    newer = Season(title="Thaw", artefacts=(Artefact(name="Bell", sector="3"),))
    set_season(club.campaign, club.organiser, 2, newer)
    organiser.press("Save the season")
    organiser.sees("Bell", "#clashes")
    organiser.looks("season-clash")
    organiser.press("Save the season")
    saved = whole_storyline(club.situation)[1]
    assert (saved.title, [a.name for a in saved.artefacts]) == ("Thaw", ["Lantern", "Clock"])


def test_a_list_typed_offline_is_sent_from_whatever_page_is_open_by_then(ann):
    cut_posts(ann.at)
    ann.cell(2, "Name").fill("Scout")
    ann.cell(2, "Points").fill("1")
    ann.at.sees("Waiting to be sent: 1", "#unsent")
    ann.cell(2, "Points").fill("15")
    ann.page.goto("/")
    ann.at.sees("Waiting to be sent: 1", "#unsent")
    ann.page.unroute("**/*")
    all_sent(ann.at)
    assert ann.stored() == {"Guard": 20, "Walker": 80, "Scout": 15}


def test_a_list_that_waited_and_was_frozen_meanwhile_says_so(ann):
    cut_posts(ann.at)
    ann.cell(0, "Points").fill("21")
    ann.page.goto("/")
    ann.series.freeze("A")
    ann.page.unroute("**/*")
    ann.at.sees("The list was frozen meanwhile", "#refused")


def test_taps_in_the_map_editor_outlive_a_reload_and_each_builds_on_the_last(person):
    owner = account(is_organiser=True)
    kept, organiser = services.add(owner, continent_map(2, seed=1), "Isle"), person(owner, 1440)
    board = open_document(kept.document).board
    far = [sector for sector in board.names if sector not in {"1", *board.neighbours("1")}][:2]
    organiser.page.goto(f"/maps/{kept.pk}/?sector=1&tool=borders")
    cut_posts(organiser)
    for sector in far:
        tap(organiser, sector)
    organiser.sees("Waiting to be sent: 2", "#unsent")
    organiser.page.reload()
    organiser.page.locator("#unsent summary").click()
    organiser.looks("editor-waiting")
    organiser.page.unroute("**/*")
    expect(organiser.page.locator("#remove-border button")).to_have_count(
        len(board.neighbours("1")) + 2
    )
    kept.refresh_from_db()
    assert set(far) <= set(open_document(kept.document).board.neighbours("1"))


def test_marks_made_offline_are_sent_from_another_page(marker):
    cut_posts(marker)
    tap_picture(marker, (400, 100), (700, 100), (700, 400))
    marker.page.goto("/maps/")
    marker.page.unroute("**/*")
    all_sent(marker)
    assert marks() == 4
