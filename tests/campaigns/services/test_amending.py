"""Late rulings and corrections, through the services: a past battle must be fetched for them."""

import pytest

from campaigns.models import Campaign
from campaigns.rules import offers
from campaigns.rules.standings import points, standings
from tests.campaigns.rules.table import refused
from tests.campaigns.services.records import every_row, in_combat, journalled
from tests.factories import Club
from tests.rosters.armies import TROOPER, Series

pytestmark = pytest.mark.django_db


def won_by_a(**options):
    club = in_combat(Club(options={"points_per_battle": 1, "points_per_win": 1, **options}))
    club.play("A", "report", battle=1, result="attacker")
    club.play("B", "confirm", battle=1)
    return club


def correct(club, kind, **fields):
    return club.organise(kind, reason="A mistake", **fields).game


def position(game):
    return game.owners["10"], game.owners["13"], points(game, 1), points(game, 2)


def test_each_late_ruling_replaces_the_sector_and_points_of_the_last():
    club = won_by_a()
    for ruling, expected in [
        ({"result": "void"}, (1, 2, 5, 5)),
        ({"result": "defender"}, (2, 2, 5, 8)),
        ({"result": "attacker", "forfeit": True}, (1, 1, 7, 4)),
        ({"result": "attacker"}, (1, 1, 8, 5)),
        ({"result": "attacker"}, (1, 1, 8, 5)),
        ({"result": "draw"}, (1, 2, 6, 6)),
    ]:
        assert position(correct(club, "rule", battle=1, **ruling)) == expected


@pytest.mark.parametrize(("choice", "owner"), [("keep", 3), ("transfer", 2)])
def test_the_organiser_chooses_when_the_sector_has_changed_hands_since(choice, owner):
    club = won_by_a()
    correct(club, "reassign", sector="13", to=3)
    before = every_row()
    with refused("sector_conflict"):
        correct(club, "rule", battle=1, result="void")
    assert every_row() == before
    game = correct(club, "rule", battle=1, result="void", if_changed_hands=choice)
    assert (game.owners["13"], game.seats[1].won) == (owner, 0)


def test_a_dispute_left_open_changes_nothing_until_it_is_ruled_on():
    club = in_combat(Club())
    club.play("A", "report", battle=1, result="attacker")
    club.play("B", "dispute", battle=1, reason="I won")
    game = club.organise("close_phase").game
    assert (position(game), [row.disputed for row in standings(game)]) == ((1, 2, 5, 5), [1, 1, 0])
    game = correct(club, "rule", battle=1, result="attacker")
    assert (position(game), [row.disputed for row in standings(game)]) == ((1, 1, 6, 4), [0, 0, 0])


def test_a_correction_after_the_finish_can_change_the_winner():
    club = won_by_a(seasons=1, turns_per_season=1)
    assert correct(club, "rule", battle=1, result="defender").progress.winners == (2,)
    assert correct(club, "award", to=3, points=4).progress.winners == (3,)


@pytest.mark.parametrize("ruling", [{"result": "void"}, {"result": "defender", "forfeit": True}])
def test_a_lost_model_returns_whole_when_its_battle_no_longer_counts(ruling):
    series = Series()
    whole = series.roster("A")
    series.fight(a={TROOPER: "dead"})
    series.prepare("A", "upkeep")
    series.prepare("A", "abandon", model=TROOPER)
    assert TROOPER not in series.roster("A").surviving()
    correct(series, "rule", battle=1, **ruling)
    roster = series.roster("A")
    assert (roster.available(), roster.models) == (whole.available(), whole.models)


def test_a_sector_a_site_and_points_can_be_corrected_with_a_public_reason():
    club = Club()
    assert "13" not in correct(club, "reassign", sector="13").owners
    assert correct(club, "set_site", sector="10", site="hive").sites == {"10": "hive"}
    assert correct(club, "set_site", sector="10").sites == {}
    assert points(correct(club, "award", to=1, points=-2), 1) == 3
    assert [event["reason"] for event in journalled(club, "corrected")] == ["A mistake"] * 4


@pytest.mark.parametrize("between", [["10", "13"], ["13", "10"], ["10", "8"], ["24", "3"]])
def test_a_border_can_be_flipped_and_flipped_back(between):
    club = Club()

    def exists():
        return between[0] in club.situation.game.board.neighbours(between[1])

    drawn = exists()
    for wanted in (not drawn, drawn):
        correct(club, "set_border", between=between, exists=wanted)
        assert exists() == wanted


def test_a_changed_option_leaves_the_support_of_a_declared_battle_alone():
    club = in_combat(Club())
    correct(club, "set_options", options={"draw_order": "listed", "support_per_sector": 10})
    game = club.situation.game
    assert (game.options.support_per_sector, game.battles[1].support.attacker.total) == (10, 100)


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("reassign", {"sector": "10", "to": 1}, "nothing_to_correct"),
        ("reassign", {"sector": "10", "to": 9}, "unknown_player"),
        ("set_site", {"sector": "99"}, "unknown_sector"),
        ("set_border", {"between": ["3", "3"], "exists": True}, "sector_repeated"),
        ("award", {"to": 1, "points": 0}, "nothing_to_correct"),
        ("set_options", {"options": {"turns_per_season": 2}}, "option_fixed"),
        ("rule", {"battle": 7, "result": "void"}, "unknown_battle"),
        ("rewind", {"to": 99}, "no_such_version"),
    ],
)
def test_a_bad_correction_is_refused_and_only_an_organiser_may_try(kind, fields, code):
    club = Club()
    with refused("organisers_only"):
        club.play("A", kind, reason="Mine", **fields)
    with refused(code):
        correct(club, kind, **fields)


def test_a_hidden_sector_is_out_of_play_until_its_season_and_again_after_a_rewind():
    club = Club(options={"turns_per_season": 1}, start=False)
    story = [{}, {"reveal": ["6"], "artefacts": [{"name": "Crown", "sector": "6"}]}]
    Campaign.objects.update(story=story, hidden=["6"])
    first = club.organise("start")
    with refused("unknown_sector"):
        club.play("A", "annex", sector="6")
    club.organise("close_phase")
    assert "6" in offers.targets(club.organise("advance_season").game, 1).annex
    assert club.play("A", "annex", sector="6").state.progress.artefacts[0].carrier == 1
    game = correct(club, "rewind", to=first.campaign.version)
    assert ("6" in game.board, game.progress.artefacts) == (False, ())


def test_sectors_that_the_first_season_reveals_count_for_the_deployment():
    club = Club({name: [] for name in "ABCD"}, start=False)
    hidden = list(map(str, range(1, 9)))
    Campaign.objects.update(story=[{"reveal": hidden}], hidden=hidden)
    assert club.organise("start").campaign.phase == "deployment"
