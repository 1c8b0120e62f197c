import pytest
from msgspec.structs import replace

from campaigns.rules import offers, simulation
from campaigns.rules.options import PRESETS, Claims, Options
from campaigns.rules.simulation.playing import play_out
from campaigns.rules.simulation.strategies import STRATEGIES
from tests.campaigns.rules.table import A, B, C, Table, annex, attack, board_of, refused

HELD = [["a", "b"], ["c", "d"], ["e"]]


def listed(realms=HELD, territories="abcdefgh", **settings):
    return Table(realms, board=board_of(*territories), adjacency="none", **settings)


@pytest.mark.parametrize(("each", "territories"), [(1, "abc"), (2, "abcdef"), (3, "abcdefghijk")])
def test_territories_are_dealt_with_no_bastion_and_the_first_turn_opens(each, territories):
    table = listed([[]] * 3, territories, starting_sectors=each)
    assert [len(table.realm(player)) for player in (A, B, C)] == [each] * 3
    assert (table.stage, table.state.sites) == ((1, "conquest"), {})


def test_the_deal_is_by_lot_and_needs_enough_for_everybody():
    assert len({frozenset(listed([[]] * 2, seed=str(n)).realm(A)) for n in range(20)}) > 5
    with refused("too_few_territories"):
        listed([[]] * 3, "abcde")


def test_every_territory_is_within_reach_and_none_by_a_distant_attack():
    table = listed()
    assert offers.targets(table.game, A) == offers.Targets(list("fgh"), list("cde"), [])
    with refused("territory_to_stake"):
        table.play(A, **attack(B, "c"))
    assert offers.targets(listed([[], ["c"]]).game, A).air == []


def test_only_the_engaged_territorys_site_gives_support():
    table = listed(sites={"c": "bastion", "d": "hive", "b": "spaceport"})
    table.play(A, **attack(B, "c", "a"))
    support = table.last_battle.support
    assert (support.attacker.total, support.defender.total) == (0, 150)
    assert support.attacker.front == support.defender.front == ()


def test_borders_that_the_list_happens_to_have_change_nothing():
    table = listed(territories=["abcdefgh"])
    table.play(A, **annex("h"))
    assert table.realm(A) == set("abh")


def test_two_orders_for_one_territory_are_fought_over_with_no_support():
    table = listed(HELD[:2], play="sealed")
    for player in (A, B):
        table.play(player, "plan", orders=[annex("h")])
    battle = table.last_battle
    assert (battle.kind, battle.target, battle.support.attacker.total) == ("contest", "h", 0)


def test_a_winner_with_nothing_may_claim_any_of_the_losers():
    table = listed([[], ["a", "b"]], "ab", play="open", recorded_games=True, claims=Claims(win=1))
    table.record(A, B)
    table.play(A, "claim", sector="b")
    assert table.realm(A) == {"b"}


def test_there_is_no_aid_no_border_to_correct_and_no_going_back_to_a_map():
    table = listed(teams={A: "N", C: "N"})
    table.play(A, **attack(B, "c", "a"))
    with refused("no_aid_without_map"):
        table.play(C, "aid", ally=A)
    with refused("no_borders"):
        table.organise("set_border", between=["a", "c"], exists=False, reason="A wall")
    with refused("option_fixed"):
        table.organise("set_options", options={"adjacency": "borders"}, reason="A map")


@pytest.mark.parametrize("options", [*PRESETS.values(), Options(play="sealed", pair_everyone=True)])
def test_bots_play_a_list_to_the_end_in_every_way_of_playing(options):
    options, board = replace(options, adjacency="none", seasons=1), board_of(*"abcdefghijklmn")
    trial = simulation.Trial(options, ("N", "S") * 3, {"a": "hive"}, 1, strategies=STRATEGIES)
    tally = play_out(trial, lambda hidden: board, 0)
    assert tally.winners
    assert tally.got_a_game
