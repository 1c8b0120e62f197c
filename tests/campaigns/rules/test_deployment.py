import pytest

from campaigns.rules import deployment, events
from mapgraph.board import Board
from mapgraph.generators.hexes import hex_map
from rulekit.dice import Dice
from tests.campaigns.rules.table import (
    HOUR,
    MONDAY,
    TIMED,
    WEEKLY,
    A,
    B,
    C,
    Table,
    board_of,
    paris,
    refused,
)

FIRST = {A: ["5", "7", "10"], B: ["13", "16", "18"], C: ["12", "15", "17"]}


def deploying(players=3, **settings):
    return Table([[]] * players, **settings)


def second_round(**settings):
    table = deploying(**settings)
    for player, sectors in FIRST.items():
        table.play(player, "deploy", sectors=sectors)
    return table


def test_a_campaign_needs_two_players():
    with refused("too_few_players"):
        deploying(1)


def test_a_deployment_needs_five_sectors_a_player():
    assert deploying(2, board=board_of("abcdefghij")).progress.phase == "deployment"
    with refused("map_too_small"):
        deploying(2, board=board_of("abcdefghi"))


def test_a_given_position_has_no_deployment_and_no_added_bastion():
    table = Table([["a"], ["b"]], board=board_of("ab"))
    assert (table.stage, table.state.sites) == ((1, "conquest"), {})


def test_the_order_is_drawn_by_lot():
    orders = {deploying(draw_order="random", seed=str(n)).progress.order for n in range(40)}
    assert len(orders) == 6


def test_the_second_round_runs_backwards_and_then_conquest_opens():
    table = second_round()
    with refused("not_your_go"):
        table.play(A, "deploy", sectors=["3", "4"])
    for player, sectors in [(C, ["9", "20"]), (B, ["8", "23"]), (A, ["3", "4"])]:
        table.play(player, "deploy", sectors=sectors)
    assert table.stage == (1, "conquest")


@pytest.mark.parametrize(
    ("pick", "code"),
    [
        ({"sectors": []}, "pick_size"),
        ({"sectors": ["5", "7"]}, "pick_size"),
        ({"sectors": ["5", "7", "10", "8"]}, "pick_size"),
        ({"sectors": ["5", "7", "7"]}, "sector_repeated"),
        ({"sectors": ["5", "7", "23"]}, "not_connected"),
        ({"sectors": ["5", "7", "99"]}, "unknown_sector"),
        ({"sectors": ["5", "7", "10"], "bastion": "5"}, "no_bastion_now"),
    ],
)
def test_a_first_pick_is_three_connected_sectors_and_nothing_more(pick, code):
    with refused(code):
        deploying().play(A, "deploy", **pick)


@pytest.mark.parametrize(
    ("sectors", "code"),
    [(["20", "24"], "not_next_to_first_pick"), (["9", "10"], "sector_taken"), (["9"], "pick_size")],
)
def test_a_second_pick_is_two_free_neighbours_of_the_first(sectors, code):
    with refused(code):
        second_round().play(C, "deploy", sectors=sectors)


def test_with_no_free_group_of_three_a_pick_holds_the_largest_there_is():
    table = deploying(2, board=board_of("ab", *"cdefghij"))
    with refused("not_connected"):
        table.play(A, "deploy", sectors=["a", "c", "d"])
    table.play(A, "deploy", sectors=["c", "a", "b"])
    table.play(B, "deploy", sectors=["d", "e", "f"])
    assert table.realm(B) == set("def")


def test_a_hemmed_in_player_takes_every_free_neighbour_and_makes_up_the_number():
    table = deploying(2, board=board_of("abcdefghij"))
    table.play(A, "deploy", sectors=list("abc"))
    table.play(B, "deploy", sectors=list("def"))
    with refused("not_next_to_first_pick"):
        table.play(B, "deploy", sectors=list("ij"))
    table.play(B, "deploy", sectors=list("jg"))
    table.play(A, "deploy", sectors=list("hi"))
    assert (table.realm(A), table.realm(B)) == (set("abchi"), set("defgj"))


@pytest.mark.parametrize(
    ("sites", "named", "placed"),
    [({}, "17", "17"), ({}, "20", "20"), ({}, None, "12"), ({"12": "hive"}, None, "15")],
)
def test_the_bastion_goes_where_named_or_on_the_first_sector_with_no_site(sites, named, placed):
    table = second_round(sites=sites)
    table.play(C, "deploy", sectors=["9", "20"], bastion=named)
    assert table.state.sites == {**sites, placed: "bastion"}


@pytest.mark.parametrize("sector", ["12", "5", "24"])
def test_the_bastion_cannot_go_on_a_site_or_outside_the_five(sector):
    with refused("bad_bastion"):
        second_round(sites={"12": "hive"}).play(C, "deploy", sectors=["9", "20"], bastion=sector)


