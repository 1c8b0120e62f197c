from random import Random

import pytest

from tests.missions.rules.thumbs import Thumbs

SLUGS = ("destruction-on-demand", "ships-of-the-line", "focal-annihilation")


def begun(slug):
    game = Thumbs(slug)
    return game.tap("advantage", "a") if slug == "destruction-on-demand" else game


def level(slug):
    game = begun(slug).end_turns()
    for side in "ab":
        if slug == "ships-of-the-line":
            game.tap("count", side)
        elif slug == "focal-annihilation":
            game.tap("island", side, presence="alone")
    return game


@pytest.mark.parametrize("slug", SLUGS)
class TestEveryScenario:
    def test_level_points_give_a_marginal_victory_on_losses(self, slug):
        game = level(slug).tap("losses", "a", inflicted=120)
        assert game.verdict is None
        winner, marginal, why = game.tap("losses", "b", inflicted=300).verdict
        assert (winner, marginal) == ("b", True)
        assert "Bob inflicted more losses, 300 fleet points to 120" in why

    def test_level_points_and_equal_losses_are_a_draw(self, slug):
        game = level(slug).tap("losses", "a", inflicted=90).tap("losses", "b", inflicted=90)
        assert game.verdict[:2] == (None, False)
        assert game.refused("losses", "a", inflicted=100) == "game_over"

    def test_a_fifth_turn_is_refused(self, slug):
        assert begun(slug).end_turns().refused("end_turn") == "fifth_turn"

    def test_losses_are_refused_until_they_decide(self, slug):
        assert begun(slug).refused("losses", "a", inflicted=5) == "losses_not_needed"

    def test_every_offered_button_is_accepted_until_a_verdict(self, slug):
        for seed in range(20):
            game, random = Thumbs(slug, str(seed)), Random(seed)
            for _ in range(200):
                if not game.verdict:
                    game.wander(random)
            assert game.verdict and not game.buttons
