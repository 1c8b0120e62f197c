"""A total with its reasons, so that a page can show where it came from."""

from msgspec import Struct

from rulekit.words import Words

FACES = 20


class Term(Struct, frozen=True):
    reason: Words
    value: int


def terms(*pairs: tuple[Words, int]) -> tuple[Term, ...]:
    """The first is the base, and always shown; the others only if they count."""
    base, *modifiers = (Term(reason, value) for reason, value in pairs)
    return (base, *(term for term in modifiers if term.value))


def total(parts: tuple[Term, ...]) -> int:
    return sum(term.value for term in parts)


def chance(target: int) -> int:
    """The percentage of d20 rolls at or under the target."""
    return max(0, min(target, FACES)) * 100 // FACES
