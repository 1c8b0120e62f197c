"""JSON as people and their scripts write it, turned into the keys of a native map."""

import re
from collections import Counter
from typing import Any

from mapgraph.native import Map, Sector, check_size
from mapgraph.readers.reading import warn
from mapgraph.readers.vocabulary import HEADINGS, ONE_SIDED, meaning
from mapgraph.remarks import MapError, Remark
from rulekit.decoding import folded, tidy
from rulekit.text import gettext_noop

MAP_KEYS = {
    **dict.fromkeys(HEADINGS["place"] | {"adjacency", "graph"}, "sectors"),
    **dict.fromkeys(("edges", "links", "connections", "frontieres", "liens"), "borders"),
    **dict.fromkeys(("nom", "title", "titre"), "name"),
    **{folded(key): key for key in (*Map.__struct_fields__, "picture")},
}
SECTOR_KEYS = {"center": "centre", **{folded(key): key for key in Sector.__struct_fields__}}
SECTOR_MEANINGS = ("id", "name", "site", "value", "terrain", "note", "neighbours", "x", "y")


def native_keys(document: Any, warnings: list[Remark]) -> dict[str, Any]:
    """Whatever is not of the right type is passed on, to be refused with its place."""
    unused: dict[str, None] = {}
    if _is_adjacency(document):
        chart: dict[str, Any] = {"sectors": document}
    elif isinstance(document, list):
        chart = {"borders" if document and _ends(document[0]) else "sectors": document}
    else:
        chart = _renamed(document, {key: MAP_KEYS.get(folded(key)) for key in document}, unused)
    is_adjacency = isinstance(chart.get("sectors"), dict) and _is_adjacency(chart["sectors"])
    if _is_adjacency(sides := chart.get("borders", [])):
        chart["borders"] = [[own, other] for own in sides for other in _several(sides[own])]
    if isinstance(chart.get("borders"), list):
        chart["borders"] = [_ends(border) or border for border in chart["borders"]]
        if "sectors" not in chart and all(map(_ends, chart["borders"])):
            chart["sectors"] = list(dict.fromkeys(e for ends in chart["borders"] for e in ends))
    if not isinstance(chart.get("sectors"), list | dict):
        raise no_map()
    check_size(len(chart["sectors"]))
    chart["sectors"] = _sectors(chart["sectors"], unused)
    if isinstance(chart.setdefault("borders", []), list):
        _link(chart, warnings, adds_sectors=is_adjacency)
    warn(warnings, gettext_noop("These keys were not used: %(names)s."), list(unused))
    return chart


def no_map() -> MapError:
    return MapError(
        gettext_noop(
            "No map was found in this JSON. It needs a list of “sectors” and one of “borders”, "
            "or each sector with a list of its neighbours."
        )
    )


def _is_adjacency(document: Any) -> bool:
    """Each key is a sector, which shows in their naming one another."""
    if not isinstance(document, dict) or isinstance(document.get("sectors"), list | dict):
        return False
    named: set[str] = set()
    for entry in document.values():
        keyed = entry if isinstance(entry, dict) else {"neighbours": entry}
        others = _several(next((keyed[key] for key in keyed if meaning(key) == "neighbours"), []))
        if not all(isinstance(other, str) for other in others):
            return False
        named.update(map(folded, others))
    return not named.isdisjoint(map(folded, document))


def _renamed(
    entry: dict[str, Any], names: dict[str, str | None], unused: dict[str, None]
) -> dict[str, Any]:
    """Of two keys for one thing, the one that is spelt as in the format is used."""
    renamed = {}
    for key in sorted(entry, key=lambda key: names[key] != key):
        if entry[key] is None:
            continue
        if (name := names[key]) and name not in renamed:
            renamed[name] = entry[key]
        else:
            unused[tidy(key)] = None
    return renamed


def _id(value: Any) -> Any:
    is_whole = type(value) is int or (type(value) is float and value.is_integer())
    return str(int(value)) if is_whole else value


def _several(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [name for name in map(tidy, re.split("[,;]", value)) if name]
    return [] if value is None else list(map(_id, value if isinstance(value, list) else [value]))


def _ends(border: Any) -> list[str] | None:
    if isinstance(border, dict):
        ends = {meaning(key): value for key, value in border.items()}
        border = [ends.get("from"), ends.get("to")]
    pair = list(map(_id, border)) if isinstance(border, list) else []
    return pair if len(pair) == 2 and all(isinstance(end, str) for end in pair) else None


def _sectors(entries: list[Any] | dict[str, Any], unused: dict[str, None]) -> list[Any]:
    if isinstance(entries, dict):
        entries = [
            {"id": key} | (entry if isinstance(entry, dict) else {"neighbours": entry})
            for key, entry in entries.items()
        ]
    keys = {key for entry in entries if isinstance(entry, dict) for key in entry}
    names = {key: _sector_key(key) for key in keys}
    sectors = []
    for entry in entries:
        if isinstance(entry, dict):
            sector = _renamed(entry, names, unused)
            sector["id"] = _id(sector.get("id", sector.get("name")))
            if "x" in sector or "y" in sector:
                sector.setdefault("centre", [sector.pop("x", None), sector.pop("y", None)])
            sectors.append(sector)
        else:
            sectors.append({"id": _id(entry)})
    return sectors


def _sector_key(key: str) -> str | None:
    return SECTOR_KEYS.get(folded(key)) or (
        meaning(key) if meaning(key) in SECTOR_MEANINGS else None
    )


def _link(chart: dict[str, Any], warnings: list[Remark], *, adds_sectors: bool) -> None:
    """Adds the sectors' neighbours to the borders, whose ends may be ids or names in any case."""
    sectors = [sector for sector in chart["sectors"] if isinstance(sector["id"], str)]
    ids = {sector["id"]: sector["id"] for sector in sectors}
    aliases = {
        (folded(alias), sector["id"])
        for sector in sectors
        for alias in (sector["id"], sector.get("name"))
        if isinstance(alias, str)
    }
    uses = Counter(alias for alias, _ in aliases)
    loose = {alias: key for alias, key in aliases if alias and uses[alias] == 1}

    def find(end: Any) -> Any:
        return ids.get(end) or loose.get(folded(end), end) if isinstance(end, str) else end

    sides = [[s["id"], find(other)] for s in sectors for other in _several(s.pop("neighbours", []))]
    chart["borders"] = [list(map(find, b)) if _ends(b) else b for b in chart["borders"]] + sides
    links = dict.fromkeys((a, b) for a, b in sides if isinstance(b, str))
    if adds_sectors:
        added = list(dict.fromkeys(b for _, b in links if b not in ids))
        chart["sectors"] += [{"id": key} for key in added]
        template = gettext_noop("These are only named as neighbours, so check them: %(names)s.")
        warn(warnings, template, [tidy(key) for key in added])
    warn(warnings, ONE_SIDED, [tidy(f"{a} – {b}") for a, b in links if (b, a) not in links])
