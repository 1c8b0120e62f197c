"""What the list editor and the correction of casualties post."""

from typing import Any, get_args

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from campaigns.rules.moves import Losses
from rosters.merging import Saved
from rosters.readers.sheets import CELLS, Line
from rosters.rules.models import MAX_MODELS
from rosters.rules.roster import Fate, Roster
from rosters.wording import STATUS_NAMES
from web.forms import TextField


def is_row_key(text: str) -> bool:
    return text.isdecimal() and len(text) < 9


def read_lines(posted: QueryDict) -> dict[int, Line]:
    """A row keeps its key while the page is open, so that removing one disturbs no other."""
    return {
        int(key): Line(
            {name: posted.get(f"{key}-{name}", "") for name in CELLS},
            posted.getlist(f"{key}-traits"),
            posted.get("commander") == key,
        )
        for key in posted.getlist("row")
        if is_row_key(key) and key != posted.get("remove")
    }


def read_saved(posted: QueryDict) -> Saved | None:
    try:
        saved = msgspec.json.decode(posted.get("saved", ""), type=Saved)
    except (msgspec.DecodeError, RecursionError):
        return None
    return saved if len(saved.rows) <= MAX_MODELS else None


class AmendmentForm(forms.Form):
    called_retreat = forms.BooleanField(label=gettext_lazy("Called a retreat"), required=False)
    reason = TextField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy("Everyone reads it in the journal."),
        max_length=1000,
    )

    def __init__(self, roster: Roster, battle: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fielded = sorted(fates := roster.fates(battle))
        for number in self.fielded:
            model = roster.model(number)
            possible = [fate for fate in get_args(Fate) if fate != "egg" or model.has("shasvastii")]
            self.fields[f"fate-{number}"] = forms.ChoiceField(
                label=f"{number}. {model.name}",
                choices=[(fate, STATUS_NAMES[fate]) for fate in possible],
                initial=fates[number],
            )

    def fates(self) -> list[forms.BoundField]:
        return [self[f"fate-{number}"] for number in self.fielded]

    def losses(self) -> Losses:
        fates = {number: self.cleaned_data[f"fate-{number}"] for number in self.fielded}
        return Losses(fates, self.cleaned_data["called_retreat"])
