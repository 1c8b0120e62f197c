from collections.abc import Collection
from typing import Literal

from mapgraph.board import Board

FrontRule = Literal["chain", "territory"]


def front_line(
    board: Board, own: Collection[str], enemy: Collection[str], engaged: str, rule: FrontRule
) -> list[str]:
    """A side's sectors that touch the enemy and are joined to its engaged sector."""
    if not board.has_borders:
        return []
    facing = board.around(enemy).intersection(own)
    joined = board.group(engaged, facing if rule == "chain" else own)
    return [sector for sector in joined if sector in facing]


def isolated_groups(board: Board, realm: Collection[str]) -> list[list[str]]:
    """Every group of a realm but its largest."""
    return board.groups(realm)[1:]
