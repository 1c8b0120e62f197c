from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from atlas.wording import SITE_NAMES
from campaigns.forms.factions import FactionsField, written
from campaigns.rules.options import Options, SiteWording
from mapgraph.sites import Site
from salient.forms import TextField

ATTRITION = {
    "off": _("Off"),
    "losses": _("Losses and recovery"),
    "full": _("Losses, recovery and covert actions"),
}
DICE = {"server": _("Rolled by the server"), "table": _("Real dice, typed in")}
BAGGAGE = {"victory_points": _("Victory points"), "action_points": _("Action points")}


def _number(
    label: StrOrPromise, help_text: StrOrPromise, least: int = 0, most: int = 100_000
) -> forms.Field:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=least, max_value=most, required=False
    )


def _one_of(label: StrOrPromise, help_text: StrOrPromise, **choices: StrOrPromise) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=list(choices.items()),
        empty_value=None,
        required=False,
    )


def _yes_or_no(label: StrOrPromise, help_text: StrOrPromise) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=[("True", _("Yes")), ("False", _("No"))],
        coerce="True".__eq__,
        empty_value=None,
        required=False,
    )


class OptionsForm(forms.Form):
    """The house rules. A blank field takes the value of `base`, and shows it.

    An option that the form lacks, or that was not sent, keeps its `current` value.
    """

    prefix = "rules"

    seasons = _number(_("Seasons"), _("The campaign ends after the last one."), 1, 20)
    turns_per_season = _number(
        _("Turns in a season"), _("A turn is at most one battle each."), 1, 52
    )
    auto_advance_seasons = _yes_or_no(
        _("Seasons advance by themselves"), _("Otherwise each new season waits for an organiser.")
    )
    army_points = _number(_("Army points"), _("The size of every army, before support."), 1)
    points_per_battle = _number(
        _("Points for a battle played"), _("Conquest points for turning up, win or lose.")
    )
    points_per_win = _number(
        _("Points for a win"), _("Conquest points on top of the sector taken.")
    )
    draw_order = _one_of(
        _("Draws of the order"),
        _("Use the list’s order if your club draws lots at the table."),
        random=_("By lot"),
        listed=_("In the order of the players’ list"),
    )
    starting_bastion = _yes_or_no(
        _("Starting bastion"), _("Each player builds one while deploying.")
    )
    go_clock = _yes_or_no(
        _("Timed goes"), _("A slow player loses their place in the order, but not their action.")
    )
    pair_everyone = _yes_or_no(
        _("Everyone gets a battle"),
        _("When conquest closes, idle players are paired, neighbours first."),
    )
    dormant_after = _number(
        _("Missed turns before dormancy"),
        _("Neighbours may then annex that realm. 0 for never."),
        0,
        100,
    )
    challenge_cancels_annexation = _yes_or_no(
        _("A challenge cancels an annexation"),
        _("If so, an annexed sector is only reserved until conquest closes."),
    )
    front_line = _one_of(
        _("Front line"),
        _("Whether a gap in the border stops support from beyond it."),
        chain=_("An unbroken chain"),
        territory=_("Joined through your own land"),
    )
    support_per_sector = _number(
        _("Support for each sector"), _("Army points from each supporting sector.")
    )
    bastion_support = _number(
        _("Support from a bastion"), _("Army points when its sector is engaged.")
    )
    support_cap = _number(
        _("Support cap"), _("The most support that a side can have. Blank for no cap.")
    )
    underdog_points = _number(
        _("Underdog points"), _("Army points to the smaller realm, for each sector of difference.")
    )
    defender_captures = _yes_or_no(
        _("A winning defender captures"), _("The attacker then loses the sector that they staked.")
    )
    unplayed = _one_of(
        _("A battle not played in time"),
        _("What happens at the deadline when nobody has reported."),
        void=_("Is void"),
        attacker=_("Goes to the attacker"),
        defender=_("Goes to the defender"),
        roll_off=_("Is decided by a roll-off"),
    )
    attrition = _one_of(
        _("Attrition"),
        _("Each player writes one list for the season, and its losses last."),
        **ATTRITION,
    )
    dice = _one_of(_("Dice"), _("With attrition: who rolls between battles."), **DICE)
    baggage = _one_of(
        _("Baggage scores"), _("With attrition: what stolen packs are worth."), **BAGGAGE
    )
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
