import random

import msgspec
import pytest

from missions.catalogue import catalogue
from rulekit.words import Words
from tests.missions.rules.adlg.games import NAMES, Game, begun
from web.words import word

SLUGS = [slug for slug, mission in catalogue().items() if mission.game == "art-de-la-guerre"]
every_scenario = pytest.mark.parametrize("slug", SLUGS)


def test_there_are_eleven_scenarios():
    assert len(SLUGS) == 11


@every_scenario
def test_an_army_is_beaten_when_its_losses_reach_its_threshold(slug):
    game = begun(slug).tap("points_lost", "b", points=17).tap("unit_lost", "b")
    assert game.ending is None
    game.tap("points_lost", "b")
    assert game.ending == (
        "a",
        "Carthage became demoralised: losses of 20 reach the threshold of 20.",
    )
    assert game.buttons == []


@every_scenario
def test_both_armies_breaking_at_once_is_a_draw(slug):
    winner, why = begun(slug).tap("both_lose", a=20, b=21).ending
    assert winner is None
    assert why.startswith("Both armies are beaten at once.")


@every_scenario
def test_conceding_gives_the_rival_the_game(slug):
    assert begun(slug).tap("concede", "a").ending == ("b", "Rome conceded.")


def test_the_set_up_keeps_its_order():
    game = Game("valour-of-generals")
    assert "threshold first" in game.refusal("begin", "a")
    assert "already entered" in game.muster().refusal("muster", "a", threshold=9, initiative=0)
    assert "not begun" in game.refusal("unit_lost", "a")
    assert "already begun" in game.tap("begin", "b").refusal("begin", "a")


def test_a_turn_is_one_phase_for_each_player():
    game = Game("valour-of-generals").muster().tap("begin", "b")
    assert game.refusal("end_phase", "a") == "This is the phase of Carthage."
    assert game.tap("end_phase", "b").state.turn == 1
    assert game.tap("end_phase", "a").state.turn == 2


def test_points_can_be_recovered_but_eliminated_units_cannot():
    game = begun("valour-of-generals").tap("unit_lost", "a").tap("points_lost", "a")
    assert game.tap("point_recovered", "a").losses == (2, 0)
    assert "entered as points" in game.refusal("point_recovered", "a")


def sentences(shown):
    if isinstance(shown, Words):
        yield word(shown, NAMES)
    elif isinstance(shown, msgspec.Struct):
        yield from sentences(msgspec.structs.astuple(shown))
    elif isinstance(shown, tuple):
        for part in shown:
            yield from sentences(part)


def fill_in(game, button, chance):
    values = {}
    for field in game.tracker.actions()[button.action].fields:
        if field.name == "threshold":
            values[field.name] = chance.randint(6, 30)
        elif field.kind == "number":
            values[field.name] = chance.randint(field.least, 3)
    return values | button.suggested | button.values


@every_scenario
@pytest.mark.parametrize("seed", range(4))
def test_every_offered_button_is_accepted_until_the_game_ends(slug, seed):
    chance = random.Random(seed)
    game = Game(slug, str(seed))
    while not game.ending:
        assert all(sentences(game.board("a")))
        before, outcomes = game.state, []
        for button in game.buttons:
            game.tap(button.action, button.side, **fill_in(game, button, chance))
            assert game.last.lines
            if button.action != "concede":
                outcomes += [game.state] * (4 if button.action == "end_phase" else 1)
            game.state = before
        game.state = chance.choice(outcomes)
    assert all(sentences(game.board()))
