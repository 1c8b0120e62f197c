"""The club-night results and the simulation's settings, read from plain forms."""

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.rules.phases import MIN_PLAYERS
from campaigns.services.club_night import Results
from campaigns.services.specs import MAX_PLAYERS


def read_results(data: QueryDict) -> Results:
    """Battles left blank are left out."""
    chosen = {
        name.removeprefix("result-"): data[name]
        for name in data
        if name.startswith("result-") and data[name]
    }
    if not chosen:
        raise ValidationError(_("Please choose at least one result."))
    results = [
        {"battle": number, "result": result, "forfeit": f"forfeit-{number}" in data}
        for number, result in chosen.items()
    ]
    try:
        return msgspec.convert(
            {"turn": data.get("turn"), "results": results}, Results, strict=False
        )
    except msgspec.ValidationError:
        raise ValidationError(_("That form was incomplete. Please try again.")) from None


def read_players(data: QueryDict) -> int:
    problem = _("Please give a number of players from %(least)s to %(most)s.") % {
        "least": MIN_PLAYERS,
        "most": MAX_PLAYERS,
    }
    field = forms.IntegerField(min_value=MIN_PLAYERS, max_value=MAX_PLAYERS)
    try:
        return field.clean(data.get("players"))
    except ValidationError:
        raise ValidationError(problem) from None
