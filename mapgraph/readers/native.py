import base64
import json
import re
from collections import Counter
from typing import Any

import msgspec
import numpy as np
from msgspec import UNSET, structs

from mapgraph.geometry import from_shape, repaired, to_shape
from mapgraph.native import Map, Sector, checked, unknown_site
from mapgraph.readers.json_layouts import native_keys
from mapgraph.readers.limits import MAX_BYTES, MAX_DEPTH, check_bytes, too_deep
from mapgraph.readers.native_faults import fault_in
from mapgraph.readers.outlines import REPAIRED
from mapgraph.readers.reading import Reading, warn
from mapgraph.readers.sites import ICON_WORDS
from mapgraph.readers.vocabulary import NOTHING, SITES, SITES_ELSEWHERE, TERRAINS
from mapgraph.remarks import MapError, Remark
from rulekit.decoding import decode, folded, tidy
from rulekit.text import gettext_noop

__all__ = ["MAX_BYTES", "native_reading", "parse_json", "read_native"]


def read_native(data: bytes) -> Map:
    check_bytes(data)
    return native_reading(parse_json(decode(data))).chart


def parse_json(text: str, repeated: list[str] | None = None) -> Any:
    """Adds to `repeated` each key that one object has twice."""

    def noting(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entry = dict(pairs)
        if len(entry) < len(pairs) and repeated is not None:
            repeated.extend(tidy(key) for key, n in Counter(k for k, _ in pairs).items() if n > 1)
        return entry

    unescaped = re.sub(rb"\\.", b"", text.encode())
    bare = np.frombuffer(b"".join(unescaped.split(b'"')[::2]), dtype=np.uint8)
    steps = np.isin(bare, list(b"[{")).astype(np.int8) - np.isin(bare, list(b"]}"))
    if steps[steps != 0].cumsum(dtype=np.int32).max(initial=0) > MAX_DEPTH:
        raise too_deep()
    try:
        return json.loads(text, object_pairs_hook=noting)
    except json.JSONDecodeError as error:
        raise MapError(
            gettext_noop(
                "This JSON is broken at line %(line)s, column %(column)s. Look there for a comma, "
                "a quotation mark or a bracket that is missing, or one too many."
            ),
            line=error.lineno,
            column=error.colno,
        ) from None
    except ValueError:
        raise MapError(gettext_noop("This JSON has a number that is far too long.")) from None


def native_reading(document: Any) -> Reading:
    warnings: list[Remark] = []
    document = native_keys(document, warnings)
    _respell(document)
    try:
        chart = msgspec.convert(document, Map, strict=False)
        # JSON can spell half a character, which could be neither stored nor shown.
        msgspec.json.encode(chart)
    except (msgspec.ValidationError, UnicodeError):
        raise fault_in(document) from None
    chart = checked(chart)
    picture = _picture(document.get("picture"))
    sectors = [_mended(sector) for sector in chart.sectors]
    mended = [new.id for old, new in zip(chart.sectors, sectors, strict=True) if new is not old]
    warn(warnings, REPAIRED, mended)
    chart = structs.replace(chart, sectors=sectors, backdrop=chart.backdrop if picture else UNSET)
    return Reading(chart, "native", warnings, picture=picture)


def _respell(document: dict[str, Any]) -> None:
    """Sites, icons and terrain may be in any letter case, or in French."""
    if document.get("format") in (1.0, 2.0, "1", "2"):
        document["format"] = int(document["format"])
    own = document["site_kinds"] if isinstance(document.get("site_kinds"), dict) else {}
    for key, kind in own.items():
        if isinstance(kind, dict):
            own[key] = fields = {folded(name).replace(" ", "_"): kind[name] for name in kind}
            if isinstance(icon := fields.get("icon"), str):
                fields["icon"] = ICON_WORDS.get(folded(icon), icon)
    keys = SITES_ELSEWHERE | SITES | {folded(key): key for key in own}
    for sector in document["sectors"]:
        if isinstance(site := sector.get("site"), str) and site not in own:
            sector["site"] = keys.get(folded(site))
            if not sector["site"] and folded(site) not in NOTHING:
                raise unknown_site(tidy(str(sector["id"]))[:40], tidy(site)[:80], map(tidy, own))
        if isinstance(terrain := sector.get("terrain"), str):
            word = folded(terrain)
            sector["terrain"] = None if word in NOTHING else TERRAINS.get(word, terrain)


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
