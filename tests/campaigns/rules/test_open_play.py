from dataclasses import replace

import pytest

from campaigns.rules import events, offers
from campaigns.rules.pool import Pool
from campaigns.rules.schedule import ScheduleSpec, read_schedule
from tests.campaigns.rules.table import (
    DAY,
    FOUR,
    HOUR,
    MONDAY,
    REALMS,
    A,
    B,
    C,
    D,
    Table,
    annex,
    attack,
    paris,
    refused,
)

WEEK = read_schedule(ScheduleSpec(combat=7 * DAY), one_phase=True)


def open_table(realms=FOUR, **settings):
    return Table(realms, play="open", **settings)


def challenged(**settings):
    table = open_table(**settings)
    table.play(A, **attack(B, "13", "10"))
    return table


def test_a_turn_is_one_phase_with_no_order_and_never_ends_early():
    table = open_table(schedule=WEEK)
    assert (table.progress.order, table.progress.to_move) == ((), None)
    table.fight(A, B, "13", "10")
    assert (table.stage, table.clock.deadline) == ((1, "combat"), MONDAY + 7 * DAY)
    table.at(table.clock.deadline)
    assert table.stage == (2, "combat")
    table.organise("close_phase")
    assert table.stage == (3, "combat")


def test_a_calendar_closes_one_turn_each_week():
    spec = ScheduleSpec(time_zone="Europe/Paris", first_combat="2027-01-10T22:00")
    table = open_table(schedule=read_schedule(spec, one_phase=True))
    for day in (10, 17, 24):
        assert table.clock.deadline == paris(f"2027-01-{day}T22:00")
        table.at(table.clock.deadline)


@pytest.mark.parametrize(
    "move",
    [
        annex("6"),
        {"type": "alert"},
        {"type": "pass"},
        {"type": "aid", "ally": C},
        {"type": "plan", "orders": [{"type": "pass"}]},
        {"type": "set_lasting_choice", "choice": "annex"},
    ],
)
def test_there_is_no_annexing_alert_aid_or_standing_order(move):
    with refused("not_in_open_play"):
        open_table().play(A, **move)


def test_a_challenge_has_the_usual_stakes_and_support():
    usual = Table(FOUR)
    usual.play(A, **attack(B, "13", "10"))
    assert challenged().last_battle.support == usual.last_battle.support
    with refused("stake_needed"):
        open_table().play(A, **attack(B, "13"))


def test_nobody_is_in_two_unsettled_challenges():
    table = challenged()
    with refused("one_challenge_at_a_time"):
        table.play(B, **attack(C, "15", "18"))
    with refused("opponent_engaged"):
        table.play(C, **attack(B, "18", "15"))
    table.play(D, **attack(C, "17", "19"))
    assert len(table.game.turn_battles()) == 2


def test_an_away_or_dormant_player_neither_challenges_nor_is_challenged():
    table = open_table()
    table.play(B, "away")
    table.play(C, "withdraw")
    for player, move, code in [
        (A, attack(B, "13", "10"), "opponent_away"),
        (A, attack(C, "15", "10"), "opponent_dormant"),
        (B, attack(A, "10", "13"), "away"),
        (C, attack(A, "10", "15"), "dormant"),
    ]:
        with refused(code):
            table.play(player, **move)


def test_a_result_applies_once_it_is_settled_and_frees_both_players():
    table = challenged()
    table.play(A, "report", battle=1, result="attacker")
    assert table.state.owners["13"] == B
    table.play(B, "confirm", battle=1)
    assert (table.state.owners["13"], table.state.seats[A].won) == (A, 1)
    table.fight(B, A, "13", "18")
    table.end_turn()
    assert table.state.owners["13"] == B
    assert [(table.state.seats[p].played, table.state.seats[p].won) for p in (A, B)] == [(2, 1)] * 2


