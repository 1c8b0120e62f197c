from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.schedule import ScheduleForm
from campaigns.models import Campaign
from campaigns.selectors.situation import schedule_of
from web.forms import TextField


class SequelForm(forms.Form):
    name = TextField(label=_("Campaign name"), max_length=80)
    keep_players = forms.BooleanField(
        label=_("Keep the same players"),
        help_text=_(
            "Each keeps their army and team. They are told, and can leave before the start."
        ),
        required=False,
    )


def new_schedule(data: Any, prequel: Campaign) -> ScheduleForm | None:
    """Of the same kind, but a calendar starts from dates to come. A series keeps its days."""
    if prequel.is_series:
        return None
    was, zone = schedule_of(prequel), prequel.time_zone
    form = ScheduleForm(data, None if was.first_combat else was, zone, prequel.is_open_play)
    if was.monthly:
        form.initial.update(kind="monthly", monthly=was.monthly)
    elif was.every_days:
        form.initial["every_days"] = was.every_days
    return form
