import msgspec
import pytest

from campaigns.rules.storyline import Season
from campaigns.selectors import forecasts
from campaigns.selectors.seasons import storyline_warnings, whole_storyline
from campaigns.services import setup
from campaigns.services.specs import Holding, Position
from campaigns.services.storyline import set_season, set_storyline, use_example_storyline
from mapgraph.generators.hexes import hex_map
from rulekit.refusal import Refusal
from tests.factories import Club, case
from tests.routes.walk import addresses, answers, who_can_tell
from tests.visitors import html, visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_child_processes")]

VAULT = {"id": "vault-id", "name": "Sunken Vault", "site": "hive"}
ORB = {"name": "Orb", "sector": "10", "rule": "Re-roll one die.", "support": 25}


def write(club, *seasons):
    set_storyline(club.campaign, club.organiser, msgspec.convert(seasons, list[Season]))


def club_with_a_vault():
    chart = case("example-map")
    chart["sectors"].append(VAULT)
    chart["borders"].append(["3", "vault-id"])
    options = {"seasons": 3, "turns_per_season": 1}
    return Club(map=chart, options=options, start=False, visibility="public")


def is_for_writing_or_moving(path):
    """The editors, and the archive, which carries the seasons to come to another site."""
    return any(part in path for part in ("/seasons/", "/desk/map/", "/archive"))


def test_seasons_to_come_show_only_to_organisers():
    club = club_with_a_vault()
    write(club, {}, {"reveal": ["vault-id"]})
    club.organise("start")
    club.challenge()
    frost = {"title": "Frost", "story": "Cold.", "rule": "Slow.", "support_per_sector": 5}
    frost |= {"missions": ["hacking"], "sites": {"3": "hive"}, "artefacts": [ORB]}
    told = who_can_tell(
        club,
        lambda: write(club, {}, {**frost, "reveal": ["vault-id"]}),
        lambda: write(club, {}, {}, {"title": "Thaw", "reveal": ["vault-id"]}),
    )
    assert all(map(is_for_writing_or_moving, told.pop("organiser")))
    assert told == {}


def test_a_hidden_sector_is_on_no_route_until_its_season_opens():
    club = club_with_a_vault()
    write(club, {}, {"title": "Ebb", "reveal": ["vault-id"]})
    with pytest.raises(Refusal, match="unknown_sector"):
        setup.set_position(club.campaign, club.organiser, Position([Holding(1, ["vault-id"])]))
    paths = [p for p in addresses(club) if club.slug in p and not is_for_writing_or_moving(p)]
    for step in (lambda: None, lambda: club.organise("start")):
        step()
        for path, (status, _, body) in answers(visitor(club.organiser), paths).items():
            assert status < 500
            assert "vault-id" not in str(body) and "Sunken Vault" not in str(body), path
    assert "vault-id" not in club.situation.state.sites
    club.organise("close_phase")
    assert "A hidden sector joins the map: Sunken Vault." in forecasts.advancing(club.situation)
    club.organise("advance_season")
    assert club.situation.state.sites["vault-id"] == "hive"
    assert b"Sunken Vault" in visitor(None).get(f"/api/v1/campaigns/{club.slug}/map/").content


def test_a_sector_hidden_no_longer_gets_its_site_back():
    club = club_with_a_vault()
    before = club.situation.state
    write(club, {}, {"reveal": ["vault-id"]})
    set_season(club.campaign, club.organiser, 3, Season(reveal=("vault-id",)))
    assert [season.reveal for season in whole_storyline(club.situation)] == [(), (), ("vault-id",)]
    write(club)
    assert club.situation.state == before