@pytest.mark.parametrize("player", [A, B])
def test_either_side_calls_off_a_challenge_that_has_no_report(player):
    table = challenged()
    with refused("not_your_battle"):
        table.play(C, "call_off", battle=1)
    table.play(player, "call_off", battle=1)
    assert (table.last_battle.result, table.game.engagements()) == ("void", {})
    table.play(A, **attack(B, "13", "10"))
    table.play(A, "report", battle=2, result="draw")
    with refused("call_off_too_late"):
        table.play(player, "call_off", battle=2)


def test_a_challenge_made_in_turn_cannot_be_called_off():
    table = Table()
    table.play(A, **attack(B, "13", "10"))
    with refused("cannot_call_off"):
        table.play(A, "call_off", battle=1)


def test_a_called_off_challenge_is_no_move_but_one_that_stands_is():
    table = challenged()
    table.play(B, "call_off", battle=1)
    table.play(C, **attack(D, "19", "17"))
    table.end_turn()
    assert [event.player for event in table.happened(events.TurnMissed)] == [A, B]


def test_one_pair_draws_one_mission_all_turn():
    table, drawn = open_table(), set()
    table.setup = replace(table.setup, pool=Pool(tuple(f"mission-{n}" for n in range(40))))
    for player, move in [(A, attack(B, "13", "10")), (B, attack(A, "5", "8"))] * 2:
        table.play(player, **move)
        drawn.add(table.last_battle.mission)
        table.play(player, "call_off", battle=table.last_battle.id)
    assert len(drawn) == 1


def test_a_disputed_battle_engages_nobody_but_protects_its_sectors():
    table = challenged()
    table.play(A, "report", battle=1, result="attacker")
    table.play(B, "dispute", battle=1, reason="I won")
    for _turn in range(2):
        for player, move in [(C, attack(B, "13", "15")), (A, attack(C, "15", "10"))]:
            with refused("sector_at_stake"):
                table.play(player, **move)
        table.fight(A, B, "8", "5", result="draw")
        table.end_turn()
    table.organise("rule", battle=1, result="attacker", reason="Seen")
    assert table.state.owners["13"] == A
    assert "13" in offers.targets(table.game, C).ground


def test_a_dispute_holds_the_turn_once():
    table = challenged(schedule=WEEK)
    table.play(A, "report", battle=1, result="attacker")
    table.play(B, "dispute", battle=1, reason="I won")
    table.at(table.clock.deadline)
    assert (table.stage, table.clock.deadline) == ((1, "combat"), table.now + 48 * HOUR)
    table.at(table.clock.deadline)
    assert table.stage == (2, "combat")


def test_an_unplayed_battle_is_decided_as_the_turn_ends():
    table = challenged(unplayed="defender")
    table.end_turn()
    assert (table.state.owners["10"], table.state.seats[B].played) == (B, 0)


def test_a_battle_can_be_carried_over():
    table = challenged()
    for player in (A, B):
        table.play(player, "carry_over", battle=1)
    table.end_turn()
    assert set(table.game.engagements()) == {A, B}
    table.organise("rule", battle=1, result="attacker", reason="Seen")
    assert table.state.owners["13"] == A


def test_a_player_with_no_land_deploys_at_any_moment():
    table = open_table([*REALMS, []])
    table.play(D, **attack(A, "3"))
    table.play(D, "deploy", sectors=["19", "22"])
    assert table.realm(D) == {"19", "22"}
    with refused("already_deployed"):
        table.play(D, "deploy", sectors=["1"])


def test_away_covers_this_turn_until_one_has_played():
    table = open_table()
    table.fight(A, B, "13", "10")
    for player in (A, C):
        table.play(player, "away")
    assert (table.state.seats[A].away, table.state.seats[C].away) == ((2,), (1,))


def test_an_away_player_who_played_after_all_can_return_at_once():
    table = open_table(recorded_games=True)
    table.play(A, "away")
    table.record(A, B)
    table.play(A, "return")
    assert offers.mode(table.game, A) == "act"
