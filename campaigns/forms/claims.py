"""The house rules of club play that are more than one number or choice."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from msgspec.structs import astuple

from campaigns.rules.options import Claims
from campaigns.wording.options import CLAIMS, OPTIONS

MOST_CLAIMS, MOST_GAMES_OFFERED = 5, 6
NO_LIMIT = "None"


class ClaimsWidget(forms.MultiWidget):
    template_name = "forms/boxes.html"

    def __init__(self) -> None:
        super().__init__(
            {name: forms.NumberInput({"min": 0, "max": MOST_CLAIMS}) for name in CLAIMS}
        )

    def decompress(self, value: Claims | None) -> list[int | None]:
        return list(astuple(value)) if value else [None] * len(CLAIMS)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        for box, label in zip(context["widget"]["subwidgets"], CLAIMS.values(), strict=True):
            box["label"] = label
        return context


class ClaimsField(forms.MultiValueField):
    """A box left blank takes its number from `base`, and shows it."""

    widget = ClaimsWidget

    def __init__(self) -> None:
        label, help_text, _ = OPTIONS["claims"]
        super().__init__(
            [forms.IntegerField(min_value=0, max_value=MOST_CLAIMS) for _ in CLAIMS],
            label=label,
            help_text=help_text,
            required=False,
        )
        self.template_name = "forms/boxes_field.html"
        self.base = Claims()

    def fall_back_on(self, base: Claims) -> None:
        self.base = base
        for box, number in zip(self.widget.widgets, astuple(base), strict=True):
            box.attrs["placeholder"] = number

    def compress(self, data_list: list[int | None]) -> Claims:
        typed = zip(data_list or [None] * len(CLAIMS), astuple(self.base), strict=True)
        return Claims(*(usual if number is None else number for number, usual in typed))


class LimitField(forms.ChoiceField):
    """A number of games, or none. It is a list, since a blank box already means the preset's."""

    def __init__(self, name: str) -> None:
        label, help_text, _ = OPTIONS[name]
        super().__init__(label=label, help_text=help_text, required=False)

    def offer(self, *in_use: int | None) -> None:
        numbers = {*range(MOST_GAMES_OFFERED + 1), *(n for n in in_use if n is not None)}
        self.choices = [(NO_LIMIT, gettext("No limit")), *((str(n), n) for n in sorted(numbers))]

    def clean(self, value: Any) -> int | str | None:
        chosen = super().clean(value)
        return int(chosen) if chosen.isdecimal() else chosen or None
