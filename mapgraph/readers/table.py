"""CSV: a sector a row with its neighbours, or a border a row."""

import re
from collections import Counter

from msgspec import structs

from mapgraph.native import Map, Sector, carrying, check_size, checked
from mapgraph.readers.reading import Reading, listed, warn
from mapgraph.readers.sites import SiteWords
from mapgraph.readers.table_layouts import from_colons, from_matrix
from mapgraph.readers.vocabulary import HEADINGS, NOTHING, SITES, TERRAINS
from mapgraph.remarks import MapError, Remark
from mapgraph.site_kinds import LONGEST_RULE
from mapgraph.sites import Kinds
from mapgraph.standard_sites import STANDARD
from rulekit.decoding import folded, tidy
from rulekit.spreadsheet import Grid, Row, SheetError, number, read_rows, read_table
from rulekit.text import gettext_noop

DETAILS = ("name", "site", "value", "terrain", "x", "y", "note")


class Roll:
    """The sectors so far, found by id or name in any letter case."""

    def __init__(self) -> None:
        self.sectors: dict[str, Sector] = {}
        self.aliases: dict[str, str] = {}

    def add(self, sector: Sector) -> str:
        self.sectors[sector.id.casefold()] = sector
        check_size(len(self.sectors))
        for alias in (_loose(sector.id), _loose(sector.name or "")):
            # An alias that two sectors share finds neither.
            self.aliases[alias] = sector.id if self.aliases.get(alias) in (None, sector.id) else ""
        return sector.id

    def find(self, text: str) -> str | None:
        if sector := self.sectors.get(text.casefold()) or self.sectors.get(text.removesuffix(".0")):
            return sector.id
        return (self.aliases.get(alias) or None) if (alias := _loose(text)) else None


def read_csv(text: str, kinds: Kinds | None = None) -> Reading:
    """`kinds` are the sites that the file may name, besides the standard ones and its own."""
    warnings: list[Remark] = []
    try:
        table = _table(text, warnings)
    except SheetError as error:
        raise MapError(error.template, **error.params) from None
    roll, sites = Roll(), SiteWords(kinds or {})
    sites.define_from(table)
    border_list = _lists_borders(table)
    links: dict[tuple[str, str], None] = {}
    if not border_list:
        for row in table.rows:
            _enrol(roll, table, row, sites)
    for row in table.rows:
        owner = _enrol(roll, table, row, sites)
        for name in _neighbours(table, row, roll, whole=border_list):
            if border_list and _id(name, row).casefold() not in roll.sectors:
                roll.add(Sector(_id(name, row)))
            other = roll.find(name)
            if other is None:
                raise MapError(
                    gettext_noop("Row %(row)s: the neighbour “%(name)s” is not a sector."),
                    row=row.number,
                    name=name[:80],
                )
            links[owner, other] = None
    if not border_list or 2 * sum((b, a) in links for a, b in links) > len(links):
        template = gettext_noop("Borders listed on one side only were made two-way: %(names)s.")
        warn(warnings, template, [f"{a} – {b}" for a, b in links if (b, a) not in links])
    chart = Map(sectors=list(roll.sectors.values()), borders=list(links))
    return Reading(checked(carrying(chart, sites.kinds)), "csv", warnings)


def _loose(text: str) -> str:
    """Spreadsheets drop the zero from 01, and people drop accents."""
    return re.sub(r"^0+(?=\d)", "", folded(text))


