"""A move, read from a plain form."""

import hashlib
import re
from datetime import datetime
from typing import Any, get_args
from zoneinfo import ZoneInfo

import msgspec
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.forms.preparation import read_parts
from campaigns.rules.moves import Move, SecretMove
from campaigns.rules.state import Battle
from web.forms import plain

FIELDS = {kind.__struct_config__.tag: set(kind.__struct_encode_fields__) for kind in get_args(Move)}
LATER_SIDE = "side-"
# These mean the same in conquest and in combat, and may have waited for the network.
IN_ANY_PHASE = ("report", "confirm", "dispute", "claim")
LONGEST = {"reason": 1000, "story": 10_000}


def read_move(data: QueryDict, time_zone: str, kind: str = "") -> Move:
    """One form can serve several moves, so fields that this move lacks are left out."""
    kind = kind or data.get("type", "")
    fields: dict[str, Any] = {name: data[name] for name in FIELDS.get(kind, ()) if name in data}
    fields |= {name: _text(data, name) for name in LONGEST if name in fields}
    # Approving a game as it was recorded needs no reason.
    approves = kind == "rule" and "as_reported" in data
    if approves:
        fields["reason"] = "-"
    if kind in ("dispute", "rule") and not fields.get("reason"):
        raise ValidationError(_("Please give a reason."))
    if kind in ("report", "rule") and "result" not in fields:
        raise ValidationError(_("Please choose the result."))
    if (side := fields.get("result", "").removeprefix(LATER_SIDE)).isdecimal():
        fields |= {"result": "defender", "winner": side}
    if kind in IN_ANY_PHASE:
        fields.pop("phase", None)
    if "victory_points" in fields:
        fields["victory_points"] = read_points(data)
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
        move = msgspec.convert({**fields, "type": kind}, Move, strict=False, str_keys=True)
    except (msgspec.DecodeError, RecursionError):
        raise ValidationError(_("That form was incomplete. Please try again.")) from None
    return replace(move, reason="") if approves else move


def result_values(battle: Battle) -> list[str]:
    """What the choice of each side sends as `result`."""
    if len(battle.parties) == 2:
        return ["attacker", "defender"]
    return [f"{LATER_SIDE}{n}" if n else "attacker" for n in range(len(battle.parties))]


def read_points(data: QueryDict) -> list[int] | None:
    """One box for each side. A blank one is 0, unless they all are."""
    typed = [text.strip() for text in data.getlist("victory_points")]
    if not any(typed):
        return None
    problem = _("Victory points are whole numbers from 0 to 10,000.")
    if not all(re.fullmatch(r"[0-9]{0,5}", text) and int(text or 0) <= 10_000 for text in typed):
        raise ValidationError(problem)
    return [int(text or 0) for text in typed]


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
    """The same for the same form sent twice, or from two tabs that showed the same version.

    `repeat` counts deliberate presses, as for two like games recorded with no network.
    """
    if isinstance(move, SecretMove):
        # These change no version, and saying one twice is harmless.
        return ""
    return hashlib.sha256(
        f"{data.get('version')}:{data.get('repeat', '0')}:{move!r}".encode()
    ).hexdigest()
