"""Attrition through the services, so that everything passes through the database."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.rules import bots, engine, moves, offers
from campaigns.services.play import make_move
from rulekit.refusal import Refusal
from tests.campaigns.rules.random_play import random_move, random_wait
from tests.campaigns.rules.table import TIMED, Table, board_of, refused
from tests.rosters.armies import TROOPER, AttritionClub, Series

pytestmark = pytest.mark.django_db


def test_a_roll_is_made_once_whatever_is_resent():
    series = Series()
    series.fight(a={TROOPER: "dead"})
    series.prepare("A", "upkeep")
    roll = moves.Recover(2, TROOPER, spent=2)
    for _ in range(2):
        make_move(series.campaign, series.accounts["A"], roll, key="one form")
    with refused("not_a_casualty"):
        make_move(series.campaign, series.accounts["A"], roll, key="another tab")
    own = series.camp("A").preparation
    assert (len(own.rolls), own.spent) == (1, 2)


def test_losses_last_a_season_of_a_map_campaign_and_the_next_needs_a_new_list():
    club = AttritionClub({"seasons": 2, "turns_per_season": 2, "defender_captures": False})
    for turn in (1, 2):
        if turn == 2:
            assert club.roster("A").casualties() == [TROOPER]
        while (to_move := club.game.progress.to_move) != 1:
            club.play("ABC"[to_move - 1], "pass")
        club.challenge()
        if club.game.progress.phase == "conquest":
            club.play("C", "pass")
        assert club.camp("A").preparation.size == 300 + club.battle.support.attacker.total
        if turn == 2:
            club.prepare("A", "upkeep")
            club.prepare("A", "abandon", model=TROOPER)
        club.fight(a={TROOPER: "dead"} if turn == 1 else {}, result="defender")
    assert club.game.progress.phase == "season_break"
    assert TROOPER not in club.game.rosters[1, 1].surviving()
    assert not club.roster("A").models
    club.freeze("A")
    club.organise("advance_season")
    assert TROOPER in club.roster("A").available()
    assert club.roster("A").debrief is None


def stray_move(game, rng):
    """Often what is owed; else a correction, a forcing, or anything that a map campaign allows."""
    player, battle = (
        rng.choice(list(game.seats)),
        rng.randint(1, game.progress.battles_declared or 1),
    )
    if (duties := offers.duties(game)) and rng.random() < 0.8:
        return bots.choose(game, rng.choice(sorted(duties)), rng)
    losses = moves.Losses({rng.randint(1, 6): rng.choice(["dead", "unconscious"])})
    strays = [
        moves.AmendLosses(battle, losses, "Misread", player=player),
        moves.EnterLosses(battle, losses, player=player),
        moves.ForceDefaults(battle),
        moves.Report(battle, "draw", rng.random() < 0.3, player=player),
        moves.Dispute(battle, "Not so", player=player),
        moves.WithdrawReport(battle, player=player),
        moves.Rule(battle, rng.choice(["void", "defender"]), "Seen"),
    ]
    return (
        rng.choice(strays) if game.options.series or rng.random() < 0.6 else random_move(game, rng)
    )


def random_options(rng):
    return {
        "attrition": rng.choice(["losses", "full", "full"]),
        "dice": rng.choice(["server", "table"]),
    }


@pytest.mark.parametrize("seed", range(24))
def test_from_any_position_the_clock_alone_reaches_the_end_or_a_pause(seed):
    rng = Random(seed)
    options = {**random_options(rng), "schedule": TIMED, "seed": str(seed), "turns_per_season": 3}
    if seed % 2:
        table = Table(army_points=300, seasons=2, auto_advance_seasons=True, **options)
    else:
        sizes = tuple((rng.choice([10, 150, 300]), 300) for _ in range(3))
        table = Table([[], []], board=board_of(), seasons=1, series=sizes, **options)
    for _ in range(rng.randint(10, 120)):
        if rng.random() < 0.2:
            table.at(random_wait(table.game, rng))
        if duties := offers.duties(table.game):
            owed = bots.choose(table.game, min(duties), rng)
            assert engine.play(table.setup, table.state, owed, table.now).state != table.state
        with suppress(Refusal):
            table.apply(stray_move(table.game, rng))
    if table.clock.paused_at:
        table.organise("resume")
    for _ in range(100):
        if table.clock.wake_at:
            table.at(max(table.now, table.clock.wake_at))
    # Players who stay silent go dormant, and fewer than two active ones pause the campaign.
    active = [seat for seat in table.state.seats.values() if not seat.dormant]
    assert table.progress.phase == "finished" or (table.clock.short_handed and len(active) < 2)


@pytest.mark.parametrize("seed", range(4))
def test_what_is_loaded_is_what_the_rules_produced(seed):
    rng = Random(seed)
    options = random_options(rng)
    club = AttritionClub(options, frozen=False) if seed % 2 else Series(frozen=False, **options)
    Campaign.objects.update(seed=str(seed))
    for _ in range(50):
        before = club.situation
        move = stray_move(before.game, rng)
        is_players = not isinstance(move, moves.OrganiserMove)
        who = club.accounts["ABC"[move.player - 1]] if is_players else club.organiser
        with suppress(Refusal):
            now = before.campaign.created_at
            expected = engine.play(before.setup, before.state, move, now).state.without_history()
            make_move(before.campaign, who, move, now=now)
            after = club.situation
            # The lists of seasons that are over stay in their rows, and are not loaded.
            lists = {
                key: one for key, one in expected.rosters.items() if key[1] >= after.game.season
            }
            assert after.state == replace(expected, rosters=lists)