def _table(text: str, warnings: list[Remark]) -> Grid:
    """With an `id` column, and every column of neighbours under `neighbours`."""
    if listing := from_matrix(read_rows(text, HEADINGS)) or from_colons(text):
        return listing
    table = read_table(text, HEADINGS)
    if table.header is None or _is_data(table.header, table):
        return _headless(read_rows(text, HEADINGS), warnings)
    columns = dict(table.columns)
    width = max((len(row.cells) for row in table.rows), default=0)
    keys = [at for key in ("id", "from", "place", "name") for at in columns.get(key, [])]
    named = {at for positions in columns.values() for at in positions}
    if not keys and 0 not in named:
        keys = [0]
    others = columns.get("neighbours", []) + columns.get("to", [])
    if not others and keys:
        # "Sector 1, Sector 2", or two columns of which only the first is known.
        twins = next((found[1:] for found in columns.values() if found[0] == keys[0]), [])
        others = twins or ([1] if width == 2 and named <= {0} else [])
    if not keys or not others:
        raise MapError(
            gettext_noop(
                "Row %(row)s needs the headings “id” and “neighbours”, or “from” and “to”."
            ),
            row=table.header.number,
        )
    # Neighbours spill into the columns with no heading that follow theirs.
    at = max(others) + 1
    while at < width and not table.header.cell(at):
        others, at = [*others, at], at + 1
    if "name" not in columns and "id" in columns and set(columns.get("place", [])) - set(others):
        columns["name"] = columns["place"]
    if columns.get("name", [None])[0] in (keys[0], *others):
        del columns["name"]
    if spare := [c for at, c in enumerate(table.header.cells) if c and at not in named | {*keys}]:
        ignored = [cell for cell in spare if table.header.cells.index(cell) not in others]
        warn(warnings, gettext_noop("These columns were not used: %(names)s."), ignored)
    rows = [row for row in table.rows if not _is_note(row, others)]
    return Grid(table.header, columns | {"id": keys[:1], "neighbours": others}, rows)


def _is_note(row: Row, neighbours: list[int]) -> bool:
    is_sum = folded(row.cells[0]) in ("total", "totals", "sum", "somme")
    return row.cells[0].startswith("# ") or (is_sum and not any(map(row.cell, neighbours)))


def _is_data(header: Row, table: Grid) -> bool:
    """Sectors may be called "Zone 1" or "X", which look like headings until they recur."""
    if "neighbours" in table.columns:
        return False
    cells = {cell.casefold() for cell in header.cells if cell}
    recurs = any(cell.casefold() in cells for row in table.rows for cell in row.cells)
    return recurs or (len(table.columns) == 1 and (len(cells) == 1 or not table.rows))


def _headless(rows: list[Row], warnings: list[Remark]) -> Grid:
    mentions = Counter(
        word.strip()
        for row in rows
        for cell in row.cells
        for word in {cell.casefold(), *re.split(r"[,;|/\s]", cell.casefold())}
        if word
    )

    def stands_apart(row: Row) -> bool:
        return all(mentions[c.casefold()] == 1 and number(c) is None for c in row.cells if c)

    start = 0
    while start < len(rows) and len(rows[start].cells) == 1 and stands_apart(rows[start]):
        start += 1
    if len(rows) > start + 2 and stands_apart(rows[start]):
        template = gettext_noop("Row %(row)s was taken for a header, and left out.")
        warnings.append(Remark(template, {"row": rows[start].number}))
        start += 1
    rows = rows[start:]
    width = max((len(row.cells) for row in rows), default=0)
    if width < 2:
        raise MapError(
            gettext_noop(
                "No map was found in this file. A CSV needs the columns “id” and “neighbours”, "
                "or “from” and “to”."
            )
        )
    columns = {"id": [0], "neighbours": list(range(1, width))}
    ids = {row.cells[0].casefold() for row in rows}
    for at in range(1, min(width, 20)) if width > 2 else ():
        values = [row.cell(at) for row in rows if row.cell(at)]
        if not values or any(value.casefold() in ids for value in values):
            continue
        if all(folded(value) in SITES or folded(value) in NOTHING for value in values):
            columns["site"] = [at]
        elif at == 1 and not any(ids & set(re.split(r"[,;|/\s]", v.casefold())) for v in values):
            columns["name"] = [at]
        else:
            continue
        columns["neighbours"].remove(at)
    return Grid(None, columns, rows)


