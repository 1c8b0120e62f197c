from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from web.forms import TextField


class TitleForm(forms.Form):
    to = forms.TypedChoiceField(label=_("Army"), coerce=int)
    title = TextField(
        label=_("Title"),
        help_text=_("Such as Best painted, or Most sporting player."),
        max_length=80,
    )

    def __init__(self, data: Any, armies: Mapping[int, str], to: str | None) -> None:
        super().__init__(data, initial={"to": to})
        choices = [("", gettext("Choose")), *armies.items()]
        self.fields["to"].choices = choices  # type: ignore[attr-defined]
