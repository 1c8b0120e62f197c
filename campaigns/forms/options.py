from typing import Any

from django import forms
from django.utils.translation import gettext
from msgspec.structs import replace

from atlas.wording import SITE_NAMES
from campaigns.forms.factions import FactionsField, written
from campaigns.rules.options import Options, SiteWording
from campaigns.wording.options import OPTIONS, YES_OR_NO
from mapgraph.sites import Site
from web.forms import TextField


def _number(name: str, least: int = 0, most: int = 100_000) -> forms.Field:
    label, help_text, _ = OPTIONS[name]
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=least, max_value=most, required=False
    )


def _one_of(name: str) -> forms.Field:
    label, help_text, choices = OPTIONS[name]
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=list(choices.items()),
        coerce="True".__eq__ if choices is YES_OR_NO else str,
        empty_value=None,
        required=False,
    )


class OptionsForm(forms.Form):
    """The house rules. A blank field takes the value of `base`, and shows it.

    An option that the form lacks, or that was not sent, keeps its `current` value.
    """

    prefix = "rules"

    seasons = _number("seasons", 1, 20)
    turns_per_season = _number("turns_per_season", 1, 52)
    auto_advance_seasons = _one_of("auto_advance_seasons")
    army_points = _number("army_points", 1)
    points_per_battle = _number("points_per_battle")
    points_per_win = _number("points_per_win")
    draw_order = _one_of("draw_order")
    starting_bastion = _one_of("starting_bastion")
    go_clock = _one_of("go_clock")
    pair_everyone = _one_of("pair_everyone")
    dormant_after = _number("dormant_after", 0, 100)
    challenge_cancels_annexation = _one_of("challenge_cancels_annexation")
    front_line = _one_of("front_line")
    support_per_sector = _number("support_per_sector")
    bastion_support = _number("bastion_support")
    support_cap = _number("support_cap")
    underdog_points = _number("underdog_points")
    defender_captures = _one_of("defender_captures")
    unplayed = _one_of("unplayed")
    attrition = _one_of("attrition")
    dice = _one_of("dice")
    baggage = _one_of("baggage")
    factions = FactionsField()

    def __init__(self, data: Any, base: Options, current: Options | None = None) -> None:
        super().__init__(data, initial=_initial(current) if current else None)
        self.base, self.current = base, current or base
        self.fields["factions"].known = self.current.factions  # type: ignore[attr-defined]
        self.rule_names = [name for name in self.fields if name != "factions"]
        for name in self.rule_names:
            field, value = self.fields[name], getattr(base, name)
            if isinstance(field, forms.ChoiceField):
                choices: dict[str, Any] = dict(field.choices)  # type: ignore[arg-type]
                as_preset = gettext("%(value)s (preset)") % {"value": choices[str(value)]}
                field.choices = [("", as_preset), *choices.items()]
            elif value is not None:
                field.widget.attrs["placeholder"] = value
        for site, standard in SITE_NAMES.items():
            self.fields[f"{site}_name"] = TextField(
                label=gettext("%(site)s: name") % {"site": standard}, max_length=80, required=False
            )
            self.fields[f"{site}_text"] = TextField(
                label=gettext("%(site)s: effect at the table") % {"site": standard},
                rows=2,
                max_length=1000,
                required=False,
            )

    def rules(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.rule_names]

    def wordings(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.base_fields]

    def options(self) -> Options:
        data = self.cleaned_data
        wordings = {site: SiteWording(data[f"{site}_name"], data[f"{site}_text"]) for site in Site}
        sent = {name for name in self.fields if self.add_prefix(name) in self.data}
        wordings |= {
            site: self.current.site_wording.get(site, SiteWording())
            for site in Site
            if not sent & {f"{site}_name", f"{site}_text"}
        }
        return replace(
            self.current,
            site_wording={site: own for site, own in wordings.items() if own != SiteWording()},
            **{
                name: getattr(self.base, name) if data[name] is None else data[name]
                for name in sent & self.base_fields.keys()
            },
        )


def _initial(options: Options) -> dict[str, object]:
    initial = {name: getattr(options, name) for name in OptionsForm.base_fields}
    for site, wording in options.site_wording.items():
        initial |= {f"{site}_name": wording.name, f"{site}_text": wording.text}
    return initial | {"factions": written(options.factions)}
