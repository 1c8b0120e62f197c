"""A move, read from a plain form."""

import hashlib
from datetime import datetime
from typing import Any, get_args
from zoneinfo import ZoneInfo

import msgspec
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.forms.preparation import read_parts
from campaigns.rules.moves import Move, SecretMove
from web.forms import plain

FIELDS = {kind.__struct_config__.tag: set(kind.__struct_encode_fields__) for kind in get_args(Move)}
LONGEST = {"reason": 1000, "story": 10_000}


def read_move(data: QueryDict, time_zone: str, kind: str = "") -> Move:
    """One form can serve several moves, so fields that this move lacks are left out."""
    kind = kind or data.get("type", "")
    fields: dict[str, Any] = {name: data[name] for name in FIELDS.get(kind, ()) if name in data}
    fields |= {name: _text(data, name) for name in LONGEST if name in fields}
    if kind in ("dispute", "rule") and not fields.get("reason"):
        raise ValidationError(_("Please give a reason."))
    if kind in ("report", "rule") and "result" not in fields:
        raise ValidationError(_("Please choose the result."))
    fields |= read_parts(kind, data)
    try:
        if "sectors" in fields:
            fields["sectors"] = data.getlist("sectors")
        if "turns" in fields:
            fields["turns"] = data.getlist("turns")
        if "orders" in fields:
            fields["orders"] = msgspec.json.decode(fields["orders"])
        if "at" in fields:
            fields["at"] = _instant(fields["at"], time_zone)
        return msgspec.convert({**fields, "type": kind}, Move, strict=False, str_keys=True)
    except (msgspec.DecodeError, RecursionError):
        raise ValidationError(_("That form was incomplete. Please try again.")) from None


def read_story(data: QueryDict) -> str:
    return _text(data, "story")


def _text(data: QueryDict, name: str) -> str:
    text = plain(data.get(name, ""))
    if len(text) > LONGEST[name]:
        raise ValidationError(
            _("That text is over %(count)s characters.") % {"count": LONGEST[name]}
        )
    return text


def _instant(text: str, time_zone: str) -> datetime:
    try:
        return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(time_zone))
    except ValueError:
        raise ValidationError(_("Please give a date and a time.")) from None


def form_key(data: QueryDict, move: Move) -> str:
    """The same for the same form sent twice, or from two tabs that showed the same version."""
    if isinstance(move, SecretMove):
        # These change no version, and saying one twice is harmless.
        return ""
    return hashlib.sha256(f"{data.get('version')}:{move!r}".encode()).hexdigest()
