import re
import sys
from pathlib import Path
from types import ModuleType
from xml.etree import ElementTree

import msgspec
import pytest
from django.http import Http404

from missions import diagrams, wording
from missions.catalogue import catalogue, special_rules, tracker_for, translatable_texts
from missions.rules.mission import Mission
from missions.selectors.catalogue import find_mission, find_missions
from missions.services import own
from missions.templatetags.briefs import brief_text
from missions.writing import SECTIONS, Draft
from rulekit.dice import Dice
from tests.campaigns.api.callers import Caller
from tests.factories import account
from tests.visitors import visitor, words
from web.words import word

DICE = Dice("seed")
every_mission = pytest.mark.parametrize("mission", catalogue().values(), ids=list(catalogue()))


def any_value(field):
    if field.default is not None or field.kind in ("tick", "die"):
        return None
    return field.choices[0][0] if field.choices else min(field.most, max(field.least, 20))


@every_mission
def test_every_data_file_has_a_working_tracker(mission):
    tracker = tracker_for(mission)
    state, _ = tracker.open({field.name: any_value(field) for field in tracker.options}, DICE)
    stored = msgspec.json.decode(msgspec.json.encode(state), type=tracker.state_type)
    board = tracker.board(stored, "a")
    offered = {button.action for panel in board.panels for button in panel.buttons}
    assert word(board.headline)
    assert offered
    assert offered <= set(tracker.actions())
    assert tracker.verdict(stored) is None
    assert set(mission.special_rules) <= set(special_rules())


def test_every_diagram_is_well_formed_and_shows_all_its_labels():
    for diagram in filter(None, (mission.diagram for mission in catalogue().values())):
        text = " ".join(ElementTree.fromstring(diagrams.draw(diagram)).itertext())
        assert all(mark.label.replace("-", "- ").split(" ")[0] in text for mark in diagram.marks)


@pytest.mark.parametrize("slug", ["pitched-battle", "air-assault", "hacking", "wasps-nests"])
def test_a_campaign_mission_is_complete_and_marked_as_ours(slug):
    mission = catalogue()[slug]
    assert [section.title for section in mission.sections] == list(SECTIONS.values())
    assert all((mission.diagram, mission.objectives, mission.turns))
    assert "written for Salient" in mission.credit


def test_every_text_that_is_translated_is_listed_for_translators(monkeypatch):
    asked = set()
    monkeypatch.setattr(wording, "gettext", asked.add)
    wording.worded_rules()
    for mission in catalogue().values():
        wording.worded(mission)
    assert asked == set(translatable_texts())


def test_an_organisers_text_is_never_translated(monkeypatch):
    monkeypatch.setattr(wording, "gettext", str.upper)
    shown = wording.worded(Draft("Hacking", armies="Armies").mission("own", None))
    assert (shown.name, shown.sections[0].title, shown.sections[0].text) == (
        "Hacking",
        "ARMIES",
        "Armies",
    )


def test_a_house_ruling_is_marked_in_text_but_not_inside_a_link_address():
    html = brief_text("(H) See [this](/page(H)).")
    assert html.startswith('<p><abbr class="house"')
    assert 'href="/page(H)"' in html


@pytest.mark.django_db
def test_missions_are_found_in_one_query(django_assert_num_queries):
    slug = own.write(account(), Draft("Mine")).slug
    with django_assert_num_queries(1):
        assert list(find_missions([slug, "nothing", "hacking"])) == [slug, "hacking"]
    with django_assert_num_queries(0):
        assert find_mission("hacking").name == "Hacking"
    with pytest.raises(Http404):
        find_mission("no\0thing")


@pytest.mark.django_db
def test_the_catalogue_is_filtered_by_game():
    assert "Pitched battle" in words(visitor().get("/missions/?game=campaign"))
    assert "Pitched battle" not in words(visitor().get("/missions/?game=dystopian-wars"))


@pytest.mark.django_db
def test_the_api_lists_the_catalogue_and_gives_each_brief():
    listed = Caller().read("missions/")
    assert {"slug": "hacking", "name": "Hacking", "game": "campaign"} in listed
    assert [one["slug"] for one in listed] == list(catalogue())
    assert Caller().read("missions/hacking/")["turns"] == 5


def test_the_example_in_the_docs_plays_to_its_end(monkeypatch):
    page = (Path(__file__).parents[2] / "docs/missions.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(toml|python)\n(.*?)```", page, re.DOTALL))
    module = ModuleType("missions.rules.three_flags")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(blocks["python"], vars(module))
    mission = msgspec.convert({**msgspec.toml.decode(blocks["toml"]), "slug": "x"}, Mission)
    tracker = tracker_for(mission)
    state, _ = tracker.open({}, DICE)
    for die in (4, 1, 5, 6):
        state, _ = tracker.play(state, "hoist", "b", {"die": die}, DICE)
    assert tracker.verdict(state).winner == "b"
    assert tracker.board(state, None).panels[1].figures[0].value == 3
    assert "Flagpole" in diagrams.draw(mission.diagram)
