"""A model's fields, as people type them."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from rosters.rules.models import MAX_MODELS, Model
from rosters.wording import TRAIT_NAMES, trait_names
from rulekit.setting import Setting
from rulekit.spreadsheet import number
from web.forms import TextField


class AmountField(forms.Field):
    """A number in whole steps, with a decimal point or comma."""

    def __init__(self, least: int, most: int, *, halves: bool = False, **kwargs: Any) -> None:
        self.least, self.most, self.halves = least, most, halves
        widget = forms.TextInput({"inputmode": "decimal" if halves else "numeric"})
        super().__init__(**{"required": False, "widget": widget, **kwargs})

    def to_python(self, value: Any) -> float | None:
        if not (text := "".join(str("" if value is None else value).split())):
            return None
        # "1,000" is a thousand to some and one to others.
        found = None if re.fullmatch(r"[1-9]\d*[.,]\d{3}", text) else number(text)
        step = 0.5 if self.halves else 1
        if found is not None and self.least <= found <= self.most and not found % step:
            return found if self.halves else int(found)
        rule = (
            gettext("“%(text)s” is not a number from %(least)s to %(most)s, in halves.")
            if self.halves
            else gettext("“%(text)s” is not a whole number from %(least)s to %(most)s.")
        )
        limits = {"least": self.least, "most": self.most}
        raise forms.ValidationError(rule % {"text": str(value)[:40], **limits})


class ModelForm(forms.Form):
    """Once it is valid, `model()` gives the `Model`."""

    name = TextField(label=gettext_lazy("Name"), max_length=80)
    points = AmountField(0, 100_000, label=gettext_lazy("Points"), required=True)
    swc = AmountField(0, 100, halves=True, label=gettext_lazy("SWC"))
    availability = AmountField(1, MAX_MODELS, label=gettext_lazy("Availability"))
    wip = AmountField(1, 20, label=gettext_lazy("WIP"))
    strategos = AmountField(0, 3, label=gettext_lazy("Strategos level"))
    swc_bonus = AmountField(0, 100, halves=True, label=gettext_lazy("SWC bonus"))
    traits = forms.MultipleChoiceField(
        label=gettext_lazy("Traits"),
        choices=list(TRAIT_NAMES.items()),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def offer_traits_of(self, setting: Setting) -> None:
        offered = trait_names(setting, self["traits"].value() or ())
        self.fields["traits"].choices = list(offered.items())  # type: ignore[attr-defined]

    def model(self) -> Model:
        typed = self.cleaned_data
        given = {name: typed[name] for name in Model.__struct_fields__ if typed[name] is not None}
        given["traits"] = tuple(trait for trait in TRAIT_NAMES if trait in typed["traits"])
        return Model(**given)


class ProfileForm(ModelForm):
    """One row of a list: a model, and how many of it."""

    copies = AmountField(1, MAX_MODELS, label=gettext_lazy("Copies"))

    def models(self) -> list[Model]:
        return [self.model()] * (self.cleaned_data["copies"] or 1)
