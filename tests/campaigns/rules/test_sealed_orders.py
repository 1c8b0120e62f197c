import pytest

from campaigns.rules import events, offers
from tests.campaigns.rules.table import TIMED, A, B, C, D, Table, annex, attack, refused

PASS = {"type": "pass"}
# Everyone borders 10, and A does so three times.
AROUND = [["5", "7", "8"], ["13", "16"], ["15"], ["12"]]


def sealed(*realms, **settings):
    return Table(*realms, play="sealed", **settings)


def closed(table, **orders):
    for name, own in orders.items():
        table.play("ABCD".index(name) + 1, "plan", orders=own)
    if table.progress.phase == "conquest":
        table.organise("close_phase")
    return table


def contested(**settings):
    return closed(sealed(AROUND, **settings), A=[annex("10")], B=[annex("10")])


def test_nobody_has_a_go_and_an_action_by_itself_is_refused():
    table = sealed(schedule=TIMED)
    assert (table.progress.to_move, table.clock.go_deadline) == (None, None)
    assert offers.duties(table.game) == dict.fromkeys((A, B, C), "orders")
    for move in (PASS, annex("6"), attack(B, "13", "10"), {"type": "alert"}):
        with refused("orders_only"):
            table.play(A, **move)


def test_everyone_sees_who_has_given_orders_and_nothing_more():
    table = sealed()
    assert table.play(A, "plan", orders=[annex("6")]) == [events.OrdersGiven(A)]
    assert table.play(A, "plan", orders=[annex("1")]) == []
    assert (table.progress.ready, "1" in table.state.owners) == ((A,), False)
    assert table.play(A, "plan", orders=[]) == [events.OrdersGiven(A, given=False)]


def test_conquest_closes_when_all_who_are_here_have_given_orders():
    table = sealed(AROUND)
    table.play(C, "away")
    table.play(D, "withdraw")
    table.play(B, "plan", orders=[attack(A, "8", "13")])
    assert table.stage == (1, "conquest")
    table.play(A, "plan", orders=[PASS])
    assert (table.stage, table.last_battle.sides) == ((1, "combat"), (B, A))


def test_conquest_does_not_wait_for_those_whose_battle_was_carried_over():
    table = closed(sealed(), A=[attack(B, "13", "10")])
    for player in (A, B):
        table.play(player, "carry_over", battle=1)
    assert (table.stage, table.progress.unready) == ((2, "conquest"), (C,))


def test_at_the_deadline_each_plays_their_first_legal_order_or_their_lasting_choice():
    table = sealed(AROUND, schedule=TIMED)
    table.play(C, "plan", orders=[attack(B, "13", "15"), annex("20"), annex("18")])
    table.play(B, "plan", orders=[annex("21")])
    table.play(A, "plan", orders=[attack(B, "13", "8")])
    table.play(D, "set_lasting_choice", choice="alert")
    table.at(table.clock.deadline)
    assert (table.last_battle.sides, table.realm(C)) == ((A, B), {"15", "20"})
    assert (table.realm(B), table.state.seats[D].alert) == ({"13", "16"}, True)


def test_two_who_annex_one_sector_fight_for_it():
    table = contested()
    battle = table.last_battle
    assert (battle.sides, battle.source, battle.target) == ((B, A), None, "10")
    assert (battle.support.attacker.total, battle.support.defender.total) == (0, 100)
    assert not battle.is_air_assault
    assert "10" not in table.state.owners


@pytest.mark.parametrize(("result", "holder"), [("attacker", B), ("defender", A), ("draw", None)])
def test_the_winner_takes_the_sector_and_a_draw_leaves_it_free(result, holder):
    table = contested(defender_captures=False)
    table.organise("rule", battle=1, result=result, reason="Seen")
    assert (table.stage, table.state.owners.get("10")) == ((2, "conquest"), holder)
    table.organise("rule", battle=1, result="void", reason="Misread")
    assert "10" not in table.state.owners


def test_a_third_players_order_for_it_is_not_legal():
    wanted = [annex("10"), annex("20")]
    table = closed(sealed(AROUND), A=wanted, B=wanted, C=wanted)
    assert (len(table.state.battles), table.realm(C)) == (1, {"15", "20"})


def test_there_is_no_fight_with_a_rival_who_is_engaged():
    orders = {"A": [annex("10")], "B": [attack(A, "8", "13")], "C": [annex("10")]}
    table = closed(sealed(AROUND), **orders)
    assert (len(table.state.battles), table.state.owners["10"]) == (1, A)


def test_there_is_no_fight_with_a_team_mate_or_from_afar():
    table = sealed(AROUND, teams={A: "North", B: "North"})
    closed(table, A=[annex("11")], B=[annex("11")], C=[annex("11")])
    assert (table.state.battles, table.state.owners["11"]) == ({}, A)


def test_an_artefact_in_the_sector_waits_for_the_winner():
    table = contested(story=[{"artefacts": [{"name": "Crown", "sector": "10"}]}])
    assert table.progress.artefacts[0].carrier is None
    table.organise("rule", battle=1, result="attacker", reason="Seen")
    assert table.progress.artefacts[0].carrier == B
