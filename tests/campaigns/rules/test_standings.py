from itertools import permutations

import pytest

from campaigns.rules.standings import standings
from mapgraph.board import Board
from mapgraph.native import Map, Sector
from tests.campaigns.rules.table import A, B, C, Table, attack, in_combat


def rows(table):
    return [(row.rank, row.player, row.points) for row in standings(table.game)]


def test_points_are_the_values_of_the_sectors_held():
    board = Board(Map(sectors=[Sector("a"), Sector("b", value=0), Sector("c", value=5)]))
    assert rows(Table([["a", "b"], ["c"]], board=board)) == [(1, B, 5), (2, A, 1)]


def test_battles_played_and_won_add_their_points():
    table = in_combat(points_per_battle=10, points_per_win=100)
    table.play(A, "report", battle=1, result="attacker")
    table.end_turn()
    assert rows(table) == [(1, A, 116), (2, B, 14), (3, C, 5)]


def test_level_players_share_a_rank_and_the_next_rank_is_skipped():
    assert rows(Table([["1"], ["2", "3"], ["4", "5"]])) == [(1, B, 2), (1, C, 2), (3, A, 1)]


@pytest.mark.parametrize("sign_up", list(permutations("xyz")), ids="".join)
@pytest.mark.parametrize(("result", "winners"), [("attacker", "x"), ("draw", "xy")])
def test_a_tie_goes_to_battles_won_or_is_shared_whoever_signed_up_first(sign_up, result, winners):
    # Either way, x and y end on three sectors each.
    realms = {"x": ["1", "2"], "y": ["22", "23", "24"], "z": ["5", "10"]}
    if result == "draw":
        realms["x"].append("4")
    seat = {name: number for number, name in enumerate(sign_up, start=1)}
    table = Table([realms[name] for name in sign_up], seasons=1, turns_per_season=1)
    while table.progress.to_move != seat["x"]:
        table.play(table.progress.to_move, "pass")
    table.play(seat["x"], **attack(seat["z"], "5", "1"))
    table.play(seat["x"], "report", battle=1, result=result)
    table.end_turn()
    assert set(table.progress.winners) == {seat[name] for name in winners}
