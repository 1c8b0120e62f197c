import base64
import json
import re
from typing import Any

import msgspec
import numpy as np
from msgspec import UNSET, structs

from mapgraph.geometry import from_shape, repaired, to_shape
from mapgraph.native import Map, Sector, check_size, checked, unknown_site
from mapgraph.readers.limits import MAX_BYTES, MAX_DEPTH, check_bytes, too_deep
from mapgraph.readers.outlines import REPAIRED
from mapgraph.readers.reading import Reading, warn
from mapgraph.readers.vocabulary import SITES
from mapgraph.remarks import MapError, Remark
from mapgraph.standard_sites import STANDARD
from rulekit.decoding import decode, folded
from rulekit.text import gettext_noop

__all__ = ["MAX_BYTES", "native_reading", "parse_json", "read_native"]


def read_native(data: bytes) -> Map:
    check_bytes(data)
    return native_reading(parse_json(decode(data))).chart


def parse_json(text: str) -> Any:
    unescaped = re.sub(rb"\\.", b"", text.encode())
    bare = np.frombuffer(b"".join(unescaped.split(b'"')[::2]), dtype=np.uint8)
    steps = np.isin(bare, list(b"[{")).astype(np.int8) - np.isin(bare, list(b"]}"))
    if steps[steps != 0].cumsum(dtype=np.int32).max(initial=0) > MAX_DEPTH:
        raise too_deep()
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise MapError(
            gettext_noop("This JSON is broken at line %(line)s, column %(column)s: %(cause)s."),
            line=error.lineno,
            column=error.colno,
            cause=error.msg,
        ) from None
    except ValueError as error:
        raise _not_native(error) from None


def native_reading(document: Any) -> Reading:
    if isinstance(document, dict) and isinstance(document.get("sectors"), list):
        check_size(len(document["sectors"]))
        own = document["site_kinds"] if isinstance(document.get("site_kinds"), dict) else {}
        keys = SITES | {folded(key): key for key in own}
        for sector in document["sectors"]:
            if isinstance(sector, dict) and isinstance(site := sector.get("site"), str):
                sector["site"] = site if site in own else keys.get(folded(site), site)
                if sector["site"] not in (*STANDARD, *own):
                    raise unknown_site(str(sector.get("id"))[:40], site[:80], own)
    try:
        chart = checked(msgspec.convert(document, Map, strict=False))
        # JSON can spell half a character, which could be neither stored nor shown.
        msgspec.json.encode(chart)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _not_native(error) from None
    picture = _picture(document.get("picture"))
    sectors = [_mended(sector) for sector in chart.sectors]
    warnings: list[Remark] = []
    mended = [new.id for old, new in zip(chart.sectors, sectors, strict=True) if new is not old]
    warn(warnings, REPAIRED, mended)
    chart = structs.replace(chart, sectors=sectors, backdrop=chart.backdrop if picture else UNSET)
    return Reading(chart, "native", warnings, picture=picture)


def _not_native(cause: Exception) -> MapError:
    return MapError(gettext_noop("This is not a Salient map: %(cause)s."), cause=str(cause))


def _mended(sector: Sector) -> Sector:
    if not sector.shape or (outline := from_shape(sector.shape)).is_valid:
        return sector
    return structs.replace(sector, shape=to_shape(repaired(outline), digits=6) or None)


def _picture(address: object) -> bytes | None:
    if address is None:
        return None
    try:
        if isinstance(address, str) and (start := re.match(r"data:[\w/+.-]*;base64,", address)):
            return base64.b64decode(address[start.end() :], validate=True) or None
    except ValueError:
        pass
    raise MapError(gettext_noop("This map’s “picture” is not a base64 data: address."))
