"""Goes in order, then combat."""

from collections.abc import Iterable

from campaigns.rules import conquest
from campaigns.rules.moves import Action, Phase
from campaigns.rules.ways.way import Way


class InTurn(Way):
    acting_phase = Phase.CONQUEST

    @property
    def in_conquest(self) -> bool:
        return self.game.progress.phase == Phase.CONQUEST

    def open_turn(self, turn: int) -> None:
        conquest.open_conquest(self.game, turn)

    def act(self, player: int, action: Action) -> None:
        conquest.act(self.game, player, action)

    def may_act(self, player: int) -> bool:
        return conquest.has_go(self.game, player)

    def carry_on(self) -> None:
        if self.in_conquest:
            conquest.pass_the_go(self.game)

    def is_complete(self) -> bool:
        return not conquest.yet_to_act(self.game) if self.in_conquest else super().is_complete()

    def close_conquest(self) -> None:
        conquest.close_conquest(self.game)

    def expected(self) -> Iterable[int]:
        return self.game.progress.order

    def has_turn_ahead(self, player: int) -> bool:
        return self.in_conquest and player in conquest.yet_to_act(self.game)
