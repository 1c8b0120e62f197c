"""Files that hold a map in a format that is not read. Each is named, with what to export."""

import re
from typing import Any

from mapgraph.remarks import MapError
from rulekit.text import gettext_noop

KML = gettext_noop(
    "This is a KML or KMZ file, as Google Earth saves. Open it in mapshaper or QGIS, "
    "and export it as GeoJSON."
)
TOPOJSON = gettext_noop("This is TopoJSON. Open it in mapshaper or QGIS, and export it as GeoJSON.")
GIS = gettext_noop(
    "This is a shapefile or a GeoPackage. Open it in mapshaper or QGIS, and export it as GeoJSON."
)
TILED = gettext_noop(
    "This is a Tiled map, which has tiles but no sectors. In Tiled, export it as an image, "
    "and upload that PNG as a picture."
)
AZGAAR = gettext_noop(
    "This file from Azgaar’s Fantasy Map Generator has no outlines that can be read. "
    "In the generator, choose Export, then the full JSON."
)
PROLOGUE = r"(?:\s*+<[?!][^>]*+>)*+\s*+"


def refuse_foreign_bytes(data: bytes) -> None:
    is_zip = data.startswith(b"PK\x03\x04")
    # A zip ends with the names of its files.
    names = data[-20_000:].lower() if is_zip else b""
    if b".kml" in names:
        raise MapError(KML)
    if b".shp" in names or re.match(rb"\0\0\x27\x0a|SQLite format 3.{53}GP", data, re.DOTALL):
        raise MapError(GIS)


def refuse_foreign_text(text: str) -> None:
    if re.match(PROLOGUE + r"<(\w+:)?kml\b", text, re.IGNORECASE):
        raise MapError(KML)
    if re.match(PROLOGUE + r"<(map|tileset)\b[^>]*\btilewidth=", text):
        raise MapError(TILED)
    if re.match(r"[\d.]+\|File can be loaded in azgaar", text):
        raise MapError(AZGAAR)


def refuse_foreign_json(document: Any) -> None:
    if not isinstance(document, dict) or "sectors" in document:
        return
    if str(document.get("type")).lower() == "topology":
        raise MapError(TOPOJSON)
    if "tilewidth" in document:
        raise MapError(TILED)
