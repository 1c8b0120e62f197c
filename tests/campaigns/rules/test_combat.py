import pytest

from campaigns.rules import events
from campaigns.rules.standings import standings
from tests.campaigns.rules.table import (
    APART,
    HOUR,
    TIMED,
    A,
    B,
    C,
    D,
    Table,
    attack,
    in_combat,
    refused,
)


def reported(result="attacker", forfeit=False, **settings):
    table = in_combat(**settings)
    table.play(A, "report", battle=1, result=result, forfeit=forfeit)
    return table


def disputed(**settings):
    table = reported(**settings)
    table.play(B, "dispute", battle=1, reason="It was a draw")
    return table


def stakes(table):
    """Who holds the staked sector, and who the attacked one."""
    return table.state.owners["10"], table.state.owners["13"]


def record(table):
    battle = table.state.battles[1]
    return battle.result, battle.manner, battle.settled_by


def tallies(table):
    return [(table.state.seats[player].played, table.state.seats[player].won) for player in (A, B)]


def rule(table, result, **fields):
    return table.organise("rule", battle=1, result=result, reason="Seen", **fields)


@pytest.mark.parametrize(
    ("result", "options", "holders", "tally"),
    [
        ("attacker", {}, (A, A), [(1, 1), (1, 0)]),
        ("defender", {}, (B, B), [(1, 0), (1, 1)]),
        ("defender", {"defender_captures": False}, (A, B), [(1, 0), (1, 1)]),
        ("draw", {}, (A, B), [(1, 0), (1, 0)]),
    ],
)
def test_a_confirmed_result_moves_the_stake_and_ends_the_turn(result, options, holders, tally):
    table = reported(result, **options)
    table.play(B, "confirm", battle=1)
    assert (stakes(table), tallies(table), table.stage) == (holders, tally, (2, "conquest"))
    assert record(table) == (result, "played", "confirmation")


def test_a_forfeit_counts_as_won_but_not_as_played():
    table = reported(forfeit=True)
    table.play(B, "confirm", battle=1)
    assert (stakes(table), tallies(table)) == ((A, A), [(0, 1), (0, 0)])
    assert record(table) == ("attacker", "forfeit", "confirmation")


def test_a_failed_air_assault_costs_nothing():
    table = Table(APART)
    before = table.state.owners
    table.play(A, **attack(B, "18"))
    table.play(B, "report", battle=1, result="defender")
    table.end_turn()
    assert (table.state.owners, table.state.seats[B].won) == (before, 1)


def test_results_can_be_settled_during_conquest_but_apply_together_at_the_turns_end():
    table = Table([["10"], ["13"], ["15"], ["17"]])
    table.play(A, **attack(B, "13", "10"))
    table.play(A, "report", battle=1, result="attacker")
    table.play(B, "confirm", battle=1)
    with refused("opponent_engaged"):
        table.play(C, **attack(A, "10", "15"))
    table.play(C, **attack(D, "17", "15"))
    assert (stakes(table), table.stage) == ((A, B), (1, "combat"))
    table.organise("rule", battle=2, result="defender", reason="Seen")
    assert table.state.owners == {"10": A, "13": A, "15": D, "17": D}
    assert table.happened(events.WipedOut) == [events.WipedOut(B), events.WipedOut(C)]


@pytest.mark.parametrize(
    ("player", "move", "code"),
    [
        (B, {"type": "report", "result": "defender"}, "already_reported"),
        (B, {"type": "withdraw_report"}, "already_reported"),
        (A, {"type": "confirm"}, "own_report"),
        (A, {"type": "dispute", "reason": "No"}, "own_report"),
        (C, {"type": "confirm"}, "not_your_battle"),
        (C, {"type": "report", "result": "draw"}, "not_your_battle"),
        (B, {"type": "confirm", "result": "draw"}, "report_changed"),
        (B, {"type": "confirm", "forfeit": True}, "report_changed"),
        (B, {"type": "confirm", "battle": 2}, "unknown_battle"),
    ],
)
def test_after_a_report_the_other_side_can_only_confirm_or_dispute_it(player, move, code):
    with refused(code):
        reported().play(player, **{"battle": 1, **move})


