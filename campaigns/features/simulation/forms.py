from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.features.simulation.service import NewSimulation
from campaigns.rules.phases import MIN_PLAYERS
from campaigns.rules.simulation.strategies import STRATEGIES
from campaigns.rules.simulation.trial import LEAST_ATTENDANCE
from campaigns.services.specs import MAX_PLAYERS

LEAST_PERCENT = round(LEAST_ATTENDANCE * 100)


def read_simulation(data: QueryDict) -> NewSimulation:
    strategies = STRATEGIES if data.get("strategies") else ()
    return NewSimulation(read_players(data), attendance=_attendance(data), strategies=strategies)


def _attendance(data: QueryDict) -> float:
    field = forms.IntegerField(min_value=LEAST_PERCENT, max_value=100, required=False)
    try:
        return (field.clean(data.get("attendance")) or 100) / 100
    except ValidationError:
        raise ValidationError(word_bad_attendance()) from None


def word_bad_attendance() -> str:
    return _("Please give an attendance from %(least)s%% to 100%%.") % {"least": LEAST_PERCENT}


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
