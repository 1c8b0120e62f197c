import pytest
from msgspec.structs import replace

from tests.missions.rules.thumbs import Thumbs


def showing(card, **changes):
    game = Thumbs("destruction-on-demand").tap("advantage", "b")
    game.state = replace(game.state, card=card, **changes)
    return game


def test_more_points_win_after_the_fourth_turn():
    game = showing("small").tap("score", "a")
    assert game.verdict is None
    assert game.end_turns().verdict == ("a", False, "Ann won on scenario points, 1 to 0.")


def test_a_card_met_by_both_scores_for_both():
    state = showing("small", last_scorer="a").tap("both_score").state
    assert (state.points, state.last_scorer, state.draws) == ({"a": 1, "b": 1}, None, 2)


def test_a_card_that_was_met_goes_back_in_the_deck():
    game, drawn = showing("small"), set()
    for _ in range(40):
        game.state = replace(game.state, card="small")
        drawn.add(game.tap("score", "a").state.card)
    assert drawn == {"small", "medium", "large", "choice"}


@pytest.mark.parametrize(
    ("a", "b", "last", "chooser", "rival"),
    [(1, 2, "a", "a", "b"), (1, 1, "b", "a", "b"), (1, 1, "a", "b", "a"), (0, 0, None, "b", "a")],
)
def test_the_choice_goes_by_points_then_last_scorer_then_advantage(a, b, last, chooser, rival):
    game = showing("choice", points={"a": a, "b": b}, last_scorer=last)
    assert game.refused("score", rival) == "choice_awaited"
    assert game.refused("choose", rival, size="large") == "not_your_choice"
    assert game.tap("choose", chooser, size="large").state.target == "large"
    assert game.refused("choose", chooser, size="small") == "no_choice"


def test_only_discarding_the_face_up_card_draws_another():
    game = showing("small").tap("discard", size="large")
    assert (game.state.card, game.state.draws) == ("small", 1)
    assert game.tap("discard", size="small").state.card in ("medium", "choice")
    assert game.refused("discard", size="small") == "card_gone"


def test_a_choice_that_runs_out_is_made_again():
    game = showing("choice", chosen="small").tap("discard", size="small")
    assert game.refused("choose", "b", size="small") == "card_gone"
    assert game.tap("choose", "b", size="medium").state.target == "medium"


def test_the_choice_leaves_with_the_last_card_and_the_game_goes_on():
    game = showing("choice", sizes=("large",)).tap("discard", size="large")
    assert game.refused("score", "a") == game.refused("both_score") == "deck_empty"
    assert [button.action for button in game.buttons] == ["end_turn"]


def test_cards_are_played_only_during_the_four_turns():
    game = Thumbs("destruction-on-demand")
    assert game.refused("score", "a") == game.refused("end_turn") == "not_begun"
    assert game.tap("advantage", "a").refused("advantage", "b") == "already_begun"
    assert game.end_turns().refused("score", "a") == "fifth_turn"
