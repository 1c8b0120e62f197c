from typing import Any

from django import forms
from django.utils.translation import gettext
from msgspec.structs import replace

from campaigns.forms.claims import NO_LIMIT, ClaimsField, LimitField
from campaigns.forms.factions import FactionsField, written
from campaigns.forms.setting import SettingField, setting_shown
from campaigns.rules.options import EXCLUDED_BY_PLAY, MOST_DEALT, Options, SiteWording
from campaigns.wording.options import OPTIONS, YES_OR_NO, choices_of, word_clash
from mapgraph.sites import Site, standard_kinds
from rulekit.setting import Setting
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

    setting = SettingField()
    play = _one_of("play")
    seasons = _number("seasons", 1, 20)
    turns_per_season = _number("turns_per_season", 1, 52)
    auto_advance_seasons = _one_of("auto_advance_seasons")
    army_points = _number("army_points", 1)
    points_per_battle = _number("points_per_battle")
    points_per_win = _number("points_per_win")
    recorded_games = _one_of("recorded_games")
    distant_attacks = _one_of("distant_attacks")
    claims = ClaimsField()
    land_games_per_turn = LimitField("land_games_per_turn")
    scored_games_per_turn = LimitField("scored_games_per_turn")
    land = _one_of("land")
    victor = _one_of("victor")
    order_of_play = _one_of("order_of_play")
    draw_order = _one_of("draw_order")
    deployment = _one_of("deployment")
    starting_sectors = _number("starting_sectors", 1, MOST_DEALT)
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
        self._entered = self.current
        self.fields["factions"].known = self.current.factions  # type: ignore[attr-defined]
        self.fields["factions"].word_for(self.shown_setting())  # type: ignore[attr-defined]
        self.rule_names = [name for name in self.fields if name not in ("setting", "factions")]
        self.fields["distant_attacks"].choices = choices_of("distant_attacks", self.shown_setting())  # type: ignore[attr-defined]
        for name in self.rule_names:
            field, value = self.fields[name], getattr(base, name)
            if isinstance(field, LimitField):
                field.offer(value, getattr(self.current, name))
            if isinstance(field, ClaimsField):
                field.fall_back_on(value)
            elif isinstance(field, forms.ChoiceField):
                choices: dict[str, Any] = dict(field.choices)  # type: ignore[arg-type]
                as_preset = gettext("%(value)s (preset)") % {"value": choices[str(value)]}
                field.choices = [("", as_preset), *choices.items()]
            elif value is not None:
                field.widget.attrs["placeholder"] = value
        for site, kind in standard_kinds(self.shown_setting()).items():
            standard = gettext(kind.name)
            self.fields[f"{site}_name"] = TextField(
                label=gettext("%(site)s: name") % {"site": standard}, max_length=80, required=False
            )
            self.fields[f"{site}_text"] = TextField(
                label=gettext("%(site)s: effect at the table") % {"site": standard},
                rows=2,
                max_length=1000,
                required=False,
            )

    def shown_setting(self) -> Setting:
        return setting_shown(self["setting"], self.current.setting)

    def clean(self) -> None:
        self._entered = entered = replace(self.current, **self._sent_rules())
        for name in EXCLUDED_BY_PLAY.get(entered.play, ()):
            if name in self.fields and getattr(entered, name) != getattr(Options(), name):
                # The way of playing is in view even while the other rules are folded away.
                for shown_at in {name, "play"} & self.fields.keys():
                    self.add_error(shown_at, word_clash(name, entered.play))

    def _is_sent(self, name: str) -> bool:
        widget = self.fields[name].widget
        return not widget.value_omitted_from_data(self.data, self.files, self.add_prefix(name))

    def _sent_rules(self) -> dict[str, Any]:
        sent: dict[str, Any] = {}
        for name, value in self.cleaned_data.items():
            if name in self.base_fields and self._is_sent(name):
                chosen = getattr(self.base, name) if value is None else value
                sent[name] = None if chosen == NO_LIMIT else chosen
        return sent

    def entered(self) -> Options:
        """The rules as far as they can be read, for showing a form that has mistakes in it."""
        self.is_valid()
        return self._entered

    def shows(self, name: str) -> bool:
        return name in self.errors or self.entered().heeds(name)

    def rules(self) -> list[forms.BoundField]:
        """Those that apply, but for the way of playing, which decides that and stands apart."""
        listed = (name for name in self.rule_names if name in self.fields and name != "play")
        return [self[name] for name in listed if self.shows(name)]

    def shows_factions(self) -> bool:
        return self.shows("factions")

    def set_aside(self) -> list[forms.BoundField]:
        """What was entered for rules that no longer apply, kept in case they come to again."""
        return [field for field in self if not self.shows(field.name) and field.value()]

    def wordings(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.base_fields]

    def options(self) -> Options:
        data = self.cleaned_data
        wordings = {site: SiteWording(data[f"{site}_name"], data[f"{site}_text"]) for site in Site}
        sent = set(filter(self._is_sent, self.fields))
        wordings |= {
            site: self.current.site_wording.get(site, SiteWording())
            for site in Site
            if not sent & {f"{site}_name", f"{site}_text"}
        }
        return replace(
            self.entered(),
            site_wording={site: own for site, own in wordings.items() if own != SiteWording()},
        )


def _initial(options: Options) -> dict[str, object]:
    initial = {name: getattr(options, name) for name in OptionsForm.base_fields}
    for name, field in OptionsForm.base_fields.items():
        if isinstance(field, LimitField) and initial[name] is None:
            initial[name] = NO_LIMIT
    for site, wording in options.site_wording.items():
        initial |= {f"{site}_name": wording.name, f"{site}_text": wording.text}
    return initial | {"factions": written(options.factions)}
