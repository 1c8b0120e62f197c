"""Reading map files. The format is told from the content, never from the file's name."""

import math
import re
from pathlib import PureWindowsPath

import numpy as np
from msgspec import structs
from shapely.errors import GEOSException

from mapgraph.readers.azgaar import is_azgaar, read_azgaar
from mapgraph.readers.foreign import refuse_foreign_bytes, refuse_foreign_json, refuse_foreign_text
from mapgraph.readers.geojson import is_geojson, read_geojson
from mapgraph.readers.limits import MAX_BYTES, check_bytes
from mapgraph.readers.native import native_reading, parse_json
from mapgraph.readers.reading import ChoiceNeeded, Choices, Reading, warn
from mapgraph.readers.svg import read_svg
from mapgraph.readers.table import read_csv
from mapgraph.readers.workbook import read_map_workbook
from mapgraph.remarks import MapError
from mapgraph.sites import Kinds
from rulekit.decoding import decode, tidy
from rulekit.text import gettext_noop
from rulekit.workbooks import is_workbook

__all__ = ["MAX_BYTES", "ChoiceNeeded", "Choices", "Reading", "read_map"]

_GUESS = Choices()


def read_map(
    data: bytes, filename: str = "", choices: Choices = _GUESS, kinds: Kinds | None = None
) -> Reading:
    """Any supported file as a native map, or a `MapError` that names what is wrong.

    `kinds` are a club's own sites, which a CSV or GeoJSON file may name.
    """
    check_bytes(data)
    if choices.tolerance is not None and not 0 <= choices.tolerance < math.inf:
        raise MapError(gettext_noop("The tolerance must be a number, zero or more."))
    try:
        # Absurd coordinates are refused with a message, and need no warning from numpy as well.
        with np.errstate(all="ignore"):
            if is_workbook(data):
                reading = read_map_workbook(data, choices, kinds)
            else:
                reading = _read(_text(data), choices, kinds)
    except GEOSException:
        raise MapError(
            gettext_noop(
                "The shapes in this file are too tangled to use. Simplify them and export again."
            )
        ) from None
    if reading.chart.name:
        return reading
    name = tidy(PureWindowsPath(filename).stem)[:80]
    return structs.replace(reading, chart=structs.replace(reading.chart, name=name))


def _text(data: bytes) -> str:
    if re.match(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", data, re.DOTALL):
        raise MapError(gettext_noop("This is a picture. Use it to make a map from a picture."))
    # GIF, TIFF, BMP, Photoshop, and the HEIC and AVIF of phones.
    if re.match(rb"GIF8|II\*\0|MM\0\*|BM....\0\0|8BPS|....ftyp", data, re.DOTALL):
        raise MapError(
            gettext_noop("This kind of picture cannot be read. Save it as PNG, JPEG or WebP.")
        )
    refuse_foreign_bytes(data)
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise MapError(
            gettext_noop("This is an archive, or a damaged workbook. Unpack it, or save it as CSV.")
        )
    text = decode(data)
    if "\0" in text or text.startswith("%PDF"):
        raise MapError(gettext_noop("This is not a Salient map, GeoJSON, SVG, CSV or a workbook."))
    if not text.strip():
        raise MapError(gettext_noop("This file is empty."))
    return text


def _read(text: str, choices: Choices, kinds: Kinds | None) -> Reading:
    refuse_foreign_text(text)
    if re.match(r"\s*<", text):
        return read_svg(text, choices)
    # JSON has no comments, but people head their files with them.
    text = re.sub(r"\A(?:\s*+//.*+)++", lambda notes: "\n" * notes[0].count("\n"), text)
    # Web maps keep their GeoJSON in a script.
    if script := re.match(r"(\s*+)(?:var|let|const) +\w+ *=(?=\s*[\[{])", text):
        text = script[1] + text[script.end() :].rstrip().removesuffix(";")
    if re.match(r'\s*(\{|\[\s*([\[\]{"\d]|$))', text):
        return _read_json(text, choices, kinds)
    return read_csv(text, kinds)


def _read_json(text: str, choices: Choices, kinds: Kinds | None) -> Reading:
    repeated: list[str] = []
    document = parse_json(text, repeated)
    refuse_foreign_json(document)
    if is_azgaar(document):
        reading = read_azgaar(document, choices)
    elif is_geojson(document):
        reading = read_geojson(document, choices, kinds)
    else:
        reading = native_reading(document)
    template = gettext_noop("These keys are written twice, and the last was used: %(names)s.")
    warn(reading.warnings, template, list(dict.fromkeys(repeated)))
    return reading
