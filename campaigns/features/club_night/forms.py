"""The club-night results, read from a plain form."""

import msgspec
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.features.club_night.service import Results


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
