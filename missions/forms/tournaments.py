from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from missions.catalogue import tracker_for
from missions.forms.fields import FieldsForm
from missions.forms.tables import NAME_LENGTH
from missions.models import Tournament
from missions.rules.board import Field
from missions.rules.draw import MOST_ROUNDS
from missions.rules.mission import Game, Mission
from missions.services.tournaments import Announcement, DrawPlan
from missions.wording import mission_name
from rulekit.time_zones import time_zone_choices
from web.forms import TextField

ROUNDS = {f"round_{number}": number for number in range(1, MOST_ROUNDS + 1)}


class AnnouncementForm(forms.Form):
    name = TextField(label=_("The tournament’s name"), max_length=80)
    details = TextField(
        label=_("Details"),
        help_text=_("Optional: the place, the times, the size of armies."),
        max_length=10_000,
        rows=4,
        required=False,
    )
    how = forms.ChoiceField(
        label=_("The scenarios are"),
        choices=[("drawn", _("Drawn on the morning")), ("listed", _("Announced now"))],
        widget=forms.RadioSelect,
        initial="drawn",
    )
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS, initial=3)
    day = forms.DateField(
        label=_("Day of the draw"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zone_choices,
        initial="UTC",
    )
    remove_tables = forms.BooleanField(
        label=_("Remove the tables of every round that this changes"), required=False
    )

    def __init__(
        self, data: Any, game: Game, offered: dict[str, Mission], current: Tournament | None
    ) -> None:
        super().__init__(data, initial=_initial(current) if current else {})
        self.game = game
        choices = [(slug, mission_name(mission)) for slug, mission in offered.items()]
        self.fields["shortlist"] = forms.MultipleChoiceField(
            label=gettext("Shortlist"),
            help_text=gettext("Tick none to draw from them all."),
            choices=choices,
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        for name, number in ROUNDS.items():
            self.fields[name] = forms.ChoiceField(
                label=gettext("Round %(number)s") % {"number": number},
                choices=[("", gettext("Not played")), *choices],
                required=False,
            )
        if not self.is_bound and not (current and current.draw_day):
            self.fields["time_zone"].widget.attrs["data-own-zone"] = True
        self.offered = offered
        self.options = {
            slug: self._add_options(slug, asked, current)
            for slug, mission in offered.items()
            if (asked := tracker_for(mission).options)
        }

    def round_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ROUNDS]

    def option_groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (mission_name(self.offered[slug]), [self[key] for key in keys.values()])
            for slug, keys in self.options.items()
        ]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("how") == "listed":
            for name in ("rounds", "day", "time_zone"):
                # Hidden from view, so their errors could not be mended.
                self.errors.pop(name, None)
            if not any(data.get(name) for name in ROUNDS):
                self.add_error("round_1", gettext("Choose a scenario for at least one round."))

    def announcement(self) -> Announcement:
        data = self.cleaned_data
        plan, scenarios = None, tuple(data[name] for name in ROUNDS if data[name])
        if data["how"] == "drawn":
            shortlist, scenarios = tuple(data["shortlist"]), ()
            plan = DrawPlan(data["rounds"], data["day"], data["time_zone"], shortlist)
        options = {
            slug: {name: data[key] for name, key in keys.items()}
            for slug, keys in self.options.items()
        }
        return Announcement(
            data["name"],
            self.game,
            data["details"],
            scenarios,
            plan,
            options,
            data["remove_tables"],
        )

    def _add_options(
        self, slug: str, asked: tuple[Field, ...], current: Tournament | None
    ) -> dict[str, str]:
        """The name in this form of each of a scenario's options."""
        keys = {}
        for name, field in FieldsForm(tuple(f for f in asked if f.kind != "die")).fields.items():
            keys[name] = f"{slug}-{name}"
            if field.required:
                field.required = False
                field.help_text = gettext("Leave this blank to ask it at each table.")
            if current:
                field.initial = current.options.get(slug, {}).get(name, field.initial)
            self.fields[keys[name]] = field
        return keys


class RoundTableForm(FieldsForm):
    """The players' names, and whatever the umpire left to them."""

    name_a = TextField(label=_("Your name"), max_length=NAME_LENGTH)
    name_b = TextField(label=_("Your opponent’s name"), max_length=NAME_LENGTH)

    def names(self) -> tuple[str, str]:
        return self.cleaned_data["name_a"], self.cleaned_data["name_b"]


def _initial(tournament: Tournament) -> dict[str, Any]:
    rounds = list(tournament.rounds.all())
    return {
        "name": tournament.name,
        "details": tournament.details,
        "how": "drawn" if tournament.draw_day else "listed",
        "rounds": len(rounds),
        "day": tournament.draw_day,
        "time_zone": tournament.time_zone,
        "shortlist": tournament.shortlist,
        **{f"round_{one.number}": one.mission for one in rounds},
    }
