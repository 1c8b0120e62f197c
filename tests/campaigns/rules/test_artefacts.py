import pytest

from campaigns.rules import actions, moves, seasons
from campaigns.rules.standings import points
from tests.campaigns.rules.table import A, B, Table, annex, attack, in_combat


def story(**sectors):
    artefacts = [{"name": n, "sector": s, "support": 30, "points": 2} for n, s in sectors.items()]
    return [{"artefacts": artefacts}]


def carried(table, player):
    return [artefact.name for artefact in seasons.carried_by(table.game, player)]


def test_an_artefact_lies_until_its_sector_is_held_and_then_adds_points_and_support():
    table = Table(story=story(Crown="6"))
    assert (carried(table, A), points(table.game, A)) == ([], 5)
    table.play(A, **annex("6"))
    assert (carried(table, A), points(table.game, A)) == (["Crown"], 8)
    table.play(B, **attack(A, "10", "13"))
    item = table.state.battles[1].support.defender.items[-1]
    assert (item.kind, item.points, item.name) == ("artefact", 30, "Crown")


def test_an_artefact_supports_only_the_defender_of_an_air_assault():
    table = Table([["1"], ["24"]], story=story(Crown="1", Orb="24"))
    support = actions.support_for(table.game, A, moves.Challenge(B, "24"))
    assert (support.attacker.total, support.defender.total) == (0, 30)


@pytest.mark.parametrize(
    ("report", "taken"),
    [
        ({"result": "attacker"}, ["Crown"]),
        ({"result": "attacker", "forfeit": True}, []),
        ({"result": "draw"}, []),
    ],
)
def test_only_a_played_win_takes_the_artefact_held_longest(report, taken):
    table = in_combat(story=story(Crown="23", Orb="13"))
    table.play(A, "report", battle=1, **report)
    table.end_turn()
    assert carried(table, A) == taken


def test_a_late_ruling_gives_the_artefact_back():
    table = in_combat(story=story(Crown="23"))
    table.play(A, "report", battle=1, result="attacker")
    table.end_turn()
    table.organise("rule", battle=1, result="void", reason="Wrong points")
    assert (carried(table, A), carried(table, B)) == ([], ["Crown"])


def test_a_player_who_withdraws_leaves_artefacts_for_a_neighbour_to_annex():
    table = Table([["1"], ["2"], ["24"]], story=story(Crown="2"))
    table.play(B, "withdraw")
    assert table.progress.artefacts[0].sector == "2"
    table.play(A, **annex("2"))
    assert carried(table, A) == ["Crown"]


def test_an_artefact_won_by_a_player_who_has_withdrawn_stays_in_play():
    table = in_combat(story=story(Crown="23"))
    table.play(A, "report", battle=1, result="attacker")
    table.play(A, "withdraw")
    table.end_turn()
    assert table.progress.artefacts[0].sector in table.realm(A)


def test_a_seasons_support_and_missions_last_for_it_and_its_sites_for_good():
    winter = {"support_per_sector": 10, "missions": ["snow"], "sites": {"1": "hive"}}
    table, seen = Table(story=[{}, winter], turns_per_season=1, dormant_after=0), []
    for _ in range(3):
        game = table.game
        total = actions.support_for(game, A, moves.Challenge(B, "13", "10")).attacker.total
        seen.append((total, "snow" in game.pool.missions, game.sites.get("1")))
        table.end_turn()
        table.organise("advance_season")
    assert seen == [(100, False, None), (20, True, "hive"), (100, False, "hive")]
