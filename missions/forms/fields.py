"""A tracker's fields as a Django form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from missions.rules.board import Field, Value
from web.forms import TextField
from web.words import word


class FieldsForm(forms.Form):
    """`FieldsForm(tracker.options, request.POST)`. If valid, `values()` has the answers."""

    def __init__(
        self,
        asked: tuple[Field, ...],
        *args: Any,
        sides: Mapping[Any, str] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.asked = asked
        sides = sides or {"a": _("Side A"), "b": _("Side B")}
        self.fields.update({one.name: _form_field(one, sides) for one in asked})

    def values(self) -> dict[str, Value]:
        return {one.name: self.cleaned_data[one.name] for one in self.asked}


def _form_field(one: Field, sides: Mapping[str, str]) -> forms.Field:
    common: dict[str, Any] = {
        "label": word(one.label, sides),
        "help_text": word(one.help, sides) if one.help else "",
        "initial": one.default,
        "required": one.default is None and one.kind not in ("tick", "die"),
    }
    if one.kind == "tick":
        return forms.BooleanField(**common)
    if one.kind == "text":
        return TextField(max_length=80, **common)
    if one.kind == "choice":
        choices = [(value, word(label, sides)) for value, label in one.choices]
        widget = forms.RadioSelect if len(choices) <= 4 else forms.Select
        return forms.ChoiceField(choices=choices, widget=widget, **common)
    least = 1 if one.kind == "die" else one.least
    field = forms.IntegerField(min_value=least, max_value=one.most, **common)
    if least >= 0:
        field.widget.attrs["inputmode"] = "numeric"
    if one.kind == "die":
        field.widget.attrs["placeholder"] = _("Blank: roll for me")
    return field
