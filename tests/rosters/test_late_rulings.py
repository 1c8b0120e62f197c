"""What a ruling on a past battle does to the lists and to the strategic phase in hand."""

from collections import Counter
from random import Random

import msgspec
import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.rules import bots, offers, scores
from campaigns.rules.state import Battle
from campaigns.selectors.series import run_of_battles
from campaigns.selectors.situation import from_row, read
from campaigns.services.play import make_move
from tests.campaigns.features.archives.rich import moved
from tests.campaigns.rules.table import refused
from tests.factories import Club, account
from tests.rosters.armies import COMMANDER, EVERYONE, TROOPER, AttritionClub, Series

pytestmark = pytest.mark.django_db


def rule(club, result, battle=1, **fields):
    return club.organise("rule", battle=battle, result=result, reason="Seen", **fields).game


@pytest.mark.parametrize("forfeit", [False, True])
def test_a_battle_ruled_played_again_gets_back_its_casualties_and_their_rolls(forfeit):
    series = Series()
    series.fight(a={TROOPER: "dead"}, b={COMMANDER: "unconscious"})
    series.prepare("A", "upkeep")
    series.prepare("A", "abandon", model=TROOPER)
    before = series.roster("A"), series.roster("B")
    for _ in range(2):
        rule(series, "defender" if forfeit else "void", forfeit=forfeit)
    assert series.roster("A").available() == series.roster("B").available() == EVERYONE
    rule(series, "attacker")
    assert (series.roster("A"), series.roster("B")) == before


def test_a_battle_voided_in_its_own_turn_gets_back_its_casualties_and_action_points():
    played, voided = Series(), Series()
    played.fight(a={TROOPER: "dead"})
    voided.fight(a={TROOPER: "dead"}, confirm=False)
    rule(voided, "void")
    assert (voided.roster("A").casualties(), voided.step("A")) == ([], "army")
    rule(voided, "attacker")
    assert voided.phase.camps == played.phase.camps


def test_a_restored_casualty_reopens_an_army_that_counted_on_it():
    series = Series()
    series.fight(a={TROOPER: "dead"})
    rule(series, "void")
    series.pick("A")
    rule(series, "attacker")
    series.reach_armies()
    assert (series.step("A"), len(series.camp("A").preparation.rolls)) == ("army", 1)


def test_an_unreported_battle_ruled_played_can_be_given_casualties():
    series = Series()
    series.organise("close_phase")
    rule(series, "defender")
    assert series.camp("B").points_left == series.camp("A").points_left + 3 > 3
    series.play("A", "enter_losses", battle=1, losses={"fates": {TROOPER: "dead"}})
    assert series.roster("A").casualties() == [TROOPER]


def test_an_older_battle_ruled_played_changes_nothing_that_was_played_since():
    series = Series()
    series.fight(a={TROOPER: "dead"})
    rule(series, "void")
    series.fight()
    rule(series, "void", battle=2)
    rule(series, "attacker", battle=2)
    debrief = series.roster("A").debrief
    rule(series, "attacker")
    roster = series.roster("A")
    assert (roster.fates(1)[TROOPER], roster.available()) == ("dead", EVERYONE)
    assert roster.debrief == debrief


def test_a_ruling_on_last_seasons_battle_leaves_the_new_list_alone():
    club = AttritionClub({"seasons": 2, "turns_per_season": 1, "army_points": 400})
    club.challenge()
    for _ in range(2):
        club.organise("close_phase")
    club.freeze("A")
    before = club.roster("A")
    rule(club, "attacker")
    assert club.roster("A") == before


def victory_points(game):
    return game.seats[1].victory_points, game.seats[2].victory_points


def test_a_rulings_victory_points_stand_whenever_its_result_does():
    series = Series()
    series.fight(points=(7, 3))
    for result, fields, expected in [
        ("attacker", {"score": {"victory_points": (6, 4)}}, (6, 4)),
        ("attacker", {}, (6, 4)),
        ("defender", {"score": {"victory_points": (2, 8), "stolen": (0, 1)}}, (1, 8)),
        ("void", {"score": {"victory_points": (9, 9)}}, (0, 0)),
        ("defender", {}, (1, 8)),
        ("draw", {}, (0, 0)),
        ("attacker", {}, (7, 3)),
    ]:
        assert victory_points(rule(series, result, **fields)) == expected


