"""Proposing pairs for those who came."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

import networkx as nx

from campaigns.rules.game import Game
from campaigns.rules.state import Lineup, seats_in

# A meeting longer ago than this many turns is as good as none.
MEMORY = 8
BENCH = 0


class Proposal(NamedTuple):
    pairs: list[tuple[int, int]]
    sitting_out: list[int]


def propose(game: Game, present: Iterable[int], played: Iterable[tuple[int, Lineup]]) -> Proposal:
    """`played` has the turn and the sides of each game that was really played."""
    here, engaged = sorted(set(present)), game.engagements()
    for player in here:
        game.require_player(player)
    kept = {b.sides for player in here if (b := engaged.get(player)) and {*b.sides} <= {*here}}
    free = [
        player
        for player in here
        if player not in engaged
        or (engaged[player].sides not in kept and engaged[player].status in ("open", "carried"))
    ]
    graph = _weighted(game, game.by_lot(free, "matching"), played)
    matched = (sorted(pair) for pair in nx.max_weight_matching(graph, maxcardinality=True))
    pairs = sorted([*kept, *((one, other) for one, other in matched if one != BENCH)])
    paired = {player for pair in pairs for player in pair}
    return Proposal(pairs, [player for player in here if player not in paired])


def _weighted(game: Game, free: list[int], played: Iterable[tuple[int, Lineup]]) -> "nx.Graph[int]":
    turn = game.progress.turn
    last_game: dict[int, int] = {}
    last_met: dict[frozenset[int], int] = {}
    for when, lineup in sorted(played, key=lambda fought: fought[0]):
        last_game |= dict.fromkeys(seats_in(*lineup), when)
        for ours, theirs in combinations(map(seats_in, lineup), 2):
            last_met |= {frozenset((one, other)): when for one in ours for other in theirs}

    def weight(*reasons: int) -> int:
        """Each reason outweighs all the later ones, summed over every pair."""
        step = len(free) * (2 * turn + MEMORY**2 + len(free) + 1)
        return sum(reason * step**rank for rank, reason in enumerate(reversed(reasons)))

    graph: nx.Graph[int] = nx.Graph()
    near = {player: game.board.around(game.realm(player)) for player in free}
    for one, other in combinations(free, 2):
        if not game.are_team_mates(one, other):
            waited = sum(turn - last_game.get(player, 0) for player in (one, other))
            since = turn - last_met.get(frozenset((one, other)), turn - MEMORY)
            # Squared, so that one meeting last turn counts for more than two long ago.
            fresh = MEMORY**2 - max(MEMORY - since, 0) ** 2
            neighbours = not near[one].isdisjoint(game.realm(other))
            graph.add_edge(one, other, weight=weight(0, waited, fresh, neighbours, 1))
    if len(free) % 2:
        for lot, player in enumerate(free):
            graph.add_edge(BENCH, player, weight=weight(game.seats[player].played, 0, 0, 0, lot))
    return graph
