import json

import pytest

from missions.models import Table
from missions.services import room, tournaments
from rulekit.refusal import Illegal
from tests.campaigns.api.callers import Caller
from tests.factories import account
from tests.missions.tables import Phone, opened
from tests.missions.tournaments import due_today

pytestmark = pytest.mark.django_db


def concede(table):
    Phone(table.token()).tap("concede", "a")


def test_a_tables_size_covers_what_it_stores():
    table = opened()
    concede(table)
    table.refresh_from_db()
    log = table.entries.values_list("values", "lines", "before", "presses")
    stored = len(json.dumps([table.mission_data, table.state, *log]))
    assert stored < table.size < 2 * stored


def test_one_table_is_bounded_in_bytes():
    table = opened(battle_sheet="/sheet/")
    Table.objects.update(size=room.MOST_FOR_A_TABLE)
    with pytest.raises(Illegal, match="log_full"):
        concede(table)
    assert table.entries.count() == 1


def test_as_tables_fill_their_room_none_opens_and_then_none_grows():
    playing, stuck, ballast = opened(), opened(), opened()
    Table.objects.update(size=room.BLOCK - 1)

    Table.objects.filter(pk=ballast.pk).update(size=room.MOST_FOR_ALL * 9 // 10)
    refusal = Caller().refused("POST", "tables/", {"mission": "dawn-attack"})
    assert refusal == (409, "too_many_tables")
    concede(playing)

    Table.objects.filter(pk=ballast.pk).update(size=room.MOST_FOR_ALL)
    with pytest.raises(Illegal, match="log_full"):
        concede(stuck)
    concede(opened(battle_sheet="/sheet/"))


def test_tournaments_have_a_room_of_their_own():
    Table.objects.filter(pk=opened().pk).update(size=room.MOST_FOR_ALL)
    tournament = due_today(umpire := account())
    tournaments.make_draw(tournament, umpire)
    table = tournaments.open_round_table(tournament, 1, ("Ann", "Bob"), {})

    Table.objects.filter(pk=table.pk).update(size=room.MOST_FOR_ALL)
    with pytest.raises(Illegal, match="too_many_tables"):
        tournaments.open_round_table(tournament, 1, ("Cy", "Di"), {})
