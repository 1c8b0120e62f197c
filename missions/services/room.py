"""Anyone can open a table and tap at it, so the bytes that tables take are bounded."""

import json

from django.db.models import F, Sum

from missions.models import Table
from missions.rules.tracker import Illegal
from rulekit.text import MB
from rulekit.words import say

MOST_FOR_A_TABLE = 10 * MB
# For casual tables together, and as much again for those of tournaments.
MOST_FOR_ALL = 500 * MB
# Past this share no table opens, which leaves the rest to games under way.
OPENING_SHARE = 0.8
# Each table is charged whole blocks, so that the sum is needed only when it starts another.
BLOCK = 8 * 1024
# A row's small columns, and its indexes.
ROW = 400


def weight(*values: object) -> int:
    """Of a row that holds these."""
    return ROW + len(json.dumps(values))


def require_room_to_open(in_tournament: bool) -> None:
    if _taken(in_tournament) >= MOST_FOR_ALL * OPENING_SHARE:
        raise no_room_for_a_table()


def no_room_for_a_table() -> Illegal:
    rule = say("This site has no room for another table until old ones are cleared.")
    return Illegal("too_many_tables", rule)


def grow(table: Table, more: int) -> None:
    """The caller saves the table."""
    before, table.size = table.size, table.size + more
    if table.size > MOST_FOR_A_TABLE:
        rule = say("A table’s log holds at most %(most)s MB.", most=MOST_FOR_A_TABLE // MB)
        raise Illegal("log_full", rule)
    if table.battle_sheet or before // BLOCK == table.size // BLOCK:
        return
    if _taken(Table.objects.filter(pk=table.pk).exclude(rounds=None).exists()) >= MOST_FOR_ALL:
        rule = say("This site has no room for more entries until old tables are cleared.")
        raise Illegal("log_full", rule)


def _taken(in_tournament: bool) -> int:
    tables = Table.objects.filter(battle_sheet="", rounds__isnull=not in_tournament)
    return int(tables.aggregate(blocks=Sum(F("size") / BLOCK + 1, default=0))["blocks"]) * BLOCK
