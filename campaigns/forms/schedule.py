from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.forms.fields import WallTimeField
from campaigns.rules.calendar import Holiday
from campaigns.rules.schedule import ScheduleSpec, read_schedule
from campaigns.wording.refusals import word_refusal
from rulekit.refusal import Refusal
from rulekit.time_zones import time_zone_choices

HOUR = timedelta(hours=1)
SPARE_BREAKS = 2
WEDNESDAY = 2


def _day_field(label: str) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget)


class ScheduleForm(forms.Form):
    prefix = "schedule"

    kind = forms.ChoiceField(
        label=_("Phases close"),
        widget=forms.RadioSelect,
        choices=[
            ("calendar", _("On fixed days")),
            ("monthly", _("Once a month")),
            ("durations", _("After a set time")),
            ("none", _("When I close them")),
        ],
    )
    first_conquest = WallTimeField(
        label=_("First conquest phase closes"),
        help_text=_("Challenges are in by then."),
        required=False,
    )
    first_combat = WallTimeField(
        label=_("First combat phase closes"),
        help_text=_("Battles are reported by then."),
        required=False,
    )
    every_days = forms.IntegerField(
        label=_("Days from one turn to the next"), min_value=1, max_value=366, required=False
    )
    monthly = forms.ChoiceField(
        label=_("Each month, the turn ends"),
        choices=[
            ("date", _("On the same date, such as the 14th")),
            ("weekday", _("On the same weekday, such as the second Thursday")),
        ],
        required=False,
    )
    conquest = forms.FloatField(
        label=_("Hours for conquest"), min_value=0, max_value=8784, required=False
    )
    combat = forms.FloatField(
        label=_("Hours for combat"), min_value=0, max_value=8784, required=False
    )
    time_zone = forms.ChoiceField(
        label=_("The club’s time zone"),
        choices=time_zone_choices,
    )

    def __init__(
        self,
        data: Any,
        current: ScheduleSpec | None = None,
        zone: str = "UTC",
        one_phase: bool = False,
    ) -> None:
        """Where a turn is `one_phase`, conquest's times are carried along but not asked for."""
        breaks = current.breaks if current else ()
        super().__init__(data, initial={**_initial(current), "time_zone": zone})
        self.current, self.one_phase = current or ScheduleSpec(), one_phase
        if one_phase:
            self.fields["kind"].label = gettext("Turns end")
            self.fields["first_combat"].label = gettext("The first turn ends")
            self.fields["first_combat"].help_text = gettext("Games are reported by then.")
            self.fields["combat"].label = gettext("Hours in a turn")
            for name in ("first_conquest", "conquest"):
                self.fields[name] = forms.Field(required=False, widget=forms.HiddenInput)
        self.break_count = len(breaks) + SPARE_BREAKS
        for index in range(self.break_count):
            self.fields[f"first_day_{index}"] = _day_field(gettext("No turn from"))
            self.fields[f"last_day_{index}"] = _day_field(gettext("until"))
        for index, holiday in enumerate(breaks):
            self.initial[f"first_day_{index}"] = holiday.first_day
            self.initial[f"last_day_{index}"] = holiday.last_day

    def breaks(self) -> list[forms.BoundField]:
        return [field for field in self if "_day_" in field.name]

    def clean(self) -> None:
        needed = {"calendar": "first_combat", "monthly": "first_combat", "durations": "combat"}.get(
            self["kind"].data
        )
        if self.one_phase and needed and not (self.errors or self.cleaned_data[needed]):
            self.add_error(needed, gettext("Say when a turn ends."))
        if not self.errors:
            try:
                read_schedule(self.spec(), self.one_phase)
            except Refusal as refusal:
                raise forms.ValidationError(word_refusal(refusal)) from None

    def spec(self) -> ScheduleSpec | None:
        data = self.cleaned_data
        if data["kind"] == "none":
            return None
        if data["kind"] == "durations" and self.one_phase:
            # A program may have given deployment a time of its own.
            turn = data["combat"] * HOUR
            return self.current if turn == self.current.combat else ScheduleSpec(combat=turn)
        if data["kind"] == "durations":
            return ScheduleSpec((data["conquest"] or 0) * HOUR, (data["combat"] or 0) * HOUR)
        days = ((data[f"first_day_{i}"], data[f"last_day_{i}"]) for i in range(self.break_count))
        is_monthly = data["kind"] == "monthly"
        return ScheduleSpec(
            time_zone=data["time_zone"],
            first_conquest=None if self.one_phase else data["first_conquest"],
            first_combat=data["first_combat"],
            every_days=None if is_monthly else data["every_days"],
            monthly=(data["monthly"] or "date") if is_monthly else None,
            breaks=tuple(Holiday(a or b, b or a) for a, b in days if a or b),
        )


def _initial(current: ScheduleSpec | None) -> dict[str, object]:
    """A weekly club night, a week or two off, unless the campaign has a schedule."""
    week_on: date = timezone.now().date() + timedelta(days=7)
    conquest = datetime.combine(week_on + timedelta((WEDNESDAY - week_on.weekday()) % 7), time(20))
    initial: dict[str, object] = {
        "kind": "calendar",
        "first_conquest": conquest.isoformat(timespec="minutes"),
        "first_combat": (conquest + timedelta(days=4, hours=2)).isoformat(timespec="minutes"),
        "every_days": 7,
        "monthly": "date",
        "conquest": 72,
        "combat": 96,
    }
    if current is None:
        return initial
    if current.combat:
        hours = {
            "conquest": (current.conquest or current.combat) / HOUR,
            "combat": current.combat / HOUR,
        }
        return initial | {"kind": "durations"} | {k: f"{v:.12g}" for k, v in hours.items()}
    if current.first_combat:
        return initial | {
            "first_conquest": current.first_conquest,
            "first_combat": current.first_combat,
            "every_days": current.every_days or 7,
            "kind": "monthly" if current.monthly else "calendar",
            "monthly": current.monthly or "date",
        }
    return initial | {"kind": "none"}
