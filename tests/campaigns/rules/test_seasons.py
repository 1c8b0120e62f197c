import pytest

from campaigns.rules import events
from campaigns.rules.options import PRESETS, Options
from tests.campaigns.rules.table import (
    DAY,
    TIMED,
    A,
    B,
    C,
    Table,
    annex,
    attack,
    in_combat,
    refused,
)


def test_a_season_ends_in_a_break_that_waits_for_the_organiser():
    table = Table(turns_per_season=2, schedule=TIMED)
    with refused("wrong_phase"):
        table.organise("advance_season")
    table.end_turn()
    table.end_turn()
    assert table.at(table.now + 90 * DAY) == []
    assert (table.stage, table.game.season, table.clock.deadline) == ((2, "season_break"), 1, None)
    with refused("wrong_phase"):
        table.organise("close_phase")
    table.organise("advance_season")
    assert (table.stage, table.game.season) == ((3, "conquest"), 2)
    assert table.clock.deadline == table.now + TIMED.conquest


def test_seasons_can_advance_by_themselves():
    table = Table(turns_per_season=1, auto_advance_seasons=True)
    table.end_turn()
    assert (table.stage, table.happened(events.SeasonOpened)[0].season) == ((2, "conquest"), 2)


def test_an_alert_lasts_through_the_break():
    table = Table(turns_per_season=1)
    for player, action in [(A, "pass"), (B, "pass"), (C, "alert")]:
        table.play(player, action)
    table.organise("advance_season")
    assert table.progress.order == (C, A, B)


@pytest.mark.parametrize("kind", ["start", "close_phase", "advance_season", "pause", "finish"])
def test_after_the_last_turn_the_campaign_is_finished_for_good(kind):
    table = Table(seasons=1, turns_per_season=1, schedule=TIMED)
    table.play(A, **annex("1"))
    table.end_turn()
    assert (table.stage, table.progress.winners) == ((1, "finished"), (A,))
    assert table.clock.wake_at is None
    with refused("finished"):
        table.organise(kind)


def test_finishing_early_counts_what_was_reported_and_annexed():
    table = Table(challenge_cancels_annexation=True)
    table.play(A, **annex("1"))
    table.organise("finish")
    assert table.progress.winners == (A,)
    table = in_combat()
    table.play(B, "report", battle=1, result="defender")
    table.organise("pause")
    table.organise("finish")
    assert (table.progress.winners, table.clock.paused_at) == ((B,), None)


def test_finishing_early_awards_no_unplayed_battle():
    table = Table(unplayed="attacker")
    table.play(A, **attack(B, "13", "10"))
    table.organise("finish")
    assert (table.state.battles[1].result, table.progress.winners) == ("void", (A, B, C))


def test_the_rulebook_is_sixteen_turns_and_the_other_presets_pay_for_fighting():
    assert (PRESETS["rulebook"], Options().turns) == (Options(), 16)
    assert next(iter(PRESETS.values())) == Options(points_per_battle=1, points_per_win=1)
    assert (PRESETS["one_day"].turns, PRESETS["one_day"].points_per_win) == (3, 1)