def _lists_borders(table: Grid) -> bool:
    """If so, a sector needs no row of its own."""
    if "to" in table.columns:
        return True
    others = table.columns["neighbours"]
    if len(others) != 1 or any(key in table.columns for key in DETAILS):
        return False
    ids = {table.cell(row, "id").casefold() for row in table.rows}
    plural = table.header and folded(table.header.cell(others[0])).endswith("s")
    if plural and len(ids) == len(table.rows):
        return False
    for cell in {row.cell(others[0]).casefold() for row in table.rows} - ids:
        if re.search(r"[,;|\n]", cell):
            return False
        words = re.split(r"[\s/]+", cell)
        if len(words) > 1 and all(word in ids for word in words):
            return False
    return True


def _neighbours(table: Grid, row: Row, roll: Roll, *, whole: bool) -> list[str]:
    names = []
    for cell in filter(None, map(row.cell, table.columns["neighbours"])):
        if whole or tidy(cell).casefold() in roll.sectors:
            names.append(tidy(cell))
            continue
        for part in map(tidy, re.split(r"[,;|\n]", cell)):
            # A French spreadsheet's 2,3 comes back from an English one as 2.3.
            words = [word for word in re.split(r"[\s/+&.]+", part) if word not in ("and", "et")]
            split = not roll.find(part) and any(map(roll.find, words))
            names += words if split else [part]
    return [
        name
        for name in names
        if roll.find(name) or folded(name) not in NOTHING[: 2 if whole else None]
    ]


def _id(text: str, row: Row) -> str:
    if not 0 < len(text) <= 40:
        raise MapError(
            gettext_noop("Row %(row)s needs a sector id of 1 to 40 characters."), row=row.number
        )
    # Data tools write a column of whole numbers as 1.0, 2.0.
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def _enrol(roll: Roll, table: Grid, row: Row, sites: SiteWords) -> str:
    sector = Sector(
        _id(table.cell(row, "id"), row),
        name=table.cell(row, "name")[:80] or None,
        site=_site(table.cell(row, "site"), row, sites),
        value=_value(table.cell(row, "value"), row),
        terrain=TERRAINS.get(folded(table.cell(row, "terrain"))),
        centre=_centre(table.cell(row, "x"), table.cell(row, "y"), row),
        note=_note(table.cell(row, "note"), row),
    )
    earlier = roll.sectors.get(sector.id.casefold())
    if earlier is None:
        return roll.add(sector)
    if structs.replace(sector, id=earlier.id) not in (earlier, Sector(earlier.id)):
        raise MapError(
            gettext_noop("Row %(row)s: the sector “%(id)s” is already listed, with other details."),
            row=row.number,
            id=sector.id,
        )
    return earlier.id


def _site(cell: str, row: Row, sites: SiteWords) -> str | None:
    site = sites.find(cell)
    if site is None and folded(cell) not in NOTHING:
        raise MapError(
            gettext_noop("Row %(row)s: “%(name)s” is not a site. Use one of: %(names)s."),
            row=row.number,
            name=cell[:80],
            names=listed([*STANDARD, *sites.kinds], 30),
        )
    return site


def _note(cell: str, row: Row) -> str | None:
    if len(cell) > LONGEST_RULE:
        raise MapError(
            gettext_noop("Row %(row)s: a note can have %(limit)s characters."),
            row=row.number,
            limit=LONGEST_RULE,
        )
    return None if folded(cell) in NOTHING else cell


def _value(cell: str, row: Row) -> int:
    value = 1.0 if folded(cell) in NOTHING else number(cell)
    # 1,000 could be one or a thousand.
    if (
        value is None
        or not (value.is_integer() and 0 <= value <= 1000)
        or cell[1:] in (",000", ".000")
    ):
        raise MapError(
            gettext_noop(
                "Row %(row)s: the value “%(value)s” is not a whole number from 0 to 1000."
            ),
            row=row.number,
            value=cell[:80],
        )
    return int(value)


def _centre(across: str, down: str, row: Row) -> tuple[float, float] | None:
    if not across and not down:
        return None
    x, y = number(across), number(down)
    if x is None or y is None or max(abs(x), abs(y)) > 1e9:
        raise MapError(gettext_noop("Row %(row)s: x and y must both be numbers."), row=row.number)
    return x, y
