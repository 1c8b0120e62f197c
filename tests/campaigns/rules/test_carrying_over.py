import pytest

from campaigns.rules import bots
from tests.campaigns.rules.table import A, B, C, in_combat, refused


def carried(**settings):
    table = in_combat(**settings)
    for player in (A, B):
        table.play(player, "carry_over", battle=1)
    return table


def test_both_sides_stay_engaged_next_turn_with_the_same_support_and_only_once():
    table = carried()
    battle = table.state.battles[1]
    assert (table.stage, table.progress.to_move) == ((2, "conquest"), C)
    assert (battle.status, battle.support) == ("open", in_combat().state.battles[1].support)
    with refused("cannot_carry"):
        table.play(A, "carry_over", battle=1)
    table.play(A, "report", battle=1, result="attacker")
    table.end_turn()
    assert (table.state.owners["13"], table.state.seats[B].played) == (A, 1)


def test_one_side_alone_carries_nothing_over():
    table = in_combat()
    for _ in range(2):
        table.play(A, "carry_over", battle=1)
    table.end_turn()
    assert (table.state.battles[1].result, table.game.engagements()) == ("void", {})


def test_a_bot_declines_and_a_reported_battle_cannot_wait():
    table = in_combat()
    table.play(A, "carry_over", battle=1)
    table.apply(bots.volunteer(table.game, B))
    assert (table.state.battles[1].carry_asked_by, bots.volunteer(table.game, B)) == (None, None)
    table.play(A, "report", battle=1, result="draw")
    with refused("cannot_carry"):
        table.play(B, "carry_over", battle=1)


def test_a_battle_waits_through_a_season_break():
    table = carried(turns_per_season=1)
    assert table.stage == (1, "season_break")
    table.organise("advance_season")
    assert set(table.game.engagements()) == {A, B}


def test_a_withdrawal_a_ruling_or_the_finish_settles_it_during_the_break():
    left, ruled, ended = (carried(turns_per_season=1) for _ in range(3))
    left.play(B, "withdraw")
    ruled.organise("rule", battle=1, result="attacker", reason="Played in the break")
    for table in (left, ruled):
        table.organise("advance_season")
        assert (table.state.owners["13"], table.state.seats[A].won) == (A, 1)
        assert not table.game.engagements()
    ended.organise("finish")
    assert ended.state.battles[1].result == "void"


@pytest.mark.parametrize("settings", [{"seasons": 1}, {"attrition": "losses"}])
def test_nothing_is_carried_past_the_last_turn_or_the_life_of_a_list(settings):
    with refused("no_turn_to_carry_to"):
        carried(turns_per_season=1, **settings)
