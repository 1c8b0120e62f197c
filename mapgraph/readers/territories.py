"""A list of territories as people type it, or paste it from a document or a spreadsheet."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from mapgraph.readers.vocabulary import HEADINGS
from mapgraph.remarks import MapError
from rulekit.decoding import folded, tidy
from rulekit.spreadsheet import Row, SheetError, read_rows
from rulekit.text import gettext_noop

MOST_TERRITORIES = 500
TITLE_ROWS = 3

COLUMNS = {
    **dict.fromkeys(HEADINGS["name"] | HEADINGS["place"], "name"),
    **dict.fromkeys(HEADINGS["site"], "site"),
    **dict.fromkeys(HEADINGS["value"], "value"),
    **dict.fromkeys(("income", "revenue", "revenu", "revenus", "gain", "gains"), "income"),
    **dict.fromkeys(("boon", "boons", "bonus", "benefit", "effect", "rule", "rules"), "boon"),
    **dict.fromkeys(("note", "notes", "text", "description", "special", "special rule"), "boon"),
    **dict.fromkeys(("avantage", "atout", "effet", "regle", "regles", "texte"), "boon"),
}
# After a number, any other word is part of a boon: "+1 armour".
MONEY = ("credit", "cred", "gold", "coin", "crown", "ducat", "or", "ecu", "couronne")
BULLET = re.compile(r"^[ \t]*(?:[-–—*+]\s+|[•◦▪·]\s*|\d+[.)]\s+|\d+ ?[-–—:] (?=\D))", re.MULTILINE)
RULED_LINE = re.compile(r"^[-=_|: ]+$", re.MULTILINE)
AFTER_NAME = re.compile(r"\s*:\s+|\s*:$|\s[-–—=]\s|\s*[–—]\s*|(?<=\D):")
EACH_TURN = r"(?: ?/ ?| (?:a|per|each|par) )(?:turn|tour)"
AMOUNT = re.compile(
    rf"\+? ?(\d{{1,3}}(?:[ ,]\d{{3}})+|\d{{1,9}}) ?([^\W\d]+)?(?:{EACH_TURN})?\.?", re.IGNORECASE
)
BETWEEN_PHRASES = re.compile(r"(,(?!\d{3}\b) ?|; ?|\. | [-–—] | ?[()] ?)")


@dataclass
class Territory:
    line: int
    name: str = ""
    boon: str = ""
    site: str = ""
    value: int | None = None
    # Gained each turn, by the counter's name as typed. A bare number has none.
    income: dict[str, int] = field(default_factory=dict)

    def add_to_boon(self, text: str) -> None:
        self.boon = "\n".join(filter(None, (self.boon, text)))


def singular(word: str) -> str:
    """For matching the names of counters."""
    return folded(word).removesuffix("s")


def read_territories(text: str, counters: Collection[str] = ()) -> list[Territory]:
    """`counters` are the names of those that the campaign already has."""
    own = set(map(singular, counters))
    rows = _rows(RULED_LINE.sub("", text), own)
    found: list[Territory]
    if (at := _header_among(rows, own)) is None:
        has_title = bool(rows) and [_column(cell, own) for cell in rows[0].cells] == ["name"]
        found = [_from_phrases(row, {*MONEY, *own}) for row in rows[has_title:]]
    else:
        found = list(_from_table(rows[at].cells, rows[at + 1 :], own))
    if not found:
        raise MapError(gettext_noop("Type or paste the territories, one on each line."))
    if len(found) > MOST_TERRITORIES:
        raise MapError(
            gettext_noop("This list has %(count)s territories; the limit is %(limit)s."),
            count=len(found),
            limit=MOST_TERRITORIES,
        )
    for territory in found:
        if not territory.name:
            raise MapError(gettext_noop("Line %(line)s has no name."), line=territory.line)
    return found


def _rows(text: str, own: set[str]) -> list[Row]:
    plain = BULLET.sub("", text)
    lines = [Row(n, [tidy(line)]) for n, line in enumerate(plain.split("\n"), 1) if tidy(line)]
    if names := _run_together(lines):
        return names
    for mark in "\t;|,":
        if mark in plain:
            try:
                rows = read_rows(f"sep={mark}\n{plain}", {})
            except SheetError as error:
                if mark == "\t":
                    raise MapError(error.template, **error.params) from None
                continue
            if _header_among(rows, own) is not None:
                # Under headings, a name is whatever its cell holds.
                return read_rows(f"sep={mark}\n{text}", {})
            if mark != "," and 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows):
                return rows
    return _paragraphs(lines) or lines


def _run_together(lines: list[Row]) -> list[Row]:
    """Names with commas between them, on one line or wrapped over several."""
    whole = " ".join(line.cells[0] for line in lines)
    if AFTER_NAME.search(whole) or not all(line.cells[0][-1] in ",;" for line in lines[:-1]):
        return []
    names = filter(None, map(tidy, re.split("[,;]", whole)))
    return [Row(lines[0].number, [name]) for name in names]


def _paragraphs(lines: list[Row]) -> list[Row]:
    """A name, a sentence or two under it, then an empty line."""
    blocks: list[Row] = []
    for line in lines:
        if blocks and blocks[-1].number + len(blocks[-1].cells) == line.number:
            blocks[-1].cells.extend(line.cells)
        else:
            blocks.append(Row(line.number, [*line.cells]))
    is_prose = all(
        not AFTER_NAME.search(block.cells[0].rstrip(":")) and len(block.cell(1).split()) > 2
        for block in blocks
    )
    return blocks if is_prose and len(blocks) > 1 else []


def _without_rate(heading: str) -> str:
    return re.sub(f"{EACH_TURN}$", "", tidy(heading), flags=re.IGNORECASE)


def _column(heading: str, own: set[str]) -> str:
    bare = re.sub(r"\(.*\)", "", _without_rate(heading))
    if singular(heading) in own or singular(bare) in MONEY:
        return "counter"
    return COLUMNS.get(folded(bare), "")


def _header_among(rows: list[Row], own: set[str]) -> int | None:
    for at, row in enumerate(rows[:TITLE_ROWS]):
        named = [column for cell in row.cells if (column := _column(cell, own))]
        if len(named) > 1 or (named == ["name"] and row.cells[1:]):
            return at
    return None


def _from_table(headings: list[str], rows: list[Row], own: set[str]) -> Iterator[Territory]:
    columns = [_column(heading, own) for heading in headings]
    named_at = next((columns.index(kind) for kind in ("name", "") if kind in columns), 0)
    for at in range(len(columns)):
        is_numbers = all(_amount(row.cell(at), ()) for row in rows if row.cell(at))
        if not columns[at] and is_numbers:
            columns[at] = "counter" if at > named_at else "index"
    for row in rows:
        territory = Territory(row.number, tidy(row.cell(named_at)))
        for at, cell in enumerate(row.cells):
            heading, column = (headings[at], columns[at]) if at < len(columns) else ("", "boon")
            if at != named_at and column != "index" and folded(cell):
                _take_cell(territory, heading, column, cell, {*MONEY, *own})
        yield territory


def _take_cell(territory: Territory, heading: str, column: str, cell: str, money: set[str]) -> None:
    amount = _amount(cell, money)
    if column == "site":
        territory.site = tidy(cell)
    elif amount and column == "value":
        territory.value = amount[1]
    elif amount and column == "counter":
        territory.income[_without_rate(heading)] = amount[1]
    elif amount and column == "income":
        territory.income[amount[0]] = amount[1]
    else:
        territory.add_to_boon(cell if column == "boon" or not heading else f"{heading}: {cell}")


def _amount(text: str, money: Collection[str]) -> tuple[str, int] | None:
    found = AMOUNT.fullmatch(text.strip())
    if not found or (found[2] and singular(found[2]) not in money):
        return None
    return found[2] or "", int(re.sub(r"\D", "", found[1]))


def _from_phrases(row: Row, money: set[str]) -> Territory:
    first, *cells = row.cells[1:] if row.cells[1:] and row.cells[0].isdecimal() else row.cells
    name, *rest = AFTER_NAME.split(tidy(first), maxsplit=1)
    if not (rest or cells):
        name, *rest = re.split(r", ?| (?=\(.*\D\)$)", name, maxsplit=1)
    territory = Territory(row.number, name.strip('*_" '))
    for cell in (*rest, *cells):
        territory.add_to_boon(_without_income(territory, cell, money))
    return territory


def _without_income(territory: Territory, text: str, money: set[str]) -> str:
    """Takes out each phrase that is an amount. A bare number is one only at the end."""
    parts = BETWEEN_PHRASES.split(text)
    for at in range(0, len(parts), 2):
        amount = _amount(parts[at], money)
        in_brackets = "(" in parts[at - 1] and at > 0
        if amount and (amount[0] or at == len(parts) - 1):
            territory.income[amount[0]] = amount[1]
            gone = slice(max(at - 1, 0), at + 1 + (in_brackets or not at))
            parts[gone] = [""] * len(parts[gone])
    left = "".join(parts).strip(' "')
    return left[1:-1] if re.fullmatch(r"\([^()]*\)", left) else left
