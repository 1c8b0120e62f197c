"""Dealing to twice the players should take at most two and a half times as long."""

import time
from datetime import UTC, datetime

from campaigns.rules import engine
from campaigns.rules.game import Setup
from campaigns.rules.moves import Phase, Start
from campaigns.rules.options import Options
from campaigns.rules.state import Seat, State
from mapgraph.board import Board
from mapgraph.generators.catalogue import GENERATORS
from rulekit.dice import Dice

PLAYERS = (120, 240, 500)


def seconds(generate, players):
    setup = Setup(Board(generate(players, 1)), Options(deployment="dealt"), None, Dice("seed"))
    lobby, times = State(seats={n: Seat(n) for n in range(1, players + 1)}), []
    for _ in range(3):
        start = time.process_time()
        state = engine.play(setup, lobby, Start(), datetime.now(UTC)).state
        times.append(time.process_time() - start)
        assert (state.progress.phase, len(state.owners)) == (Phase.CONQUEST, 5 * players)
    return min(times)


def run():
    for name, generate in GENERATORS.items():
        print(
            name, *(f"{players} players: {seconds(generate, players):.2f} s" for players in PLAYERS)
        )
