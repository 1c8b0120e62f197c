"""The kind of site that a file's word means, and those that a CSV defines in its columns."""

from msgspec import ValidationError, convert

from mapgraph.icons import ICONS
from mapgraph.readers.vocabulary import KIND_HEADINGS, NOTHING, SITES, SITES_ELSEWHERE, YES
from mapgraph.remarks import MapError
from mapgraph.site_kinds import SiteKey, SiteKind
from mapgraph.sites import Kinds, free_key
from mapgraph.standard_sites import STANDARD
from rulekit.decoding import folded, tidy
from rulekit.spreadsheet import Grid, Row, number
from rulekit.text import gettext_noop

ICON_WORDS = {folded(word): icon for icon, drawn in ICONS.items() for word in (drawn.name, icon)}


class SiteWords:
    """A club's own kind is found by its key or its name, before any standard site's alias."""

    def __init__(self, kinds: Kinds) -> None:
        self.kinds = dict(kinds)
        self._keys: dict[str, SiteKey] = SITES_ELSEWHERE | SITES
        self._keys |= {folded(kind.name): key for key, kind in kinds.items()}
        self._keys |= {folded(key): key for key in (*kinds, *STANDARD)}
        self._defined: dict[SiteKey, SiteKind] = {}

    def find(self, word: str) -> SiteKey | None:
        return None if folded(word) in NOTHING else self._keys.get(folded(word))

    def define_from(self, table: Grid) -> None:
        """One row of a kind says what it is, and the others need only name it."""
        for row in table.rows:
            name = tidy(table.cell(row, "site"))
            said = {field: text for field in KIND_HEADINGS if (text := _cell(table, row, field))}
            if not said:
                continue
            if folded(name) in NOTHING or folded(name) in map(folded, STANDARD):
                raise MapError(
                    gettext_noop("Row %(row)s describes a site, so it needs a name of your own."),
                    row=row.number,
                )
            key, kind = self.find(name), _kind(name, said, row)
            if key not in self.kinds or key is None:
                key = free_key(name, self.kinds)
            if self._defined.setdefault(key, kind) != kind:
                raise MapError(
                    gettext_noop("Row %(row)s: “%(name)s” is already described in another way."),
                    row=row.number,
                    name=name,
                )
            self.kinds[key], self._keys[folded(name)] = kind, key


def _cell(table: Grid, row: Row, field: str) -> str:
    text = table.cell(row, f"site_{field}")
    return "" if folded(text) in (*NOTHING, "0", "false", "faux") else text


def _kind(name: str, said: dict[str, str], row: Row) -> SiteKind:
    fields: dict[str, object] = {"name": name[:80]}
    for field, text in said.items():
        fields[field] = _value(field, text)
        try:
            kind = convert(fields, SiteKind)
        except ValidationError:
            raise MapError(
                gettext_noop("Row %(row)s: “%(value)s” cannot go in the column “%(column)s”."),
                row=row.number,
                value=text[:80],
                column=f"site {field.replace('_', ' ')}",
            ) from None
    return kind


def _value(field: str, text: str) -> object:
    """The text itself if it is not what the field takes."""
    if field == "icon":
        return ICON_WORDS.get(folded(text), text)
    if field in ("supplies", "keeps_alert"):
        return folded(text) in YES or text
    if field in ("support", "points"):
        amount = number(text)
        # 1,000 could be one or a thousand.
        is_whole = amount is not None and amount.is_integer() and text[-4:] not in (",000", ".000")
        return int(amount) if is_whole and amount is not None else text
    return text
