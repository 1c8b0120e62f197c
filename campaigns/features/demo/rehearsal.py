"""Rehearses a demo campaign on the rules alone, until it reaches a position worth showing.

Searching, where a fixed seed would be simpler, keeps the demo good when a rule or the map changes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import count
from random import Random

from campaigns.rules import bots, engine, offers
from campaigns.rules.game import Game, Setup
from campaigns.rules.moves import Move, Phase, PlayerMove, Start
from campaigns.rules.options import Options
from campaigns.rules.state import Seat, State
from campaigns.rules.storyline import Season, revealed_by
from campaigns.selectors.loaded_maps import LoadedMap, in_play
from campaigns.services.hiding import with_hidden
from mapgraph.fronts import isolated_groups
from mapgraph.native import Map
from rulekit.dice import Dice

SHOWN_TURN = 6
# After this many rehearsals, a position that is merely playable will do.
PATIENCE = 60
# A rehearsal has no schedule, so any instant serves.
WHENEVER = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Script:
    seed: str
    moves: list[PlayerMove]
    visitor: int
    story: tuple[Season, ...] = ()


def war_in_progress(
    chart: Map, options: Options, players: int, story: tuple[Season, ...] = ()
) -> Script:
    """Stops at somebody's go, and gives that seat to the visitor."""
    for attempt in count():
        seed = f"demo-{attempt}"
        for game, moves in _rehearse(chart, options, players, seed, _past_shown_turn, story):
            visitor = game.progress.to_move
            if game.progress.turn < SHOWN_TURN or visitor is None:
                continue
            if attempt >= PATIENCE or _is_worth_showing(game, visitor):
                return Script(seed, moves, visitor, story)
    raise AssertionError


def first_season(chart: Map, options: Options, players: int) -> Script:
    *_, (_game, moves) = _rehearse(chart, options, players, "demo", _in_season_break)
    return Script("demo", moves, visitor=1)


def _past_shown_turn(game: Game) -> bool:
    return game.progress.turn > SHOWN_TURN


def _in_season_break(game: Game) -> bool:
    return game.progress.phase == Phase.SEASON_BREAK


def _is_worth_showing(game: Game, visitor: int) -> bool:
    targets = offers.targets(game, visitor)
    realms = [game.realm(player) for player in game.seats]
    return (
        sum(battle.source is not None for battle in game.turn_battles()) >= 2
        and len(targets.ground) >= 2
        and len(targets.annex) >= 2
        and min(map(len, realms)) >= 4
        and any(isolated_groups(game.board, realm) for realm in realms)
    )


def _rehearse(
    chart: Map,
    options: Options,
    players: int,
    seed: str,
    is_over: Callable[[Game], bool],
    story: tuple[Season, ...] = (),
) -> Iterator[tuple[Game, list[PlayerMove]]]:
    """Each position in turn, with the moves that led to it."""
    whole, rng = LoadedMap(chart), Random(seed)
    state = State(
        seats={number: Seat(number) for number in range(1, players + 1)},
        sites=whole.sites,
    )
    state = with_hidden(state, whole, revealed_by(story))

    @cache
    def setup(hidden: tuple[str, ...]) -> Setup:
        board = in_play(whole, hidden).board
        return Setup(board, options, None, Dice(seed), story=story, drawn_sites=whole.sites)

    moves: list[PlayerMove] = []
    move: Move = Start()
    while True:
        state = engine.play(setup(state.progress.hidden), state, move, WHENEVER).state
        game = Game(setup(state.progress.hidden), state, WHENEVER)
        yield game, moves
        if is_over(game):
            return
        chosen = bots.choose(game, game.progress.to_move or min(offers.duties(game)), rng)
        assert chosen is not None
        move, moves = chosen, [*moves, chosen]
