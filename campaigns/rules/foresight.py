"""Trying a move out for someone who may not know any secret, nor how the dice will fall."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from rulekit.dice import Dice

T = TypeVar("T")


class SecretAhead(Exception):
    """What comes next depends on a secret. It is raised whether or not anybody has one."""


@dataclass(frozen=True)
class UnrolledDice(Dice):
    """They give only what could not be otherwise."""

    seed: str = ""

    def roll(self, sides: int, *name: object) -> int:
        if sides > 1:
            raise SecretAhead
        return 1

    def shuffled(self, items: Iterable[T], *name: object) -> list[T]:
        if len(listed := list(items)) > 1:
            raise SecretAhead
        return listed
