from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.rules.phases import MIN_PLAYERS
from campaigns.services.specs import MAX_PLAYERS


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
