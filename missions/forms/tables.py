"""Opening a table, and the buttons on its page."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from missions.forms.fields import FieldsForm
from missions.selectors.table_sight import IdleButton, Sight, TableButton, TablePanel, asked_by
from missions.selectors.tables import Seat
from missions.services.stale_taps import Press
from web.forms import TextField

NAME_LENGTH = 80
VALUE = "value"
DEEDS = ("tap", "undo", "agree", "keep", "share", "invite", "invite_again", "withdraw")


class NamesForm(forms.Form):
    name_a = TextField(label=_("Your name"), max_length=NAME_LENGTH, required=False)
    name_b = TextField(label=_("Your rival’s name"), max_length=NAME_LENGTH, required=False)


class GuestForm(forms.Form):
    name = TextField(label=_("Your name"), max_length=NAME_LENGTH, required=False)


class TableForm(forms.Form):
    """What any form on a table's page sends, apart from a tap's own values."""

    do = forms.ChoiceField(choices=[(name, name) for name in DEEDS])
    event = forms.CharField(required=False)
    side = forms.TypedChoiceField(
        choices=[("a", "a"), ("b", "b")], required=False, empty_value=None
    )
    # The version that a tap was made against, or the entry to undo.
    number = forms.IntegerField(min_value=0, max_value=10**9)
    # The outbox adds these two.
    device = forms.SlugField(max_length=64, required=False)
    press = forms.SlugField(max_length=64, required=False)

    def pressed(self) -> Press | None:
        press = Press(self.cleaned_data["device"], self.cleaned_data["press"])
        return press if all(press) else None

    def values(self) -> dict[str, Any]:
        start = f"{VALUE}-"
        return {
            key.removeprefix(start): self.data[key] for key in self.data if key.startswith(start)
        }


@dataclass(frozen=True)
class Control:
    """A button, with an id that outlasts a redraw, so that what is being typed in it stays."""

    id: str
    button: TableButton
    form: FieldsForm
    refused: bool
    amends: bool


def controls(
    seat: Seat, sight: Sight, refused: QueryDict | None
) -> list[tuple[TablePanel, list[Control | IdleButton]]]:
    taken: set[str] = set()
    actions = seat.table.tracker.actions()

    def control(button: TableButton) -> Control:
        what = repr((button.action, button.side, button.values))
        name = "tap-" + hashlib.sha256(what.encode()).hexdigest()[:8]
        while name in taken:
            name += "x"
        taken.add(name)
        typed = refused if refused and refused.get("control") == name else None
        initial = {one.name: one.default for one in button.fields}
        form = FieldsForm(
            asked_by(seat, button),
            typed,
            sides=sight.names,
            prefix=VALUE,
            auto_id=f"{name}-%s",
            initial=initial,
        )
        return Control(name, button, form, typed is not None, actions[button.action].amends)

    def in_place(panel: TablePanel) -> list[Control | IdleButton]:
        places: list[Control | IdleButton] = [control(button) for button in panel.buttons]
        for idle in panel.idle:
            places.insert(idle.place, idle)
        return places

    return [(panel, in_place(panel)) for panel in sight.panels]
