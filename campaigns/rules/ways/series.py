"""Each turn is one battle between the same two players."""

from campaigns.rules import series
from campaigns.rules.moves import Action
from campaigns.rules.ways.way import Way
from rulekit.refusal import Refusal


class Series(Way):
    def open_turn(self, turn: int) -> None:
        series.open_battle(self.game, turn)

    def act(self, player: int, action: Action) -> None:
        raise Refusal("wrong_phase", phase=self.game.progress.phase)
