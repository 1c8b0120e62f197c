from abc import ABC, abstractmethod
from collections.abc import Iterable

from campaigns.rules import combat
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Phase


class Way(ABC):
    """How a campaign's turns are taken. Reports, results, claims and seasons are common to all."""

    # The phase in which actions are taken. An order left in another is for the turn to come.
    acting_phase = Phase.COMBAT

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def open_turn(self, turn: int) -> None: ...

    @abstractmethod
    def act(self, player: int, action: Action) -> None:
        """Plays an action that was sent by itself, or refuses it."""

    def may_act(self, player: int) -> bool:
        return False

    def carry_on(self) -> None:  # noqa: B027
        """Plays whatever is due without anyone's move."""

    def is_complete(self) -> bool:
        """Whether the open phase has nothing left to wait for."""
        return not combat.unsettled(self.game)

    def close_conquest(self) -> None:
        raise NotImplementedError("This way of playing has no conquest phase.")

    def expected(self) -> Iterable[int]:
        """The players who can miss this turn."""
        return ()

    def has_turn_ahead(self, player: int) -> bool:
        """Whether the player has all of this turn before them, and so can be away for it."""
        return False