def test_a_reporter_may_change_or_withdraw_the_report_until_it_is_answered():
    table = reported()
    table.play(A, "report", battle=1, result="draw")
    assert table.state.battles[1].report.result == "draw"
    assert table.play(A, "report", battle=1, result="draw") == []
    table.play(A, "withdraw_report", battle=1)
    with refused("no_report"):
        table.play(B, "confirm", battle=1)
    assert table.play(B, "report", battle=1, result="defender")


def test_a_dispute_freezes_the_report_but_the_disputer_may_give_way():
    table = disputed()
    with refused("in_dispute"):
        table.play(A, "report", battle=1, result="draw")
    with refused("in_dispute"):
        table.play(A, "withdraw_report", battle=1)
    table.play(B, "confirm", battle=1)
    assert stakes(table) == (A, A)


def test_a_report_that_nobody_answers_stands_at_the_deadline():
    table = reported(schedule=TIMED)
    table.at(table.clock.deadline)
    assert (record(table), stakes(table)) == (("attacker", "played", "silence"), (A, A))


@pytest.mark.parametrize(
    ("unplayed", "holders"), [("void", (A, B)), ("attacker", (A, A)), ("defender", (B, B))]
)
def test_an_unplayed_battle_follows_the_option_and_is_neither_played_nor_won(unplayed, holders):
    table = in_combat(schedule=TIMED, unplayed=unplayed)
    table.at(table.clock.deadline)
    assert (record(table), stakes(table)) == ((unplayed, "unplayed", "deadline"), holders)
    assert tallies(table) == [(0, 0), (0, 0)]


def test_a_roll_off_can_go_either_way_but_one_seed_always_gives_the_same():
    def rolled(seed):
        table = in_combat(unplayed="roll_off", seed=str(seed))
        table.end_turn()
        return table.state.battles[1].result

    results = [rolled(seed) for seed in range(12)]
    assert set(results) == {"attacker", "defender"}
    assert results == [rolled(seed) for seed in range(12)]


def test_a_dispute_holds_the_turn_for_a_ruling():
    table = disputed(schedule=TIMED)
    due = table.clock.deadline
    table.at(due)
    assert (table.stage, table.clock.deadline) == ((1, "combat"), due + 48 * HOUR)
    rule(table, "defender")
    assert (table.stage, stakes(table)) == ((2, "conquest"), (B, B))
    assert not table.clock.held_for_dispute


def test_the_hold_comes_once_and_the_dispute_then_stays_open_and_changes_nothing():
    table = disputed(schedule=TIMED)
    table.at(table.clock.deadline)
    table.at(table.clock.deadline)
    assert (table.stage, stakes(table), tallies(table)) == ((2, "conquest"), (A, B), [(0, 0)] * 2)
    assert {row.player: row.disputed for row in standings(table.game)} == {A: 1, B: 1, C: 0}
    with refused("battle_over"):
        table.play(B, "confirm", battle=1)
    assert table.play(A, **attack(B, "13", "10"))


def test_closing_by_hand_does_not_wait_for_a_ruling():
    table = disputed(schedule=TIMED)
    assert events.DisputeLeftOpen(1, (A, B)) in table.organise("close_phase")
    assert (table.stage, table.state.battles[1].status) == ((2, "conquest"), "disputed")


def test_a_void_battle_changes_nothing_and_is_not_played():
    table = disputed()
    rule(table, "void")
    assert (stakes(table), tallies(table), record(table)[0]) == ((A, B), [(0, 0)] * 2, "void")


def test_a_ruling_is_final_for_the_players_but_an_organiser_may_correct_it_within_the_turn():
    table = Table()
    table.play(A, **attack(B, "13", "10"))
    rule(table, "attacker")
    with refused("battle_settled"):
        table.play(B, "dispute", battle=1, reason="No")
    rule(table, "defender", forfeit=True)
    table.end_turn()
    assert (record(table), stakes(table)) == (("defender", "forfeit", "ruling"), (B, B))


@pytest.mark.parametrize("colleague", [None, C])
def test_an_organiser_who_fought_must_leave_the_ruling_to_one_who_did_not(colleague):
    table = disputed()
    with refused("judge_and_party"):
        rule(table, "attacker", organisers=(A, colleague))
    assert not rule(table, "attacker", organisers=(colleague, A))[0].own_battle


@pytest.mark.parametrize("organisers", [(A,), (A, B)])
def test_with_no_neutral_organiser_the_ruling_is_allowed_and_marked(organisers):
    assert rule(disputed(), "attacker", organisers=organisers)[0].own_battle