def test_a_ruling_scores_a_battle_that_nobody_reported_and_the_score_is_archived():
    series = Series()
    game = rule(series, "defender", score={"victory_points": (1, 5)})
    assert victory_points(game) == (1, 5)
    series.organiser = account(is_organiser=True)
    assert run_of_battles(read(moved(series)))[0].victory_points == (1, 5)


def test_new_victory_points_can_decide_a_finished_series():
    series = Series()
    series.fight(result="draw", points=(5, 5))
    assert series.organise("finish").campaign.winners == [1, 2]
    assert rule(series, "draw", score={"victory_points": (5, 6)}).progress.winners == (2,)


def test_baggage_that_gives_action_points_follows_the_ruling():
    series = Series(baggage="action_points")
    series.fight()
    rule(series, "defender", score={"stolen": (0, 2), "kept": (0, 1)})
    assert [series.roster(name).debrief.baggage for name in "AB"] == [-2, 1]
    rule(series, "draw")
    assert [series.roster(name).debrief.baggage for name in "AB"] == [0, 0]


def test_a_score_that_the_battle_cannot_have_is_refused():
    with refused("too_many_packs"):
        rule(Series(), "attacker", score={"stolen": (3, 0)})
    club = Club()
    club.challenge()
    with refused("no_attrition"):
        rule(club, "attacker", score={"victory_points": (1, 0)})


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_rulings_leaves_a_side_stuck_or_miscounts_its_victory_points(seed):
    rng = Random(seed)
    club = AttritionClub() if seed % 2 else Series()
    Campaign.objects.update(seed=str(seed))
    club.campaign.players.update(account=None)
    for _ in range(60):
        game = club.game
        if game.progress.battles_declared and rng.random() < 0.3:
            result = rng.choice(["void", "void", "attacker", "defender", "draw"])
            score = rng.choice([None, {"victory_points": (rng.randrange(9), rng.randrange(9))}])
            battle = max(game.progress.battles_declared - rng.choice([0, 1, 1, 1, 2]), 1)
            rule(club, result, battle, score=score, if_changed_hands="keep")
        elif game.progress.phase in ("conquest", "combat"):
            owed = bots.choose(game, rng.choice(sorted(offers.duties(game))), rng)
            make_move(club.campaign, club.organiser, owed)
    game, counted = club.game, Counter()
    for battle in (from_row(row, Battle) for row in club.campaign.challenges.all()):
        if battle.result and battle not in game.engagements().values():
            counted.update(
                dict(zip(battle.sides, scores.victory_points(game, battle), strict=True))
            )
    assert Counter({n: seat.victory_points for n, seat in game.seats.items()}) == counted


@pytest.mark.parametrize("imported", [False, True])
@pytest.mark.parametrize(
    ("was", "becomes", "points", "actions"),
    [
        ("victory_points", "action_points", (5, 4), [0, 0]),
        ("action_points", "victory_points", (7, 3), [-2, 1]),
    ],
)
def test_baggage_counts_for_what_it_did_when_its_turn_ended(
    was, becomes, points, actions, imported, client
):
    series = Series(baggage=was)
    score = {"victory_points": (7, 3), "stolen": (0, 2), "kept": (0, 1)}
    rule(series, "attacker", score=score)
    options = {**msgspec.to_builtins(series.game.options), "baggage": becomes}
    series.organise("set_options", options=options, reason="Agreed")
    if imported:
        series.organiser = account(is_organiser=True)
        series.pk = moved(series).pk
    assert victory_points(rule(series, "void")) == (0, 0)
    assert victory_points(rule(series, "attacker")) == points
    assert [series.roster(name).debrief.baggage for name in "AB"] == actions
    client.force_login(series.organiser)
    sheet = client.get(reverse("battle", args=[series.campaign.slug, 1])).text
    assert ("costs an action point" in sheet) == (was == "action_points")
    assert ("costs a victory point" in sheet) == (was == "victory_points")
