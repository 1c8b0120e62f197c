import pytest

from missions.catalogue import tracker_for
from missions.rules.mission import Objective
from missions.rules.tracker import Illegal
from missions.writing import Draft
from rulekit.dice import Dice
from web.words import word

DICE = Dice("seed")
OBJECTIVES = (Objective("100% of the hill", 2), Objective("Leader", 3, limit=1))
HILL, LEADER = {"objective": 0}, {"objective": 1}


class Game:
    def __init__(self, turns=2, objectives=OBJECTIVES):
        draft = Draft("Hill", turns=turns, objectives=objectives)
        self.tracker = tracker_for(draft.mission("hill", None))
        self.state, _ = self.tracker.open({}, DICE)

    def tap(self, name, side=None, values=None):
        self.state, tap = self.tracker.play(self.state, name, side, values or {}, DICE)
        return [word(line, {"a": "Ann", "b": "Bob"}) for line in tap.lines]

    def refusal(self, *tap):
        with pytest.raises(Illegal) as refused:
            self.tap(*tap)
        return word(refused.value.rule)

    def result(self):
        verdict = self.tracker.verdict(self.state)
        return verdict and (verdict.winner, word(verdict.why, {"a": "Ann", "b": "Bob"}))


@pytest.mark.parametrize(("side", "rival", "name"), [("a", "b", "Ann"), ("b", "a", "Bob")])
def test_the_higher_score_wins_after_the_last_turn(side, rival, name):
    game = Game()
    assert game.tap("score", side, HILL) == [f"{name} scored 2 points: 100% of the hill."]
    game.tap("score", side, HILL)
    game.tap("score", rival, LEADER)
    game.tap("end_turn")
    assert game.result() is None
    game.tap("end_turn")
    assert game.result() == (side, f"{name} scored more, 4 to 3.")
    assert game.refusal("end_turn").startswith("The game is over.")


def test_equal_scores_draw():
    game = Game(turns=1)
    game.tap("score", "a", LEADER)
    game.tap("score", "b", LEADER)
    game.tap("end_turn")
    assert game.result() == (None, "The score is level, at 3 each.")


def test_a_game_with_no_set_length_ends_when_the_players_say():
    game = Game(turns=None)
    game.tap("score", "b", HILL)
    for _ in range(10):
        game.tap("end_turn")
    assert game.result() is None
    game.tap("end_game")
    assert game.result()[0] == "b"


def test_a_side_that_concedes_loses_though_it_leads():
    game = Game()
    game.tap("score", "a", LEADER)
    game.tap("concede", "a")
    assert game.result() == ("b", "Ann conceded.")


def test_an_objective_at_its_limit_is_refused_and_no_longer_offered():
    game = Game()
    game.tap("score", "a", LEADER)
    assert game.refusal("score", "a", LEADER) == "A side can score “Leader” only 1 time."
    ours, theirs, _ = game.tracker.board(game.state, None).panels
    assert (len(ours.buttons), len(theirs.buttons)) == (1, 2)


def test_an_unknown_objective_is_refused():
    assert Game().refusal("score", "a", {"objective": 2}) == "This mission has no such objective."


def test_editing_a_mission_does_not_change_a_game_that_has_begun():
    game = Game(turns=1)
    game.tap("score", "a", LEADER)
    game.tracker = Game(turns=9, objectives=()).tracker
    game.tap("end_turn")
    assert game.result() == ("a", "Ann scored more, 3 to 0.")
