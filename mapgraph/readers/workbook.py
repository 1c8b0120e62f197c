"""A workbook, whose tabs are offered as a drawing's layers are."""

from msgspec import structs

from mapgraph.readers.reading import Choices, Reading, listed
from mapgraph.readers.table import read_csv
from mapgraph.readers.table_columns import has_map_headings
from mapgraph.remarks import MapError, Remark
from mapgraph.sites import Kinds
from rulekit.decoding import folded, tidy
from rulekit.spreadsheet import SheetError
from rulekit.text import gettext_noop
from rulekit.workbooks import read_workbook


def read_map_workbook(data: bytes, choices: Choices, kinds: Kinds | None) -> Reading:
    try:
        tabs = read_workbook(data)
    except SheetError as error:
        raise MapError(error.template, **error.params) from None
    maps: dict[str, Reading] = {}
    faults: dict[str, MapError] = {}
    for name, text in tabs.items():
        try:
            maps[name] = read_csv(text, kinds)
        except MapError as error:
            faults[name] = error
    tab = _named(choices.layer, list(tabs)) if choices.layer else _likeliest(tabs, maps)
    if tab in faults:
        raise faults[tab]
    warnings = maps[tab].warnings
    if len(tabs) > 1:
        template = gettext_noop("Only the tab “%(name)s” was read. Tabs: %(names)s.")
        warnings = [Remark(template, {"name": tab, "names": listed(list(tabs))}), *warnings]
    layers = [(name, len(reading.chart.sectors)) for name, reading in maps.items()]
    return structs.replace(maps[tab], warnings=warnings, layers=layers, choices=Choices(layer=tab))


def _likeliest(tabs: dict[str, str], maps: dict[str, Reading]) -> str:
    """A tab that is headed as a map comes first even if it has a fault, which is then told."""

    def merit(name: str) -> tuple[bool, int]:
        return has_map_headings(tabs[name]), len(maps[name].chart.borders) if name in maps else 0

    return max(tabs, key=merit)


def _named(wanted: str, tabs: list[str]) -> str:
    for name in sorted(tabs, key=lambda name: name != wanted):
        if folded(name) == folded(wanted):
            return name
    raise MapError(
        gettext_noop("This workbook has no tab “%(name)s”. Tabs: %(names)s."),
        name=tidy(wanted)[:80],
        names=listed(tabs, 20),
    )
