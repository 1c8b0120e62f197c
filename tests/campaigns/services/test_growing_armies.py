import pytest
from msgspec.structs import replace

from campaigns.rules import attrition
from campaigns.rules.storyline import Season
from campaigns.selectors.battles import sheet
from campaigns.selectors.situation import read
from campaigns.services.storyline import set_season, set_storyline
from tests.campaigns.api.callers import within
from tests.campaigns.features.archives.rich import moved
from tests.campaigns.rules.table import refused
from tests.factories import Club
from tests.rosters.armies import AttritionClub
from tests.routes.walk import answers
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

SHORT = {"army_points": 500, "turns_per_season": 1}


def growing():
    club = Club(options=SHORT)
    set_storyline(
        club.campaign, club.organiser, [Season(), Season(army_points=750), Season("Three")]
    )
    return club


def end_season(club):
    while club.campaign.phase != "season_break":
        club.organise("close_phase")


def next_season(club):
    end_season(club)
    club.organise("advance_season")


def size_of(situation, battle):
    return sheet(situation, battle).armies[0].army_points


def page(club, path=""):
    return words(visitor(club.accounts["B"]).get(f"/campaigns/{club.slug}/{path}"))


def test_a_season_sets_the_size_from_its_opening_on_and_old_sheets_keep_theirs():
    club = growing()
    club.challenge()
    next_season(club)
    assert "Army points: 750" in page(club)
    assert "the size of an army in points is 750" in page(club, "journal/")
    next_season(club)
    club.challenge()
    assert "Army points 750" in page(club, "rules/")
    assert "Army 500" in page(club, "battles/1/")
    assert "Army 750" in page(club, "battles/2/")
    assert within(club, "B").read()["army_points"] == 750
    imported = read(moved(club))
    assert (size_of(imported, 1), size_of(imported, 2)) == (500, 750)


def test_the_size_is_secret_until_the_season_opens():
    club = growing()
    end_season(club)
    home, client = f"/campaigns/{club.slug}/", visitor(club.accounts["B"])
    paths = [home, f"{home}rules/", f"/api/v1{home}"]
    client.get(home)
    before = answers(client, paths)
    set_season(club.campaign, club.organiser, 2, Season(army_points=900))
    assert answers(client, paths) == before


def test_a_rewind_brings_back_the_earlier_size():
    club = growing()
    version = club.campaign.version
    next_season(club)
    club.organise("rewind", to=version, reason="Too soon")
    assert club.situation.game.options.army_points == 500


def test_a_battle_carried_into_the_next_season_keeps_its_size():
    club = growing()
    club.challenge()
    club.play("C", "pass")
    for name in "AB":
        club.play(name, "carry_over", battle=1)
    next_season(club)
    assert club.situation.state.battles[1].turn == 2
    assert size_of(club.situation, 1) == 500


def test_a_correction_that_could_change_nothing_is_refused_with_the_cause():
    club = growing()
    next_season(club)
    options = {**club.campaign.options, "army_points": 600}
    with refused("size_set_by_season"):
        club.organise("set_options", options=options, reason="Bigger")


def test_the_season_editor_saves_a_size_and_refuses_none_at_all():
    club = growing()
    client, path = visitor(club.organiser), f"/campaigns/{club.slug}/desk/seasons/3/"
    assert 'placeholder="750"' in client.get(path).content.decode()
    assert client.post(path, {"army_points": 0}).status_code == 200
    assert client.post(path, {"army_points": 1000}).status_code == 302
    assert club.situation.game.season_written(3).army_points == 1000


def test_a_list_written_in_the_break_is_sized_for_the_season_to_come():
    club = AttritionClub({"turns_per_season": 2})
    second = Season(army_points=400)
    set_season(club.campaign, club.organiser, 2, second)
    lists = within(club, "A")
    assert lists.read("players/1/list/")["allowance"]["points"] == 450
    end_season(club)
    assert attrition.allowance(club.game).points == 600
    assert lists.read("players/1/list/?season=1")["allowance"]["points"] == 450
    club.freeze("A")
    with refused("lists_already_frozen"):
        set_season(club.campaign, club.organiser, 2, replace(second, army_points=100))
