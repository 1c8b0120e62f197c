"""New Recruit's plain text, and BattleScribe's: `Unit [95 pts]: wargear` under priced headings."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from rosters.readers.exports.pasted import AMOUNT, POINTS, Export, Pasted, Priced, amount, sum_of
from rulekit.decoding import folded

_LONGEST_SECTION = 100
# The brackets may hold other costs too: [5 PL, 95pts, 1CP].
_PRICE = re.compile(
    rf"\[(?:[^\[\]]{{0,60}}?[^\W\d], ?)?(-?)({AMOUNT}) ?{POINTS}(?:,[^\[\]]{{0,60}})?\]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Entry:
    line: Pasted
    name: str
    points: Decimal
    has_wargear: bool


def recognises(lines: list[Pasted]) -> bool:
    entries = _entries(lines)
    return len(entries) > 1 or any(entry.has_wargear for entry in entries)


def read(lines: list[Pasted]) -> Export:
    entries = _entries(lines)
    name, titled = "", []
    if entries and (entries[0].name.endswith(" -") or entries[0].line.text.startswith("+++")):
        title = entries.pop(0)
        # The faction comes before the list's own name.
        name, titled = title.name.strip("#+- ").rpartition(" - ")[2], [title.points]
    forces = [entry for entry in entries if entry.line.text.lstrip("# ").startswith("++")]
    totals = [force.points for force in forces if folded(force.name) == "total"]
    if forces and not totals:
        totals = [*titled, sum((force.points for force in forces), Decimal())]
    body = [entry for entry in entries if not entry.name.startswith(("#", "+"))]
    margin = min((entry.line.indent for entry in body), default=0)
    body = [entry for entry in body if entry.line.indent == margin]
    if not any(line.text.startswith(("#", "+ ")) for line in lines):
        body = [entry for at, entry in enumerate(body) if not _is_bare_heading(body, at)]
    units = [Priced(entry.name, entry.points) for entry in body]
    totals = totals or titled
    total = sum_of(units) if sum_of(units) in totals else next(iter(totals), None)
    return Export(name, total, units)


def _entries(lines: list[Pasted]) -> list[_Entry]:
    """A line's first price is its own, and covers those after it and in the bullets below."""
    entries = []
    for line in lines:
        if not line.is_bullet and (price := _PRICE.search(line.text)):
            name, rest = line.text[: price.start()].strip(), line.text[price.end() :].strip("+ ")
            if not rest or rest.startswith(":"):
                points = -amount(price[2]) if price[1] else amount(price[2])
                entries.append(_Entry(line, name, points, bool(rest)))
    return entries


def _is_bare_heading(body: list[_Entry], at: int) -> bool:
    """A chat takes the # off headings. They are still the sum of the units that follow."""
    below = body[at + 1 : at + _LONGEST_SECTION]
    if body[at].has_wargear or not below or not below[0].has_wargear:
        return False
    return body[at].points in accumulate(entry.points for entry in below)
