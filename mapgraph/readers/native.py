import msgspec

from mapgraph.native import Map, checked
from mapgraph.remarks import MapError
from rulekit.text import gettext_noop

MAX_BYTES = 20 * 1024 * 1024


def read_native(data: bytes) -> Map:
    if len(data) > MAX_BYTES:
        raise MapError(gettext_noop("This file is over the limit of 20 MB."))
    try:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
        return checked(msgspec.json.decode(text, type=Map))
    except (msgspec.DecodeError, RecursionError) as error:
        raise MapError(gettext_noop("This is not a Salient map: %(cause)s."), cause=error) from None
