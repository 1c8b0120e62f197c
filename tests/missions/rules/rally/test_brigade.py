from random import Random

import pytest

from missions.rules.rally.course import Melee, course, on_turn
from tests.missions.rules.thumbs import Thumbs
from web.words import word


def after(result, turns=0):
    game = Thumbs("rally").tap("add", name="1st Line", result=result)
    for _ in range(turns):
        game.tap("next_turn")
    return game


def now(game):
    turn = on_turn(game.state.battalions[0].melee, game.state.turn)
    return turn.state, turn.move, turn.distance


def test_the_grid_lays_out_every_battalion_turn_by_turn():
    grid = after("fall_back", 1).tap("add", result="draw").board.panels[0].grid
    assert [" | ".join(map(word, row)) for row in grid.rows] == [
        "1st Line | Falling back at 2 UD | Halted at 2 UD | Unformed at 2 UD | Available at 2 UD",
        "Battalion 2 | – | Unformed at 1 UD | Available at 1 UD | Available",
    ]
    assert word(grid.header[grid.current]) == "Turn 2"


def test_a_card_gives_the_move_owed_and_the_turn_of_return():
    assert [word(note) for note in after("rout").board.panels[1].notes] == [
        "Routing. Pushed 1 UD, then 4 UD, back turned.",
        "Back at the melee on turn 8 at the quick step, 9 at the ordinary.",
    ]


def test_markers_and_action_points_follow_the_steps():
    def markers(result):
        return [(turn.marker, turn.action_points) for turn in course(Melee(result))]

    assert markers("draw") == markers("won") == [("red", 0), ("white", 1)]
    assert markers("fall_back") == [(None, 0), (None, 0), ("white", 1), ("white", 1)]
    assert on_turn(Melee("draw"), 3).action_points == 3


@pytest.mark.parametrize(
    ("result", "turns", "incidents", "expected"),
    [
        ("retreat", 1, ["small_arms"], ("retreating", 2, 5)),
        ("rout", 1, ["artillery"], ("routing", 4, 9)),
        ("rout", 1, ["general"], ("falling_back", 1, 6)),
        ("rout", 1, ["general", "artillery"], ("retreating", 2, 7)),
        ("fall_back", 2, ["general"], ("available", 0, 2)),
        ("retreat", 0, ["pursued"], ("routing", 6, 6)),
        ("rout", 0, ["pursued"], ("routing", 6, 6)),
        ("won", 0, ["pursues"], ("halted", 2, 1)),
    ],
)
def test_fire_generals_and_pursuit_change_the_turn_once(result, turns, incidents, expected):
    game = after(result, turns)
    for what in incidents:
        game.tap("incident", battalion=1, what=what)
        assert game.refused("incident", battalion=1, what=what) in ("once_a_turn", "pursuit_over")
    assert now(game) == expected


@pytest.mark.parametrize(
    ("result", "turns", "what", "code"),
    [
        ("fall_back", 0, "pursued", "cannot_be_pursued"),
        ("draw", 0, "pursues", "cannot_pursue"),
        ("rout", 1, "pursued", "pursuit_over"),
        ("rout", 0, "artillery", "too_early"),
        ("rout", 1, "small_arms", "no_effect"),
        ("retreat", 1, "artillery", "no_effect"),
        ("draw", 1, "general", "no_effect"),
    ],
)
def test_what_the_rules_forbid_is_neither_offered_nor_accepted(result, turns, what, code):
    game = after(result, turns)
    assert what not in [button.values.get("what") for button in game.buttons]
    assert game.refused("incident", battalion=1, what=what) == code


def test_a_new_melee_replaces_the_rally_under_way():
    game = after("rout", 3).tap("melee", battalion=1, result="retreat")
    assert now(game) == ("retreating", 3, 3)


def test_names_are_unique_and_a_removed_battalions_number_is_not_reused():
    game = after("won")
    assert game.refused("add", name="1ST LINE", result="rout") == "name_taken"
    game.tap("remove", battalion=1).tap("add", result="won")
    assert game.refused("melee", battalion=1, result="rout") == "unknown_battalion"


@pytest.mark.parametrize("seed", range(4))
def test_every_offered_button_is_accepted_and_nobody_wins(seed):
    game, random = Thumbs("rally"), Random(seed)
    for step in range(30):
        game.wander(random)
        if step % 3 == 0:
            game.tap("next_turn")
    assert game.verdict is None
