"""What must hold in every way of playing, with and without teams and claims."""

from collections import Counter
from random import Random

import msgspec
import pytest
from django.utils import translation

from campaigns.notices import audience
from campaigns.notices.facts import Fact
from campaigns.notices.wording import word_notice
from campaigns.rules import bots, claims, events, offers, recording
from campaigns.rules.engine import Outcome
from campaigns.rules.moves import ClaimSector, Confirm, Deploy, Pass, RecordGame
from campaigns.rules.options import Claims
from campaigns.wording.journal import word_event
from campaigns.wording.names import Names
from tests.campaigns.rules.random_club import KINDS, club_campaign, club_move
from tests.campaigns.rules.random_play import SCHEDULES, table_for
from tests.campaigns.rules.table import FOUR, TIMED, Table
from tests.campaigns.rules.test_random_campaigns import (
    MOST_STEPS,
    accepted,
    accepted_actions,
    offered_actions,
    positions,
)
from tests.rosters.test_played_campaigns import random_options, stray_move

every_kind = pytest.mark.parametrize("kind", KINDS, ids=str)


def start(kind, seed, schedules=SCHEDULES):
    rng = Random(f"{kind} {seed}")
    return table_for(club_campaign(rng, kind, schedules), rng), rng


@every_kind
def test_the_moves_offered_are_exactly_those_accepted(kind):
    table, rng = start(kind, 0)
    for step, game in enumerate(positions(table, rng, club_move)):
        # Trying every move is slow, so each position is tried for one player.
        player = step % len(game.seats) + 1
        acts = offers.mode(game, player) == "act"
        assert accepted(table, Pass(player=player)) == (acts and game.options.has_conquest)
        if acts and step % 3 == 0:
            assert offered_actions(game, player) == accepted_actions(table, player)
        if game.progress.phase != "deployment" and (free := game.free_sectors()):
            lands = accepted(table, Deploy((free[0],), player=player))
            assert lands == (acts and not game.realm(player))
        running = not game.clock.paused_at and game.progress.phase != "finished"
        assert [
            s for s in game.board.sectors if accepted(table, ClaimSector(s, player=player))
        ] == (list(claims.claimable(game, player)) if running else [])
        for battle in offers.to_answer(game, player):
            if game.is_current(battle):
                assert accepted(table, Confirm(battle.id, player=player))
        assert accepted(table, RecordGame(((player,), ("Guest",)), 0)) == recording.is_open(game)


def check_land(table):
    game, was_corrected = table.game, table.happened(events.Corrected | events.Reassigned)
    held = Counter(sector for player in game.seats for sector in game.holdings(player))
    assert held == Counter(game.owners.keys())
    for player in game.seats:
        assert game.realm(player) == {s for p in game.rulers(player) for s in game.holdings(p)}
    engaged = [p for b in game.turn_battles() if b.engages for p in b.sides]
    assert len(engaged) == len(set(engaged))
    ahead = (battle for battle in game.undecided() if battle.at_once or game.is_current(battle))
    staked = [sector for battle in ahead for sector in (battle.source, battle.target) if sector]
    assert len(staked) == len(set(staked)) or was_corrected


def check_tallies(game):
    applied = [battle for battle in game.battles.values() if battle.applied]
    for player, seat in game.seats.items():
        played = [b for b in applied if b.was_played and player in b.players]
        won = [b for b in applied if player in b.winners and b.manner != "unplayed"]
        assert (seat.played, seat.won) == (len(played), len(won))
        assert seat.unscored_played == sum(player in b.no_score for b in played)
        assert seat.unscored_won == sum(player in b.no_score for b in won)
        scored = (b.victory_points[b.side_of(player)] for b in played if b.victory_points)
        assert seat.victory_points == sum(scored)


def check_claims(game):
    for battle in game.battles.values():
        for player, count in Counter(claim.player for claim in battle.claims).items():
            unspent = any(c.player == player and not c.sector for c in battle.claims)
            assert count <= claims.earned_by(game, battle, player) or not unspent
        paid = [claim.cost for claim in battle.claims if claim.cost]
        assert len(paid) == len(set(paid))
        left = any(claim.sector is None for claim in battle.claims)
        assert left == (battle.claims_until is not None)
        assert not left or battle.claims_until >= game.progress.turn


def check_words(table, before, happened):
    names = Names({n: f"P{n}" for n in table.state.seats}, options=table.setup.options)
    outcome = Outcome(table.state, happened)
    said = [word_event(event, names) for event in happened]
    for told in (*audience.for_players(before, outcome).values(), audience.for_organisers(outcome)):
        if told:
            title, lines = word_notice(
                msgspec.convert(msgspec.to_builtins(told), list[Fact]), names
            )
            said += [title, *lines]
    for line in said:
        assert line
        assert not any(slip in line for slip in ("%(", "None", "another player")), line


@every_kind
@pytest.mark.parametrize("seed", range(100, 104))
def test_random_play_keeps_the_game_sound_and_can_be_told(kind, seed):
    table, rng = start(kind, seed)
    before, told = table.state, len(table.events)
    for game in positions(table, rng, club_move):
        check_land(table)
        check_tallies(game)
        check_claims(game)
        with translation.override(("en", "fr")[seed % 2]):
            check_words(table, before, table.events[told:])
        before, told = table.state, len(table.events)
        assert game.clock.wake_at is None or game.clock.wake_at > game.now
        for player in offers.duties(game):
            assert accepted(table, bots.choose(game, player, Random(seed)))
    assert table.progress.winners
    assert not claims.unspent(table.game)
    assert kind.claims or not table.happened(events.ClaimsEarned)


@every_kind
@pytest.mark.parametrize("seed", range(1000, 1003))
def test_deadlines_alone_bring_a_campaign_to_its_end_or_a_pause_or_a_break(kind, seed):
    table, rng = start(kind, seed, [schedule for schedule in SCHEDULES if schedule])
    for _ in zip(range(rng.randrange(40)), positions(table, rng, club_move), strict=False):
        pass
    for _ in range(MOST_STEPS):
        if table.clock.wake_at is None:
            break
        assert table.at(table.clock.wake_at)
    assert table.progress.phase in ("finished", "season_break") or table.clock.paused_at


@pytest.mark.parametrize("play", ["in_turn", "sealed"])
@pytest.mark.parametrize("seed", range(3))
def test_records_pairs_and_claims_go_with_attrition(play, seed):
    rng = Random(seed)
    options = {**random_options(rng), "army_points": 300, "seasons": 1, "turns_per_season": 3}
    table = Table(
        FOUR, schedule=TIMED, play=play, recorded_games=True, claims=Claims(2, 1, 1), **options
    )
    for game in positions(table, rng, lambda *given: rng.choice([club_move, stray_move])(*given)):
        check_land(table)
        check_claims(game)
        for player in offers.duties(game):
            assert accepted(table, bots.choose(game, player, Random(seed)))
    assert table.progress.winners
