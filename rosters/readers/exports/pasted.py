"""What the text exports share: lines as a chat or a forum leaves them, and prices."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from rosters.readers.lines import Sheet
from rulekit.decoding import tidy

MAX_LINE = 1000
MAX_LINES = 10_000
# A mark before exactly three digits separates thousands: no game prices in thousandths.
AMOUNT = r"\d{1,3}(?:[,. '’]\d{3}){1,2}|\d{1,7}(?:[.,]\d{1,2})?"
POINTS = r"(?:points?|pts?|punkte|pkte?|puntos|ptos|punti)\.?"
BULLETS = tuple("•◦·∙●○▪■‣⁃*-–—.")
_MARKUP = re.compile(
    r"(?i)```(?:\w+$)?|\x1b\[[\d;]*m|\*\*|\[img\][^\[]*\[/img\]"
    r"|\[/?(?:b|i|u|url|size|color|code|quote|spoiler)(?:=[^\]]{0,500})?\]"
)


@dataclass(frozen=True)
class Pasted:
    """A line that is not blank."""

    text: str
    indent: int

    @property
    def is_bullet(self) -> bool:
        return self.text.startswith(BULLETS)


@dataclass(frozen=True)
class Priced:
    name: str
    points: Decimal


@dataclass
class Export:
    """`total` is the list's own. Only a format that tells more than prices has `profiles`."""

    name: str
    total: Decimal | None
    units: list[Priced] = field(default_factory=list)
    profiles: Sheet | None = None


def pasted_lines(text: str) -> list[Pasted]:
    lines = []
    for whole in text.splitlines()[:MAX_LINES]:
        line = _MARKUP.sub("", re.sub(r"^(?:> ?)+", "", whole[:MAX_LINE])).expandtabs(4)
        if words := tidy(line):
            lines.append(Pasted(words, len(line) - len(line.lstrip())))
    return lines


def amount(written: str) -> Decimal:
    """Of text that matches `AMOUNT`."""
    return Decimal(re.sub(r"\D(?=\d{3})", "", written).replace(",", "."))


def sum_of(units: list[Priced]) -> Decimal:
    return sum((unit.points for unit in units), Decimal())