def test_five_sectors_that_all_have_sites_get_no_bastion():
    sites = dict.fromkeys(["12", "15", "17", "9", "20"], "spaceport")
    table = second_round(sites=sites)
    table.play(C, "deploy", sectors=["9", "20"])
    assert table.state.sites == sites


def test_a_campaign_can_do_without_the_starting_bastion():
    table = second_round(starting_bastion=False)
    with refused("no_bastion_now"):
        table.play(C, "deploy", sectors=["9", "20"], bastion="9")
    table.organise("close_phase")
    assert table.state.sites == {}


def test_deployment_gets_one_conquest_duration_shared_among_the_picks_left():
    table = deploying(schedule=TIMED)
    assert (table.clock.deadline, table.clock.go_deadline) == (MONDAY + 6 * HOUR, MONDAY + HOUR)
    table.play(A, "deploy", sectors=FIRST[A])
    assert table.clock.go_deadline == MONDAY + 6 * HOUR / 5


def test_on_a_calendar_deployment_gets_half_the_time_to_the_first_closing():
    table = deploying(schedule=WEEKLY)
    assert table.clock.deadline == MONDAY + 29 * HOUR
    table.at(table.clock.deadline)
    assert (table.stage, table.clock.deadline) == ((1, "conquest"), paris("2027-01-06T20:00"))


def test_a_pick_that_runs_out_is_made_with_room_to_grow():
    table = deploying(2, schedule=TIMED)
    table.play(A, "deploy", sectors=["1", "2", "5"])
    [made] = table.at(table.clock.go_deadline)
    assert (made.player, made.chosen) == (B, "default")
    assert table.setup.board.around(made.sectors).isdisjoint(table.realm(A))
    assert len(table.game.free_around(made.sectors)) >= 2


def test_closing_deployment_makes_every_pick_that_is_left():
    table = deploying()
    table.organise("close_phase")
    assert [event.player for event in table.happened(events.Deployed)] == [A, B, C, C, B, A]
    assert [len(table.realm(player)) for player in (A, B, C)] == [5, 5, 5]
    assert sorted(table.state.owners[sector] for sector in table.state.sites) == [A, B, C]


def test_dealt_land_is_what_closing_deployment_would_give_and_the_first_turn_opens():
    closed = deploying()
    closed.organise("close_phase")
    dealt = deploying(deployment="dealt", schedule=TIMED)
    assert (dealt.state.owners, dealt.state.sites) == (closed.state.owners, closed.state.sites)
    assert {event.chosen for event in dealt.happened(events.Deployed)} == {"dealt"}
    assert (dealt.stage, dealt.clock.deadline) == ((1, "conquest"), MONDAY + 6 * HOUR)


def plainly_picked(game, player):
    """The rule as the manual gives it, with the whole map weighed for each sector."""
    rivals = game.board.distances([s for s in game.owners if s not in game.realm(player)])

    def appeal(sector):
        room = game.free_around(game.board.around([sector]) | {sector})
        return min(rivals.get(sector, 4), 4), len(room)

    pick, picked = deployment.next_pick(game, player), []
    while ways := deployment.ways_on(game, pick, picked):
        picked.append(max(game.dice.shuffled(ways, "pick", 1, player), key=appeal))
    return picked


@pytest.mark.parametrize("land", ["players", "teams"])
@pytest.mark.parametrize(
    ("board", "players"),
    [
        (Board(hex_map(8, 1)), 8),
        (Board(hex_map(4, 2)), 7),
        (board_of("ab", "cd", "efg", *"hijklmno"), 3),
    ],
)
def test_picks_made_together_are_those_that_would_be_made_one_by_one(board, players, land):
    settings = {"board": board, "land": land, "teams": {n: "NSW"[n % 3] for n in range(9)}}
    table = deploying(players, **settings)
    while table.progress.phase == "deployment":
        player = table.progress.to_move
        table.play(player, "deploy", sectors=plainly_picked(table.game, player))
    assert deploying(players, deployment="dealt", **settings).state.owners == table.state.owners


def test_on_a_vast_map_a_pick_is_drawn_without_weighing_every_sector(monkeypatch):
    board, drawn, shuffled = Board(hex_map(100, 1)), [], Dice.shuffled

    def counted(dice, items, *name):
        drawn.append(len(items))
        return shuffled(dice, items, *name)

    monkeypatch.setattr(Dice, "shuffled", counted)
    table = deploying(2, board=board, deployment="dealt")
    assert max(drawn) < 20
    assert [len(board.groups(table.realm(player))[0]) for player in (A, B)] == [5, 5]
