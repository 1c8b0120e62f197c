"""Campaign lists in spreadsheets. Cells stay text, so that a bad one can be shown and mended."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rosters.readers.sheets_words import COLUMNS, NO, NO_LIMIT, TOTALS, TRAITS
from rosters.rules.models import MAX_MODELS, Model
from rulekit.csv_files import FORMULA, as_text, write_csv
from rulekit.decoding import folded, tidy
from rulekit.spreadsheet import YES, Grid, Row, SheetError, number, read_table
from rulekit.text import gettext_noop
from rulekit.words import Words, say

CELLS = ("name", "copies", "points", "swc", "availability", "wip", "strategos", "swc_bonus")
UNHEADED = ("name", "points", "swc", "availability", "wip", "traits")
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


def read_sheet(text: str) -> Sheet:
    table, notes = read_table(text, {**COLUMNS, **TRAITS}), list[Words]()
    if table.header and {"name", "points"} <= set(table.columns):
        known = {at for places in table.columns.values() for at in places}
        if unread := [c for at, c in enumerate(table.header.cells) if c and at not in known]:
            notes.append(say("These columns were left out: %(names)s.", names=", ".join(unread)))
    else:
        table = _unheaded(text)
        notes.append(
            say("With no header, columns are read as name, points, SWC, availability, WIP, traits.")
        )
    if len(table.rows) > 2 * MAX_MODELS:
        raise SheetError(gettext_noop("A list holds at most %(most)s models."), most=MAX_MODELS)
    lines = [line for row in table.rows if (line := _line(table, row, notes))]
    if not lines:
        raise SheetError(gettext_noop("There is no model below the header."))
    return Sheet(lines, notes)


def lines_of(models: Sequence[Model], commander: int | None = None) -> list[Line]:
    """Copies that follow one another share a line."""
    lines = []
    for model, run in groupby(enumerate(models, start=1), key=lambda pair: pair[1]):
        numbers = [at for at, _ in run]
        amounts = {name: getattr(model, name) for name in CELLS[2:]} | {"copies": len(numbers)}
        cells = {name: f"{amount:g}" if amount else "" for name, amount in amounts.items()}
        cells |= {"name": model.name, "points": str(model.points)}
        lines.append(Line(cells, list(model.traits), commander in numbers))
    return lines


def write_sheet(lines: Iterable[Line]) -> bytes:
    rows = [[*CELLS, "traits", "commander"]]
    for line in lines:
        name, *amounts = (line.cells[column] for column in CELLS)
        rows.append([as_text(name), *amounts, ", ".join(line.traits), "yes" * line.commander])
    return write_csv(rows)


def _unheaded(text: str) -> Grid:
    rows = read_table(text, {}).rows
    if not rows or number(rows[0].cell(1)) is None:
        raise SheetError(
            gettext_noop("No list was found. Give it a header with the columns Name and Points.")
        )
    return Grid(None, {name: [at] for at, name in enumerate(UNHEADED)}, rows)


def _line(table: Grid, row: Row, notes: list[Words]) -> Line | None:
    cells = {column: table.cell(row, column) for column in CELLS}
    if folded(cells["name"] or row.cell(0)) in TOTALS or _is_ruled_off(row):
        return None
    if sum(map(bool, row.cells)) == 1:
        text = tidy(row.cells[-1])[:80]
        notes.append(
            say("Row %(row)s has only “%(text)s”, and was left out.", row=row.number, text=text)
        )
        return None
    cells["name"] = re.sub(f"^'(?={FORMULA})", "", cells["name"])
    for column in CELLS[1:]:
        # Spreadsheets turn 1/2 into ½ as it is typed.
        halves = re.sub(r"(\d*) ?½", lambda half: f"{half[1] or 0}.5", cells[column])
        cells[column] = unicodedata.normalize("NFKC", halves)
        cells[column] = re.sub(r"(?i)^[-–—]$|^[x×] ?(?=\d)|(?<=\d) ?(x|pts?)$", "", cells[column])
    if folded(cells["availability"]) in NO_LIMIT:
        cells["availability"] = ""
    # A profile's SWC is printed as "+1" when it gives SWC instead of costing it.
    if cells["swc"].startswith("+") and not cells["swc_bonus"]:
        cells["swc"], cells["swc_bonus"] = "", cells["swc"][1:]
    line = Line(cells, row=row.number)
    unread = _read_traits(table, row, line)
    if table.header:
        unread += filter(None, row.cells[len(table.header.cells) :])
    if unread:
        text = ", ".join(unread)[:200]
        notes.append(say("Row %(row)s: “%(text)s” was not understood.", row=row.number, text=text))
    return None if line.is_blank else line


def _is_ruled_off(row: Row) -> bool:
    """A table pasted from a chat or a forum has dashes under its header."""
    return all(re.fullmatch(r"(:?-{2,}:?)?", cell) for cell in row.cells)


def _read_traits(table: Grid, row: Row, line: Line) -> list[str]:
    """From columns of ticks and from cells of words. Returns what is neither."""
    unread, written = [], []
    for column in (*TRAITS, "commander"):
        if (tick := table.cell(row, column)).casefold() in YES:
            written.append(column)
        elif tick.casefold() not in NO:
            unread.append(tick)
    for at in table.columns.get("traits", ()):
        for part in re.split(r"[,;/|+\n]", row.cell(at)):
            apart = all(folded(word) in TRAIT_OF for word in part.split())
            written += part.split() if apart and folded(part) not in TRAIT_OF else [part.strip()]
    for text in written:
        word = folded(text)
        # Profiles qualify their skills, as in "Doctor (+3)".
        if (bare := folded(text.partition("(")[0])) in TRAIT_OF and word not in TRAIT_OF:
            word = bare
        if level := re.fullmatch(r"strat[a-z]+ ?(?:l|n|level|niveau|niv)? ?(\d)", word):
            line.cells["strategos"] = level[1]
        elif word in COLUMNS["commander"]:
            line.commander = True
        elif word in TRAIT_OF:
            line.traits.append(TRAIT_OF[word])
        elif word:
            unread.append(text)
    return unread
