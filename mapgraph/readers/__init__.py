"""Reading map files. The format is told from the content, never from the file's name."""

import math
import re
from pathlib import PureWindowsPath

import numpy as np
from msgspec import structs
from shapely.errors import GEOSException

from mapgraph.readers.geojson import is_geojson, read_geojson
from mapgraph.readers.limits import MAX_BYTES, check_bytes
from mapgraph.readers.native import native_reading, parse_json
from mapgraph.readers.reading import ChoiceNeeded, Choices, Reading
from mapgraph.readers.svg import read_svg
from mapgraph.readers.table import read_csv
from mapgraph.remarks import MapError
from mapgraph.sites import Kinds
from rulekit.decoding import decode, tidy
from rulekit.text import gettext_noop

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
            reading = _read(_text(data), choices, kinds)
    except GEOSException as error:
        raise MapError(
            gettext_noop("The shapes in this file cannot be used: %(cause)s."), cause=error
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
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise MapError(
            gettext_noop("This is a workbook or an archive. Save it as CSV, or unpack it first.")
        )
    text = decode(data)
    if "\0" in text or text.startswith("%PDF"):
        raise MapError(gettext_noop("This is not a Salient map, GeoJSON, SVG or CSV file."))
    if not text.strip():
        raise MapError(gettext_noop("This file is empty."))
    return text


def _read(text: str, choices: Choices, kinds: Kinds | None) -> Reading:
    if re.match(r"\s*<", text):
        return read_svg(text, choices)
    # JSON has no comments, but people head their files with them.
    text = re.sub(r"\A(?:\s*+//.*+)++", lambda notes: "\n" * notes[0].count("\n"), text)
    # Web maps keep their GeoJSON in a script.
    if script := re.match(r"(\s*+)(?:var|let|const) +\w+ *=(?=\s*[\[{])", text):
        text = script[1] + text[script.end() :].rstrip().removesuffix(";")
    if re.match(r'\s*(\{|\[\s*([\[\]{"\d]|$))', text):
        document = parse_json(text)
        if is_geojson(document):
            return read_geojson(document, choices, kinds)
        return native_reading(document)
    return read_csv(text, kinds)
