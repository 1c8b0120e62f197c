import pytest

from tests.missions.rules.adlg.games import Game


def dawn(a, b, initiatives=(1, 2)):
    return Game("dawn-attack").muster(21, initiatives).tap("bid", "a", bid=a).tap("bid", "b", bid=b)


@pytest.mark.parametrize(
    ("bids", "initiatives", "attacker", "losses"),
    [
        ((10, 4), (1, 2), "a", (10, 0)),
        ((5, 5), (1, 2), "b", (0, 5)),
        ((5, 5), (2, 2), None, (0, 0)),
    ],
)
def test_the_bid_then_the_initiative_decides_who_attacks(bids, initiatives, attacker, losses):
    game = dawn(*bids, initiatives)
    assert (game.state.attacker, game.losses) == (attacker, losses)
    assert game.last.disclosed


def test_a_sealed_bid_is_made_once_and_is_at_most_half_the_threshold():
    game = Game("dawn-attack")
    assert "threshold first" in game.refusal("bid", "a", bid=1)
    assert game.muster(21).refusal("bid", "a", bid=11).endswith("rounded down: 10.")
    assert game.tap("bid", "a", bid=10).refusal("bid", "a", bid=2) == "Each side bids once."


def test_nothing_that_the_rival_sees_depends_on_a_sealed_bid():
    def seen(game):
        tries = [game.refusal(name, "b") for name in ("deploy", "begin", "unit_lost", "end_phase")]
        return game.board("b"), game.board(), game.log, tries, game.refusal("bid", "b", bid=11)

    low, high = (Game("dawn-attack").muster().tap("bid", "a", bid=bid) for bid in (0, 10))
    assert seen(low) == seen(high)
    assert low.board("a") != high.board("a")


def test_the_defender_deploys_first_and_the_attacker_plays_first():
    game = dawn(6, 4)
    assert "Next: Carthage." in game.refusal("deploy", "a")
    assert "set-up" in game.refusal("begin", "a")
    for side in "bababa":
        game.tap("deploy", side)
    assert "No corps" in game.refusal("deploy", "b")
    assert game.refusal("begin", "b") == "The attacker plays first."
    assert game.tap("begin", "a").state.turn == 1


def test_open_bids_rise_in_turn_from_the_lower_initiative():
    game = Game("logistics").muster()
    assert "equal initiatives" in game.refusal("draw_lots")
    assert "Next: Rome." in game.refusal("bid", "b", bid=1)
    assert "which was 3" in game.tap("bid", "a", bid=3).refusal("bid", "b", bid=3)
    assert "threshold of 20" in game.refusal("bid", "b", bid=20)
    game.tap("bid", "b", bid=19)
    assert [button.action for button in game.buttons] == ["give_way"]
    assert game.tap("give_way", "a").losses == (0, 19)
    assert game.refusal("bid", "a", bid=5) == "The bidding is over."


def test_equal_initiatives_draw_lots_once():
    game = Game("logistics").muster(20, (2, 2))
    assert "draw lots" in game.refusal("bid", "a", bid=1)
    assert game.tap("draw_lots").last.disclosed
    assert {button.side for button in game.buttons} == {game.state.to_bid}
    assert "drawn once" in game.refusal("draw_lots")


def test_half_the_hungry_mediocre_units_start_with_a_hit_until_turn_two():
    game = Game("logistics").muster().tap("bid", "a", bid=2).tap("give_way", "b")
    assert "Only the loser" in game.refusal("count_mediocre", "a", units=5)
    assert game.tap("count_mediocre", "b", units=5).state.hits == 3
    assert "from turn 2" in game.tap("begin", "a").refusal("hit_recovered", "b")
    assert "no starting hit" in game.play_turn().refusal("hit_recovered", "a")
    assert game.tap("hit_recovered", "b").state.hits == 2


def test_no_bid_makes_a_normal_game():
    game = Game("logistics").muster().tap("give_way", "a").tap("give_way", "b")
    assert (game.state.hungry, game.losses) == (None, (0, 0))
    assert game.log[-1] == "Nobody bid, so this is a normal game."
