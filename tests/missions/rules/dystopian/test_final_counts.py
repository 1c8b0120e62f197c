from tests.missions.rules.thumbs import Thumbs


def test_the_enemys_corner_is_worth_two_and_a_level_zone_nothing():
    game = Thumbs("ships-of-the-line").end_turns()
    game.tap("count", "a", zone_1=200, zone_2=100, zone_4=150)
    assert game.verdict is None
    game.tap("count", "b", zone_2=100, zone_3=90, zone_4=120)
    assert game.verdict == ("a", False, "Ann won on scenario points, 3 to 1.")


def test_zones_are_counted_once_and_only_after_the_last_turn():
    game = Thumbs("ships-of-the-line")
    assert game.refused("count", "a") == "too_early"
    game.end_turns().tap("count", "a").tap("count", "b")
    assert game.refused("count", "a", zone_1=10) == "already_counted"


def test_a_captured_bunker_beats_a_destroyed_one():
    game = Thumbs("focal-annihilation")
    game.tap("bunker", "a", fate="destroyed").tap("bunker", "b", fate="captured").end_turns()
    game.tap("island", "a", presence="contested").tap("island", "b", presence="alone")
    assert game.verdict == ("b", False, "Bob won on scenario points, 5 to 3.")


def test_a_lead_with_one_point_is_decided_on_losses():
    game = Thumbs("focal-annihilation").end_turns()
    game.tap("island", "a", presence="contested").tap("island", "b", presence="absent")
    assert game.refused("bunker", "a", fate="captured") == "already_counted"
    game.tap("losses", "a", inflicted=100).tap("losses", "b", inflicted=300)
    assert game.verdict[:2] == ("b", True)
    assert game.verdict[2].startswith("Nobody has the 2 scenario points")


def test_a_bunker_and_an_island_each_score_once():
    game = Thumbs("focal-annihilation").tap("bunker", "a", fate="captured")
    assert game.refused("bunker", "a", fate="destroyed") == "bunker_scored"
    assert game.refused("island", "a", presence="alone") == "too_early"
    game.end_turns().tap("island", "a", presence="absent")
    assert game.refused("island", "a", presence="alone") == "already_counted"
