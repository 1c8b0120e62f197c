"""Two armies, their losses, and whose phase it is."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from missions.rules.board import Side, other

MOST_THRESHOLD = 200
MOST_INITIATIVE = 20
MOST_COMMAND = 9
MOST_UNITS = 200


class ArmyAtTable(Struct, frozen=True):
    # Zero until its player has entered it.
    threshold: int = 0
    initiative: int = 0
    lost_for_good: int = 0
    recoverable: int = 0
    # Kept only when they broke the army, so that the verdict can say so.
    provisional: int = 0

    @property
    def losses(self) -> int:
        return self.lost_for_good + self.recoverable

    @property
    def broken(self) -> bool:
        return 0 < self.threshold <= self.losses + self.provisional


class Battle(Struct, frozen=True, kw_only=True):
    a: ArmyAtTable = ArmyAtTable()
    b: ArmyAtTable = ArmyAtTable()
    # Zero during the set-up.
    turn: int = 0
    first: Side = "a"
    active: Side = "a"
    conceded: Side | None = None

    @property
    def mustered(self) -> bool:
        return bool(self.a.threshold and self.b.threshold)

    def army(self, side: Side) -> ArmyAtTable:
        return self.a if side == "a" else self.b

    def with_army(self, side: Side, **changes: int) -> Self:
        return replace(self, **{str(side): replace(self.army(side), **changes)})

    def losing(self, side: Side, points: int) -> Self:
        return self.with_army(side, lost_for_good=self.army(side).lost_for_good + points)

    def next_phase(self) -> Self:
        active = other(self.active)
        return replace(self, active=active, turn=self.turn + (active == self.first))


# Its name in 0.1.0.
Army = ArmyAtTable
