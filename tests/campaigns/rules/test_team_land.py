import pytest

from campaigns.rules import claims, events
from campaigns.rules.options import Claims
from tests.campaigns.rules.table import FOUR, A, B, C, D, Table, annex, attack, refused

TEAMS = {A: "North", D: "North", B: "South", C: "South"}


def war(realms=FOUR, teams=TEAMS, play="open", **settings):
    return Table(realms, teams=teams, land="teams", play=play, recorded_games=True, **settings)


def test_the_team_with_most_points_wins_though_a_rival_leads_the_players():
    table = Table(FOUR, teams=TEAMS, victor="team")
    table.organise("award", to=A, points=2, reason="Painting")
    table.organise("finish")
    assert table.happened(events.Finished) == [events.Finished((B, C), ("South",))]


@pytest.mark.parametrize(
    ("teams", "code"),
    [({A: "North", B: "South"}, "team_needed"), (dict.fromkeys(TEAMS, "All"), "one_team")],
)
def test_every_seat_needs_a_team_and_every_team_a_rival(teams, code):
    with refused(code):
        war(teams=teams)


def test_any_member_attacks_from_any_sector_and_names_any_member_of_the_holding_team():
    table = war()
    table.fight(D, C, "13", "10")
    assert table.game.holdings(D) == {"13", "19", "22"}
    assert table.realm(A) == table.realm(D) == {*FOUR[0], "13", "19", "22"}
    assert table.happened(events.Captured) == [events.Captured(D, B, "13", 1)]
    table.organise("rule", battle=1, result="defender", reason="Misread")
    assert (table.state.owners["13"], table.state.owners["10"]) == (B, C)
    table.organise("rule", battle=1, result="void", reason="Never played")
    assert table.state.owners["10"] == A


def test_fronts_support_and_sites_are_those_of_one_realm():
    sites = {"19": "manufactorum", "9": "power_source"}
    table = war(sites=sites)
    alone = Table([FOUR[0] + FOUR[3], FOUR[1] + FOUR[2]], sites=sites)
    for each in (table, alone):
        each.play(A, **attack(B, "13", "10"))
    assert table.last_battle.support == alone.last_battle.support
    assert table.last_battle.effects == alone.last_battle.effects != ()


@pytest.mark.parametrize("play", ["open", "in_turn"])
def test_a_sector_is_in_one_battle_at_a_time(play):
    table = war(play=play)
    table.play(A, **attack(B, "13", "10"))
    for move in (attack(D, "10", "15"), attack(D, "10", "13")):
        with refused("sector_at_stake"):
            table.play(C, **move)
    table.play(C, **attack(D, "7", "12"))


def test_annexing_and_claims_start_from_the_whole_realm():
    table = war(play="in_turn", claims=Claims(win=1))
    table.play(A, **annex("24"))
    table.record(D, C)
    assert {"1", "8", "15"} <= set(claims.claimable(table.game, D))
    table.play(D, "claim", sector="8")
    table.organise("rule", battle=1, result="void", reason="Never played")
    assert (table.state.owners["24"], table.state.owners["8"]) == (A, B)


def test_a_dormant_members_land_is_open_only_once_the_whole_team_is_dormant():
    table = war()
    table.play(B, "withdraw")
    assert not table.game.is_abandoned("13")
    table.play(C, "withdraw")
    assert table.game.is_abandoned("13")


def test_a_last_sector_and_a_landing_mean_the_teams():
    table = war([["10"], ["13"], ["15"], []], claims=Claims(win=2))
    with refused("already_deployed"):
        table.play(D, "deploy", sectors=["1"])
    table.record([A, D], [B, C])
    table.play(A, "claim", sector="13")
    with refused("last_sector"):
        table.play(D, "claim", sector="15")


def test_there_is_no_aid():
    table = war(play="in_turn")
    table.play(A, **attack(B, "13", "10"))
    with refused("no_aid"):
        table.play(C, "aid", ally=B)
