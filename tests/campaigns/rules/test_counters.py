import msgspec
import pytest

from campaigns.rules import counters, events
from campaigns.rules.options import Counter
from campaigns.rules.standings import points
from tests.campaigns.rules.table import FOUR, A, B, C, D, Table, attack, in_combat, refused

GOLD = {"gold": Counter("Gold", start=10, per_sector=2, per_battle=3, per_win=20)}


def gold(table):
    return [counters.held(table.game, player)["gold"] for player in table.state.seats]


def night(**options):
    return Table(play="open", recorded_games=True, counters=GOLD, **options)


def spend(table, player, amount):
    table.play(player, "adjust_counter", counter="gold", by=-amount, reason="Pikes")


def amend(table, result, **said):
    table.organise("rule", battle=1, result=result, reason="A slip", **said)


def set_counters(table, new, **said):
    options = msgspec.to_builtins(table.setup.options) | {"counters": new}
    table.organise("set_options", options=options, reason="New rules", **said)


def test_income_is_counted_on_the_land_that_the_turns_results_leave():
    table = in_combat(counters=GOLD)
    table.play(A, "report", battle=1, result="attacker")
    assert gold(table) == [10, 10, 10]
    table.play(B, "confirm", battle=1)
    assert gold(table) == [10 + 23 + 6 * 2, 10 + 3 + 4 * 2, 10 + 5 * 2]
    assert [points(table.game, player) for player in (A, B, C)] == [6, 4, 5]


def test_a_forfeit_pays_the_win_and_an_unplayed_battle_nothing():
    table = night(unplayed="attacker")
    table.fight(A, B, "13", "10", forfeit=True)
    assert gold(table) == [30, 10, 10]
    table.play(A, **attack(B, "8", "5"))
    table.end_turn()
    assert len(table.happened(events.BattlePaid)) == 1


def test_everyone_in_a_recorded_game_is_paid_whatever_the_limits():
    table = night(scored_games_per_turn=0)
    table.record([A, C], [B, "Sam"])
    assert gold(table) == [33, 13, 33]


def test_a_player_spends_down_to_nothing_and_never_gives():
    table = night()
    spend(table, A, 10)
    assert gold(table) == [0, 10, 10]
    assert not table.state.seats[A].has_moved
    for code, by in (("counter_too_low", -1), ("only_spending", 1), ("nothing_to_correct", 0)):
        with refused(code):
            spend(table, A, -by)
    with refused("unknown_counter"):
        table.play(B, "adjust_counter", counter="fame", by=-1, reason="Pikes")


@pytest.mark.parametrize(("stop", "code"), [("pause", "paused"), ("finish", "finished")])
def test_only_an_organiser_adjusts_while_play_is_stopped(stop, code):
    table = night()
    table.organise(stop)
    with refused(code):
        spend(table, A, 1)
    table.organise("adjust_counter", to=A, counter="gold", by=5, reason="A prize")
    assert gold(table) == [15, 10, 10]


@pytest.mark.parametrize(
    ("result", "left"), [("defender", [13, 33]), ("draw", [13, 13]), ("void", [10, 10])]
)
def test_an_amended_result_amends_what_it_earned(result, left):
    table = night()
    table.record(A, B)
    amend(table, result)
    assert gold(table)[:2] == left


def test_an_amendment_takes_back_only_what_is_left_and_never_pays_twice():
    table = night()
    table.record(A, B)
    spend(table, A, 28)
    amend(table, "defender")
    assert gold(table)[:2] == [0, 33]
    amend(table, "attacker")
    assert gold(table)[:2] == [5, 13]


def test_an_amendment_is_at_the_rates_of_the_day():
    table = night()
    table.record(A, B)
    set_counters(table, {"gold": {"name": "Gold", "start": 99, "per_win": 500}})
    assert gold(table) == [33, 13, 10]
    amend(table, "defender")
    assert gold(table) == [13, 33, 10]


def test_a_battle_that_had_not_counted_is_paid_when_it_is_ruled_on():
    table = night()
    table.play(A, **attack(B, "13", "10"))
    table.play(B, "call_off", battle=1)
    amend(table, "draw")
    assert gold(table) == [13, 13, 10]

    table = in_combat(counters={"gold": Counter("Gold", per_win=4)})
    table.play(A, "report", battle=1, result="attacker")
    table.play(B, "dispute", battle=1, reason="No")
    table.end_turn()
    assert gold(table) == [0, 0, 0]
    amend(table, "defender")
    assert gold(table) == [0, 4, 0]


def test_in_a_teams_realm_a_sector_pays_the_member_who_holds_it():
    teams = {A: "North", B: "South", C: "South", D: "North"}
    table = night(realms=FOUR, teams=teams, land="teams")
    table.end_turn()
    assert gold(table) == [20, 20, 20, 14]


def test_a_counter_that_armies_hold_goes_only_when_that_is_meant():
    table = night()
    table.record(A, B)
    with refused("counter_in_use") as caught:
        set_counters(table, {})
    assert caught.value.params == {"name": "Gold", "players": [A, B]}
    set_counters(table, {}, discard_counters=True)
    amend(table, "draw")
    set_counters(table, {"gold": {"name": "Crowns", "start": 1}})
    assert gold(table) == [1, 1, 1]
