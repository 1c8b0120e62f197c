import pytest

from campaigns.rules import events
from campaigns.rules.standings import points
from tests.campaigns.rules.table import (
    APART,
    REALMS,
    A,
    B,
    C,
    D,
    Table,
    annex,
    attack,
    in_combat,
    refused,
)

UNEVEN = [["1", "2", "3"], ["8", "13"], ["24"]]


def orders_drawn(realms, turn):
    orders = set()
    for seed in range(40):
        table = Table(realms, draw_order="random", seed=str(seed))
        if turn == 2:
            table.end_turn()
        orders.add(table.progress.order)
    return orders


def test_turn_one_is_wholly_by_lot():
    assert len(orders_drawn(UNEVEN, turn=1)) == 6


def test_later_turns_put_the_fewest_sectors_first_and_draw_only_ties():
    assert orders_drawn([["1", "2"], ["8", "13"], ["24"]], turn=2) == {(C, A, B), (C, B, A)}


def test_players_on_alert_go_first_for_one_turn():
    table = Table(UNEVEN)
    table.play(A, "alert")
    table.play(B, "alert")
    table.play(C, "pass")
    assert table.progress.order == (B, A, C)
    assert not any(seat.alert for seat in table.state.seats.values())
    table.end_turn()
    assert table.progress.order == (C, B, A)


def test_a_player_takes_one_action_and_only_on_their_go():
    table = Table()
    with refused("not_your_go"):
        table.play(B, "pass")
    table.play(A, "pass")
    with refused("already_acted"):
        table.play(A, "alert")


def test_an_engaged_player_has_no_go():
    table = Table()
    table.play(A, **attack(B, "13", "10"))
    assert table.progress.to_move == C
    with refused("engaged"):
        table.play(B, **annex("11"))
    with refused("opponent_engaged"):
        table.play(C, **attack(B, "13", "15"))


def test_a_player_who_has_had_their_go_can_be_challenged_and_keeps_what_they_annexed():
    table = Table()
    table.play(A, **annex("6"))
    table.play(B, **attack(A, "6", "8"))
    assert (table.state.battles[1].sides, table.state.owners["6"]) == ((B, A), A)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (attack(A, "5", "10"), "own_army"),
        (attack(9, "13", "10"), "unknown_player"),
        (attack(B, "99", "10"), "unknown_sector"),
        (attack(B, "13", "99"), "unknown_sector"),
        (attack(B, "12", "10"), "not_their_sector"),
        (attack(B, "13", "15"), "not_your_sector"),
        (attack(B, "13", "5"), "not_adjacent"),
        (attack(B, "23"), "stake_needed"),
        (annex("8"), "sector_taken"),
        (annex("5"), "sector_taken"),
        (annex("24"), "not_next_to_realm"),
        ({"type": "deploy", "sectors": ["1"]}, "already_deployed"),
    ],
)
def test_an_action_that_the_map_forbids_is_refused_with_its_rule(move, code):
    with refused(code):
        Table().play(A, **move)


def test_with_no_shared_border_any_sector_can_be_assaulted_and_nothing_is_staked():
    table = Table(APART)
    with refused("not_adjacent"):
        table.play(A, **attack(B, "18", "7"))
    table.play(A, **attack(B, "18"))
    assert (table.state.battles[1].source, table.state.battles[1].target) == (None, "18")


def test_team_mates_cannot_challenge_each_other():
    table = Table(teams={A: "North", B: "North", C: "South"})
    with refused("team_mate"):
        table.play(A, **attack(B, "13", "10"))
    assert table.play(A, **attack(C, "12", "10"))


def test_being_challenged_cancels_an_alert():
    table = Table()
    table.play(A, "alert")
    assert events.AlertLost(A) in table.play(B, **attack(A, "10", "13"))
    assert not table.state.seats[A].alert


def test_a_reserved_sector_counts_for_nobody_until_conquest_closes():
    table = Table(challenge_cancels_annexation=True)
    table.play(A, **annex("6"))
    assert points(table.game, A) == 5
    with refused("sector_taken"):
        table.play(B, **annex("6"))
    with refused("not_their_sector"):
        table.play(B, **attack(A, "6", "8"))
    table.play(B, **attack(C, "15", "13"))
    assert (table.stage, table.state.reserved) == ((1, "combat"), {})
    assert table.state.owners["6"] == A


def test_a_challenge_frees_a_reserved_sector_for_anyone():
    table = Table([*REALMS[:2], ["11"]], challenge_cancels_annexation=True)
    table.play(A, **annex("6"))
    table.play(B, **attack(A, "10", "13"))
    table.play(C, **annex("6"))
    assert table.state.owners["6"] == C


@pytest.mark.parametrize("sectors", [["19"], ["19", "22"], ["19", "24", "22"]])
def test_a_landless_player_deploys_in_up_to_three_connected_sectors(sectors):
    table = Table([[], *REALMS])
    table.play(A, "deploy", sectors=sectors)
    assert (table.realm(A), table.state.sites, table.progress.to_move) == (set(sectors), {}, B)


@pytest.mark.parametrize(
    ("sectors", "code"),
    [
        ([], "landing_size"),
        (["14", "19", "22", "24"], "landing_size"),
        (["1", "24"], "not_connected"),
    ],
)
def test_any_other_landing_is_refused(sectors, code):
    with refused(code):
        Table([[], *REALMS]).play(A, "deploy", sectors=sectors)


def test_a_landless_player_cannot_be_challenged_but_may_assault_from_the_air():
    table = Table([REALMS[0], [], *REALMS[1:]])
    with refused("opponent_landless"):
        table.play(A, **attack(B, "13"))
    table.play(A, "pass")
    table.play(B, **attack(D, "17"))
    assert table.state.battles[1].sides == (B, D)


def test_conquest_closes_once_everyone_has_acted_or_is_engaged():
    table = in_combat()
    assert (table.stage, table.progress.to_move) == ((1, "combat"), None)
    with refused("wrong_phase"):
        table.play(C, "pass")


def test_with_no_battle_combat_closes_at_once():
    table = Table()
    for player in (A, B, C):
        table.play(player, "pass")
    assert table.stage == (2, "conquest")


@pytest.mark.parametrize("meant_for", [{"turn": 2}, {"phase": "combat"}])
def test_a_move_meant_for_another_turn_or_phase_is_stale(meant_for):
    table = Table()
    with refused("stale"):
        table.play(A, "pass", **meant_for)
    assert table.play(A, "pass", turn=1, phase="conquest")
