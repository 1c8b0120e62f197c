import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Dice:
    """Rolls depend only on a secret seed and their name, so asking twice re-rolls nothing."""

    seed: str

    def roll(self, sides: int, *name: object) -> int:
        return self._number(name) % sides + 1

    def shuffled(self, items: Iterable[T], *name: object) -> list[T]:
        return sorted(items, key=lambda item: self._number((*name, item)))

    def _number(self, name: tuple[object, ...]) -> int:
        text = "\x1f".join(map(str, (self.seed, *name)))
        return int.from_bytes(hashlib.sha256(text.encode()).digest())
