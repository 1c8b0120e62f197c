"""The form in which an organiser writes a mission."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import asdict

from missions import writing
from missions.catalogue import catalogue
from missions.rules.mission import Mission
from missions.wording import mission_name, worded, worded_rules
from missions.writing import MOST_COUNTED, MOST_OBJECTIVES, SECTIONS, Draft
from web.forms import TextField

PARTS = ("name", "points", "limit")
SPARE_ROWS = 2
PROMPTS = {
    "armies": gettext_lazy("What may each side bring?"),
    "battlefield": gettext_lazy("The table, its terrain and any markers."),
    "deployment": gettext_lazy("Who sets up where, and in what order?"),
    "first_turn": gettext_lazy("Who starts?"),
    "length": gettext_lazy("When does the game end?"),
    "victory": gettext_lazy("When is each objective scored?"),
    "special": gettext_lazy("Anything that is true of this mission only."),
}


def _count(label: Any, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=1, max_value=MOST_COUNTED, required=False, **kwargs
    )


class MissionForm(forms.Form):
    name = TextField(label=gettext_lazy("Name"), max_length=80)
    summary = TextField(
        label=gettext_lazy("In one sentence"),
        rows=2,
        max_length=writing.LONGEST_SUMMARY,
        required=False,
    )
    turns = _count(
        gettext_lazy("Turns"),
        help_text=gettext_lazy("Leave blank to let the players end the game."),
    )

    def __init__(self, data: Any, draft: Draft) -> None:
        initial = asdict(draft)
        for row, objective in enumerate(draft.objectives):
            initial |= {f"{part}_{row}": value for part, value in asdict(objective).items()}
        super().__init__(data, initial=initial)
        for key, title in SECTIONS.items():
            self.fields[key] = TextField(
                label=gettext(title),
                help_text=PROMPTS[key],
                rows=min(10, 2 + len(initial[key]) // 70),
                max_length=writing.LONGEST_SECTION,
                required=False,
            )
        self.fields["special_rules"] = forms.MultipleChoiceField(
            label=gettext("Ready-made special rules"),
            choices=[(slug, rule.title) for slug, rule in worded_rules().items()],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        drawn = [(m.slug, mission_name(m)) for m in starting_points() if m.diagram]
        self.fields["diagram"] = forms.ChoiceField(
            label=gettext("Set-up diagram"),
            choices=[("", gettext("No diagram")), *drawn],
            required=False,
        )
        for row in range(MOST_OBJECTIVES):
            label = gettext("Objective %(number)s") % {"number": row + 1}
            self.fields[f"name_{row}"] = TextField(label=label, max_length=80, required=False)
            self.fields[f"points_{row}"] = _count(gettext("Points"))
            self.fields[f"limit_{row}"] = _count(gettext("Limit"))

    def sections(self) -> list[forms.BoundField]:
        return [self[key] for key in SECTIONS]

    def objective_rows(self) -> dict[str, list[list[forms.BoundField]]]:
        """Those in use and a few more are `shown`; the `spare` ones are folded away."""
        rows = [[self[f"{part}_{row}"] for part in PARTS] for row in range(MOST_OBJECTIVES)]
        used = [number for number, row in enumerate(rows, 1) if any(f.value() for f in row)]
        shown = max(used, default=1) + SPARE_ROWS
        return {"shown": rows[:shown], "spare": rows[shown:]}

    def clean(self) -> None:
        objectives = []
        for row in range(MOST_OBJECTIVES):
            keys = [f"{part}_{row}" for part in PARTS]
            name, points, limit = values = [self.cleaned_data.get(key) for key in keys]
            if any(key in self.errors for key in keys) or not any(values):
                continue
            if not name:
                self.add_error(keys[0], gettext("Name this objective, or clear its numbers."))
            elif not points:
                self.add_error(keys[1], gettext("Give its points."))
            objectives.append({"name": name, "points": points, "limit": limit})
        self.cleaned_data["objectives"] = objectives

    def draft(self) -> Draft:
        values = {key: self.cleaned_data[key] for key in Draft.__struct_fields__}
        return msgspec.convert(values, Draft)


def starting_points() -> list[Mission]:
    return [one for one in catalogue().values() if one.game == "campaign" and one.has_brief]


def copy_of(mission: Mission) -> Draft:
    """In the organiser's language, since what they save is never translated."""
    shown, keys = worded(mission), {title: key for key, title in SECTIONS.items()}
    pairs = zip(mission.sections, shown.sections, strict=True)
    texts: dict[str, Any] = {keys[section.title]: seen.text for section, seen in pairs}
    same_diagram = (m.slug for m in starting_points() if m.diagram == mission.diagram)
    return Draft(
        name=gettext("%(name)s (copy)") % {"name": shown.name[:70]},
        summary=shown.summary,
        special_rules=mission.special_rules,
        turns=mission.turns,
        objectives=tuple(writing.DraftObjective(**asdict(one)) for one in shown.objectives),
        diagram=next(same_diagram, ""),
        **texts,
    )
