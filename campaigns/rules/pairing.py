"""`pair_everyone`: a battle for each player who ends conquest without one."""

from collections.abc import Iterator
from itertools import combinations

import networkx as nx

from campaigns.rules import actions
from campaigns.rules.game import Game
from campaigns.rules.moves import Challenge
from rulekit.refusal import Refusal


def pair_everyone(game: Game) -> None:
    """As many neighbours as can be paired, and then the rest by air assault."""
    for neighbours_only in (True, False):
        engaged = game.engagements()
        idle = [p for p in game.progress.order if p not in engaged and game.is_present(p)]
        graph: nx.Graph[int] = nx.Graph(list(_pairs(game, idle, neighbours_only)))
        matched = {player: pair for pair in nx.max_weight_matching(graph) for player in pair}
        for player in idle:
            if player in matched and player not in game.engagements():
                rival = next(other for other in matched[player] if other != player)
                attacker, defender = (player, rival) if game.realm(rival) else (rival, player)
                actions.perform(game, attacker, _attack(game, attacker, defender), "paired")


def _pairs(game: Game, idle: list[int], neighbours_only: bool) -> Iterator[tuple[int, int]]:
    near = {player: game.board.around(game.realm(player)) for player in idle}
    for one, other in combinations(idle, 2):
        if neighbours_only and near[one].isdisjoint(game.realm(other)):
            continue
        try:
            actions.check_opponent(game, *((one, other) if game.realm(other) else (other, one)))
        except Refusal:
            continue
        yield one, other


def _attack(game: Game, attacker: int, defender: int) -> Challenge:
    board, own = game.board, game.realm(attacker)
    facing = board.around(own) & game.realm(defender)
    name = ("pairing", game.progress.turn, attacker)
    target = game.dice.shuffled(facing or game.realm(defender), *name)[0]
    sources = game.dice.shuffled(board.neighbours(target) & own, *name)
    return Challenge(defender, target, sources[0] if sources else None)