@pytest.mark.parametrize(
    ("started", "seasons", "code"),
    [
        (False, [{}] * 4, "no_such_season"),
        (False, [{"reveal": ["1"]}], "first_season_reveals"),
        (False, [{}, {"reveal": ["3"]}], "hiding_held_sector"),
        (False, [{}, {"reveal": ["1"]}, {"reveal": ["1"]}], "revealed_twice"),
        (False, [{"sites": {"1": "hive"}}, {"reveal": ["1"]}], "placed_in_hiding"),
        (False, [{"sites": {"nowhere": "hive"}}], "unknown_sector"),
        (False, [{"missions": ["picnic"]}], "unknown_mission"),
        (True, [{"title": "Late"}], "season_opened"),
        (True, [{}, {"reveal": ["1"]}], "too_late_to_hide"),
    ],
)
def test_a_story_that_cannot_be_played_is_refused(started, seasons, code):
    club = Club(options={"seasons": 3}, start=started)
    with pytest.raises(Refusal, match=code):
        write(club, *seasons)
    assert club.campaign.story == []


def test_hiding_the_link_between_two_parts_of_a_small_map_is_warned_of():
    chart = {"sectors": [{"id": s} for s in "abc"], "borders": [["a", "b"], ["b", "c"]]}
    club = Club({"A": [], "B": []}, map=chart, start=False)
    write(club, {}, {"reveal": ["b"]})
    too_few, apart = storyline_warnings(club.situation)
    assert "Too few" in too_few
    assert "2 parts" in apart


@pytest.mark.parametrize("seasons", [1, 2, 3, 4, 6])
def test_the_example_fits_any_number_of_seasons(seasons):
    chart = msgspec.to_builtins(hex_map(4, seed=3))
    club = Club({"A": [], "B": []}, {"seasons": seasons}, start=False, map=chart, capacity=2)
    use_example_storyline(club.campaign, club.organiser)
    assert sum(bool(season.title) for season in whole_storyline(club.situation)) == min(seasons, 4)
    assert len(club.campaign.hidden) == (3 if seasons > 1 else 0)
    assert storyline_warnings(club.situation) == []


def test_an_open_season_and_its_artefacts_are_on_the_pages():
    club = Club(start=False)
    frost = {"title": "Frost", "story": "Cold.", "rule": "<Slow>", "support_per_sector": 37}
    write(club, {**frost, "artefacts": [ORB, {"name": "Crown", "sector": "1"}]})
    club.organise("start")
    club.challenge()
    expected = {
        "?sector=1": ["Frost", "Cold.", "Orb", "Crown", "Artefact"],
        "battles/1/": ["Frost", "Slow", "Re-roll one die."],
        "players/1/": ["Re-roll one die."],
        "rules/": ["+37"],
    }
    client = visitor(club.accounts["B"])
    for path, words in expected.items():
        page = html(client.get(f"/campaigns/{club.slug}/{path}"))
        assert [word for word in words if word not in page] == [], path
    assert b">Artefact<" in client.get(f"/campaigns/{club.slug}/map.svg").getvalue()


def rewind_to(club, version):
    return club.organise("rewind", to=version, reason="A mistake").state


@pytest.mark.parametrize("started", [False, True])
def test_a_rewind_to_before_the_story_was_written_keeps_its_land_hidden(started):
    club = club_with_a_vault()
    write(club, {}, {"reveal": ["vault-id"]})
    hidden = club.situation.state
    if started:
        club.organise("start")
    assert rewind_to(club, 1) == hidden
    club.organise("start")
    club.organise("close_phase")
    assert club.organise("advance_season").state.sites["vault-id"] == "hive"


def test_a_rewind_does_not_hide_for_good_what_the_story_no_longer_hides():
    club = club_with_a_vault()
    shown = club.situation.state
    write(club, {}, {"reveal": ["vault-id"]})
    version = club.campaign.version
    write(club)
    assert rewind_to(club, version) == shown


def test_a_rewind_leaves_in_view_the_land_of_the_position_that_it_restores():
    club = club_with_a_vault()
    setup.set_position(club.campaign, club.organiser, Position([]))
    write(club, {}, {"reveal": ["3", "vault-id"]})
    state = rewind_to(club, 1)
    assert (state.owners["3"], state.progress.hidden) == (1, ("vault-id",))
