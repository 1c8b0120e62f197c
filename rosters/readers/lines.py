"""A campaign list's rows as they were written, whatever they were read from."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import groupby

from rosters.readers.sheets_words import COLUMNS, TRAITS
from rulekit.decoding import folded
from rulekit.words import Words, say

TRAIT_OF = {word: trait for trait, words in TRAITS.items() for word in words}


@dataclass
class Line:
    """One profile as it was written. `row` is its number in the spreadsheet, if it has one."""

    cells: dict[str, str] = field(default_factory=dict)
    traits: list[str] = field(default_factory=list)
    commander: bool = False
    row: int | None = None

    @property
    def is_blank(self) -> bool:
        return not (self.traits or any(cell.strip() for cell in self.cells.values()))


@dataclass
class Sheet:
    """`notes` say what was guessed or left out."""

    lines: list[Line]
    notes: list[Words]


def read_trait(text: str, line: Line) -> bool:
    """Gives the line what the text names, and says whether it was understood."""
    word = folded(text)
    # Profiles qualify their skills, as in "Doctor (+3)", "Lieutenant L2" and "CH: Camouflage".
    bare = re.sub(r" [ln]\d$", "", folded(re.split(r"[(\[]", text)[0]))
    kind = re.search(r"\bcamouflage\b|\binfiltration\b|\bhacking device\b", bare)
    trait = TRAIT_OF.get(word) or TRAIT_OF.get(bare) or (kind and TRAIT_OF[kind[0]])
    if level := re.fullmatch(r"strat[a-z]+ ?(?:l|n|level|niveau|niv)? ?(\d)", word):
        line.cells["strategos"] = level[1]
    elif word in COLUMNS["commander"]:
        line.commander = True
    elif trait and not re.match("(no|not|non|sans|pas|anti) ", word):
        line.traits += [trait] * (trait not in line.traits)
    else:
        return not word
    return True


def shared_out(line: Line, copies: int, costs: dict[str, Decimal]) -> list[Line]:
    """Rows for models whose `costs` cover them all. What does not divide goes to the first."""
    shares = []
    for cost, whole in costs.items():
        step = 1 if cost == "points" else Decimal("0.5")
        each = whole / step // copies * step
        shares.append([whole - each * (copies - 1), *[each] * (copies - 1)])
    rows = []
    for own, run in groupby(zip(*shares, strict=True)):
        cells = {cost: f"{float(share):.12g}" for cost, share in zip(costs, own, strict=True)}
        rows.append(replace(line, cells={**line.cells, **cells, "copies": str(len(list(run)))}))
    return rows


def total_differs(stated: Decimal | None, listed: Decimal) -> list[Words]:
    if stated is None or stated == listed:
        return []
    differs = say(
        "The list’s total is %(total)s, but its units come to %(units)s.",
        total=f"{float(stated):.12g}",
        units=f"{float(listed):.12g}",
    )
    return [differs]
