from campaigns.rules import offers
from tests.campaigns.rules.table import FOUR, A, B, C, D, Table, attack, refused


def test_with_distant_attacks_off_there_is_no_air_assault():
    table = Table(FOUR, distant_attacks="off")
    assert offers.targets(table.game, A).air == []
    with refused("no_air_assaults"):
        table.play(A, **attack(D, "19"))


def test_a_last_resort_is_for_a_player_who_can_challenge_nobody_across_a_border():
    table = Table(FOUR, play="open", distant_attacks="last_resort")
    with refused("air_assault_last_resort"):
        table.play(A, **attack(D, "19"))
    table.play(B, **attack(C, "15", "13"))
    table.play(A, **attack(D, "19"))
    assert table.last_battle.is_air_assault
