from campaigns.rules import events, offers
from campaigns.rules.standings import team_standings
from tests.campaigns.rules.table import A, B, C, D, Table, attack, board_of, refused

NORTH = {A: "North", C: "North"}


def at_war(**settings):
    table = Table(teams=NORTH, **settings)
    table.play(A, **attack(B, "13", "10"))
    return table


def test_team_mates_cannot_fight_and_their_points_add_up():
    table = Table(teams={**NORTH, B: "South"})
    with refused("team_mate"):
        table.play(A, **attack(C, "12", "10"))
    assert team_standings(table.game) == [("North", 10), ("South", 5)]


def test_aid_lengthens_one_front_line_and_brings_no_sites():
    table = at_war(sites={"15": "hive"})
    before = table.state.battles[1].support
    assert offers.allies_to_aid(table.game, C) == [A]
    table.play(C, "aid", ally=A)
    after = table.state.battles[1].support
    assert after.attacker.front == ("3", "5", "10", "15", "20")
    assert (before.attacker.total, after.attacker.total) == (100, 200)
    assert (after.defender, table.stage) == (before.defender, (1, "combat"))


def test_a_defender_can_be_aided_by_a_standing_order():
    table = Table(teams={B: "South", C: "South"})
    table.play(C, "plan", orders=[{"type": "aid", "ally": B}])
    table.play(A, **attack(B, "13", "10"))
    battle = table.state.battles[1]
    assert (battle.helpers, battle.support.attacker.total) == ((C,), 100)
    assert battle.support.defender.front == ("8", "9", "12", "13", "15")


def test_aid_needs_a_team_mate_in_an_unreported_ground_battle():
    table = at_war()
    for ally in (B, C):
        with refused("not_team_mate"):
            table.play(C, "aid", ally=ally)
    table.play(A, "report", battle=1, result="draw")
    with refused("nothing_to_aid"):
        table.play(C, "aid", ally=A)
    table = Table([["1"], ["24"], ["2"]], teams=NORTH)
    with refused("nothing_to_aid"):
        table.play(A, "aid", ally=C)
    table.play(A, **attack(B, "24"))
    with refused("nothing_to_aid"):
        table.play(C, "aid", ally=A)


def paired(realms, *paths, **settings):
    table = Table(realms, board=board_of(*paths), pair_everyone=True, **settings)
    table.organise("close_phase")
    return [(b.sides, b.source, b.target) for b in table.state.battles.values()]


def test_pair_everyone_pairs_as_many_neighbours_as_it_can():
    # A with B would leave C and D, at the two ends, with no neighbour.
    assert paired("bcad", "abcd") == [((A, C), "b", "a"), ((B, D), "c", "d")]


def test_those_left_over_are_paired_by_air_but_never_with_a_team_mate():
    assert paired(["a", "b", "c", ""], "ab", "c") == [((A, B), "a", "b"), ((D, C), None, "c")]
    assert paired("ab", "ab", teams={A: "North", B: "North"}) == []


def test_pair_everyone_leaves_out_the_engaged_the_away_and_the_dormant():
    table = Table("abcdef", board=board_of("abcdef"), pair_everyone=True)
    table.play(A, **attack(B, "b", "a"))
    table.play(D, "away")
    table.play(5, "withdraw")
    table.organise("close_phase")
    assert [(e.player, e.opponent) for e in table.happened(events.Challenged)] == [(A, B), (C, 6)]
