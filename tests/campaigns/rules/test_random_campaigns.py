from copy import deepcopy
from itertools import combinations
from random import Random

import pytest

from campaigns.rules import bots, deployment, engine, events, offers
from campaigns.rules.moves import Aid, Annex, Challenge, Deploy, Pass
from rulekit.refusal import Refusal
from tests.campaigns.rules.random_play import SCHEDULES, random_move, random_table, random_wait

MOST_STEPS = 2000


def positions(table, rng, choose=random_move):
    """Plays at random to the end, stopping at each new state."""
    for _ in range(MOST_STEPS):
        before = table.state
        table.at(random_wait(table.game, rng))
        if table.state != before:
            yield table.game
        if table.progress.phase == "finished":
            return
        try:
            table.apply(choose(table.game, rng))
        except Refusal:
            continue
        yield table.game
    pytest.fail("The campaign never ended")


def accepted(table, move):
    try:
        engine.play(table.setup, table.state, move, table.now)
    except Refusal:
        return False
    return True


def offered_actions(game, player):
    targets, found = offers.targets(game, player), set()
    for sector in game.board.sectors:
        if sector in targets.annex + targets.ground + targets.air:
            found.update(offers.actions_on(game, player, sector))
        else:
            with pytest.raises(Refusal):
                offers.actions_on(game, player, sector)
    return found


def accepted_actions(table, player):
    sectors, realm = table.setup.board.sectors, table.realm(player)
    # Every stake that the player holds, no stake, and one that is not theirs.
    sources = [*realm, None, *[sector for sector in sectors if sector not in realm][:1]]
    return {
        Annex(sector) for sector in sectors if accepted(table, Annex(sector, player=player))
    } | {
        Challenge(opponent, target, source)
        for opponent in table.state.seats
        for target in sectors
        for source in sources
        if accepted(table, Challenge(opponent, target, source, player=player))
    }


def offered_picks(game, player):
    pick, found, seen, paths = deployment.next_pick(game, player), set(), set(), [()]
    while paths:
        picked = paths.pop()
        ways = deployment.ways_on(game, pick, picked)
        if deployment.is_whole_pick(game, pick, picked):
            found.add(frozenset(picked))
        else:
            assert ways or not picked, f"{picked} is offered, and leads nowhere"
        for path in ((*picked, sector) for sector in ways):
            if frozenset(path) not in seen:
                seen.add(frozenset(path))
                paths.append(path)
    return found


def accepted_picks(table, player):
    sectors = table.game.free_sectors() + list(table.state.owners)[:1]
    picks = (pick for size in range(4) for pick in combinations(sectors, size))
    return {frozenset(pick) for pick in picks if accepted(table, Deploy(pick, player=player))}


@pytest.mark.parametrize("seed", range(25))
def test_the_moves_offered_are_exactly_those_accepted(seed):
    rng = Random(seed)
    table, seen = random_table(rng), set()
    for game in positions(table, rng):
        # Plans and reports change no offer, and trying every move is slow.
        if (key := (game.progress, game.clock.paused_at)) in seen:
            continue
        seen.add(key)
        before = deepcopy(table.state)
        for player in game.seats:
            mode = offers.mode(game, player)
            assert accepted(table, Pass(player=player)) == (mode == "act")
            if mode == "act":
                assert offered_actions(game, player) == accepted_actions(table, player)
                assert offers.allies_to_aid(game, player) == [
                    ally for ally in game.seats if accepted(table, Aid(ally, player=player))
                ]
            if mode == "pick" or (mode == "act" and not game.realm(player)):
                assert offered_picks(game, player) == accepted_picks(table, player)
            elif not game.realm(player):
                assert not accepted(table, Deploy(tuple(game.free_sectors()[:1]), player=player))
        assert table.state == before


def check_tallies_and_artefacts(table):
    game = table.game
    engaged = game.engagements().values()
    past = [battle for battle in game.battles.values() if battle not in engaged]
    for player, seat in game.seats.items():
        assert seat.played == sum(b.was_played for b in past if player in b.sides)
        assert seat.won == sum(b.winner == player and b.manner != "unplayed" for b in past)
    artefacts = game.progress.artefacts
    assert sorted(artefact.id for artefact in artefacts) == list(range(1, len(artefacts) + 1))
    for artefact in artefacts:
        assert (artefact.carrier is None) != (artefact.sector is None)
        assert artefact.carrier is None or not game.seats[artefact.carrier].withdrawn
        assert (
            artefact.sector not in game.owners or game.seats[game.owners[artefact.sector]].dormant
        )


@pytest.mark.parametrize("seed", range(100, 200))
def test_random_play_keeps_the_game_sound(seed):
    rng = Random(seed)
    table, held = random_table(rng), set()
    for game in positions(table, rng):
        progress, clock = game.progress, game.clock
        sides = [player for battle in game.turn_battles() for player in battle.sides]
        assert len(sides) == len(set(sides))
        assert len(progress.acted) == len(set(progress.acted))
        freed = {event.sector for event in table.happened(events.Reassigned)}
        assert held - freed <= (held := set(game.owners))
        # Only a sector annexed from a dormant player is both held and reserved.
        left = {event.player for event in table.happened(events.WentDormant)}
        assert {game.owners[sector] for sector in held & game.reserved.keys()} <= left
        check_tallies_and_artefacts(table)
        assert progress.phase == "conquest" or not game.reserved
        assert progress.to_move is None or progress.to_move not in (*sides, *progress.acted)
        assert clock.wake_at is None or clock.wake_at > game.now
        assert clock.go_deadline is None or clock.go_deadline <= clock.deadline
        for player in offers.duties(game):
            assert accepted(table, bots.choose(game, player, Random(seed)))
    assert table.progress.winners


@pytest.mark.parametrize("seed", range(200, 260))
def test_deadlines_alone_bring_a_campaign_to_its_end_or_a_pause_or_a_break(seed):
    rng = Random(seed)
    table = random_table(rng, [schedule for schedule in SCHEDULES if schedule])
    for _ in zip(range(rng.randrange(30)), positions(table, rng), strict=False):
        pass
    for _ in range(MOST_STEPS):
        if table.clock.wake_at is None:
            break
        assert table.at(table.clock.wake_at)
    assert table.progress.phase in ("finished", "season_break") or table.clock.paused_at
