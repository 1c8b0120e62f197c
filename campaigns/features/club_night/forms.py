"""Who came, their pairs and their results, read from plain forms."""

from collections.abc import Collection
from typing import Any, TypeVar

import msgspec
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.features.club_night.pairs import Draft, two_by_two
from campaigns.features.club_night.service import Results, Start
from campaigns.forms.move import LATER_SIDE, form_key
from campaigns.rules.moves import Pair

Read = TypeVar("Read")


def read_players(data: QueryDict, name: str, seats: Collection[int]) -> tuple[int, ...]:
    """In the order given, without anything that is not a seat's number."""
    known = {str(number): number for number in seats}
    return tuple(known[text] for text in data.getlist(name) if text in known)


def read_draft(data: QueryDict, seats: Collection[int]) -> Draft:
    here = tuple(sorted(set(read_players(data, "here", seats))))
    return Draft(here, two_by_two(read_players(data, "paired", seats)))


def read_start(data: QueryDict, draft: Draft) -> Start:
    move = _converted({"type": "pair", "pairs": draft.pairs, "turn": data.get("turn", "")}, Pair)
    return Start(move, _converted(data.getlist("voids"), frozenset[int]), form_key(data, move))


def read_results(data: QueryDict) -> Results:
    """Battles left blank are left out."""
    results = [
        _result(data, name.removeprefix("result-"))
        for name in data
        if name.startswith("result-") and data[name]
    ]
    if not results:
        raise ValidationError(_("Please choose at least one result."))
    return _converted({"turn": data.get("turn"), "results": results, "report_own": True}, Results)


def _result(data: QueryDict, number: str) -> dict[str, Any]:
    chosen = str(data[f"result-{number}"])
    ticks = {name: f"{name}-{number}" in data for name in ("forfeit", "major")}
    if chosen.startswith(LATER_SIDE):
        side = chosen.removeprefix(LATER_SIDE)
        return {"battle": number, "result": "defender", "winner": side, **ticks}
    return {"battle": number, "result": chosen, **ticks}


def _converted(fields: object, kind: type[Read]) -> Read:
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError:
        raise ValidationError(_("That form was incomplete. Please try again.")) from None
