"""The ways of taking a turn: a module each, behind the interface in `way`."""

from campaigns.rules.game import Game
from campaigns.rules.ways.in_turn import InTurn
from campaigns.rules.ways.open_play import OpenPlay
from campaigns.rules.ways.sealed import Sealed
from campaigns.rules.ways.series import Series
from campaigns.rules.ways.way import Way

WAYS: dict[str, type[Way]] = {"in_turn": InTurn, "sealed": Sealed, "open": OpenPlay}


def way_of(game: Game) -> Way:
    return Series(game) if game.options.series else WAYS[game.options.play](game)
