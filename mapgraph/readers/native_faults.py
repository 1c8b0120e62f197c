"""What is wrong with a native map that does not fit its format, in words for its author."""

import json
from typing import Any, get_args

import msgspec
from msgspec import Struct, structs

from mapgraph.icons import ICONS
from mapgraph.native import Map, Sector, SectorId, Terrain
from mapgraph.readers.json_layouts import no_map
from mapgraph.remarks import MapError
from mapgraph.site_kinds import LONGEST_RULE, SiteKind
from rulekit.decoding import tidy
from rulekit.text import gettext_noop

SECTOR_FAULTS = {
    "name": gettext_noop("Sector %(id)s: a name is text in quotes, of 80 characters at most."),
    "value": gettext_noop(
        "Sector %(id)s: the value “%(value)s” is not a whole number from 0 to 1000."
    ),
    "terrain": gettext_noop("Sector %(id)s: “%(value)s” is not a terrain. Use one of: %(names)s."),
    "centre": gettext_noop("Sector %(id)s: its centre must be two numbers, such as [40, 35]."),
    "shape": gettext_noop(
        "Sector %(id)s: its shape must be a list of polygons, each a list of rings, "
        "each a list of three points or more."
    ),
    "note": gettext_noop(
        "Sector %(id)s: a note is text in quotes, of %(limit)s characters at most."
    ),
}
OTHER_SECTOR_FAULT = gettext_noop("Sector %(id)s: its “%(key)s” cannot be “%(value)s”.")


def fault_in(document: dict[str, Any]) -> MapError:
    if "format" in document and _misfit({"format": document["format"]}, Map):
        return MapError(
            gettext_noop(
                "This map is in format “%(value)s”, and this site reads formats 1 and 2. "
                "If it comes from a newer Salient, update this one."
            ),
            value=_shown(document["format"]),
        )
    for number, sector in enumerate(document["sectors"], start=1):
        if not _fits(sector, Sector):
            return _sector_fault(number, sector)
    borders = document["borders"]
    for border in borders if isinstance(borders, list) else [borders]:
        if not _fits(border, tuple[SectorId, SectorId]):
            return MapError(
                gettext_noop(
                    "“%(value)s” is not a border. “borders” is a list of pairs of sector ids, "
                    'such as [["1", "2"], ["2", "3"]].'
                ),
                value=_shown(border),
            )
    kinds = document.get("site_kinds")
    for key, kind in kinds.items() if isinstance(kinds, dict) else ():
        if not _fits(kind, SiteKind):
            return _kind_fault(_shown(key), kind)
    if field := _misfit(document, Map):
        template = gettext_noop("This map’s “%(key)s” cannot be “%(value)s”.")
        return MapError(template, key=field, value=_shown(document[field]))
    return no_map()


def _sector_fault(number: int, sector: dict[str, Any]) -> MapError:
    field = _misfit(sector, Sector) or "id"
    if field == "id":
        return MapError(
            gettext_noop("Sector number %(number)s in the list needs an id of 1 to 40 characters."),
            number=number,
        )
    return MapError(
        SECTOR_FAULTS.get(field, OTHER_SECTOR_FAULT),
        id=_shown(sector["id"]),
        key=field,
        value=_shown(sector[field]),
        names=", ".join(get_args(Terrain)),
        limit=LONGEST_RULE,
    )


def _kind_fault(key: str, kind: Any) -> MapError:
    field = _misfit(kind, SiteKind) if isinstance(kind, dict) else None
    if field == "icon":
        template = gettext_noop("The site “%(name)s” needs one of these icons: %(names)s.")
        return MapError(template, name=key, names=", ".join(ICONS))
    if field:
        template = gettext_noop("The site “%(name)s”: its “%(key)s” cannot be “%(value)s”.")
        return MapError(template, name=key, key=field, value=_shown(kind[field]))
    template = gettext_noop("The site “%(name)s” needs a “name”, and takes only: %(names)s.")
    return MapError(template, name=key, names=", ".join(SiteKind.__struct_fields__))


def _misfit(entry: dict[str, Any], kind: type[Struct]) -> str | None:
    given = (field for field in structs.fields(kind) if field.name in entry)
    return next((field.name for field in given if not _fits(entry[field.name], field.type)), None)


def _fits(value: object, kind: Any) -> bool:
    try:
        msgspec.json.encode(msgspec.convert(value, kind, strict=False))
    except (msgspec.ValidationError, UnicodeError):
        return False
    return True


def _shown(value: object) -> str:
    return tidy(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))[:60]
