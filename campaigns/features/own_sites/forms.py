from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import asdict, replace

from campaigns.rules.options import Options
from campaigns.wording.names import Names
from mapgraph.icons import ICONS, PLAIN_MARK
from mapgraph.site_kinds import (
    LONGEST_RULE,
    MOST_INCOME,
    MOST_KINDS,
    MOST_POINTS,
    MOST_SUPPORT,
    SiteKey,
    SiteKind,
)
from mapgraph.sites import free_key
from rulekit.setting import DEFAULT_SETTING
from web.forms import TextField

INCOME = "income_"


def _amount(label: StrOrPromise, most: int, help_text: StrOrPromise = "") -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": 0})
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=0, max_value=most, required=False, widget=widget
    )


def _rule(label: StrOrPromise) -> TextField:
    return TextField(label=label, rows=3, max_length=LONGEST_RULE, required=False)


class KindForm(forms.Form):
    """One kind of site among those of `options`: the one under `key`, or else a new one."""

    name = TextField(label=_("Site name"), max_length=80)
    icon = forms.ChoiceField(label=_("Icon"), required=False)
    text = _rule(_("Rule for its holder, in every battle"))
    text_here = _rule(_("Rule for both sides, when it is attacked"))
    support = _amount(_("Support"), MOST_SUPPORT, _("For the side that fights from it."))
    points = _amount(_("Conquest points"), MOST_POINTS, _("For whoever holds it."))
    supplies = forms.BooleanField(
        label=_("Its neighbours send support to any battle"), required=False
    )
    keeps_alert = forms.BooleanField(
        label=_("Its holder stays on alert when challenged"), required=False
    )
    reason = TextField(
        label=_("Reason"),
        help_text=_("Play has started, so this is a correction. Everyone reads it in the journal."),
        max_length=1000,
    )

    def __init__(
        self, data: Any, options: Options, key: SiteKey | None, needs_reason: bool
    ) -> None:
        self.current, self.saved_key = options, key if key in options.site_kinds else None
        self.saved = saved = options.site_kinds.get(key or "") or SiteKind("")
        paid = {INCOME + counter: amount for counter, amount in saved.income.items()}
        shown = {name: value or None for name, value in (asdict(saved) | paid).items()}
        super().__init__(data, initial=shown)
        self.icons = {
            icon: gettext(drawn.name)
            for icon, drawn in ICONS.items()
            if icon == saved.icon or options.setting == DEFAULT_SETTING or not drawn.is_futuristic
        }
        self.fields["icon"].choices = list(self.icons.items())  # type: ignore[attr-defined]
        # A library's map has no counters, but keeps the income that it came with.
        counters = {key: key for key in saved.income} | {
            key: counter.name for key, counter in options.counters_in_order
        }
        for counter, name in counters.items():
            label = gettext("%(counter)s, every turn") % {"counter": name}
            self.fields[INCOME + counter] = _amount(label, MOST_INCOME)
        if not needs_reason:
            del self.fields["reason"]

    def incomes(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(INCOME)]

    def clean_name(self) -> str:
        name, names = self.cleaned_data["name"], Names(options=self.current).site_names()
        if self.saved_key is None and len(self.current.site_kinds) >= MOST_KINDS:
            limit = gettext("There can be %(limit)s of these. Remove one first.")
            raise forms.ValidationError(limit % {"limit": MOST_KINDS})
        if name != self.saved.name and name.casefold() in (
            other.casefold() for key, other in names.items() if key != self.saved_key
        ):
            raise forms.ValidationError(gettext("There is already a site with this name."))
        return name

    def kind(self) -> SiteKind:
        """As far as it can be read, so that the sample follows what is typed."""
        said = self.initial
        if self.is_bound:
            self.is_valid()
            said = self.cleaned_data
        return SiteKind(
            name=said.get("name") or gettext("Your site"),
            icon=said.get("icon") or PLAIN_MARK,
            text=said.get("text") or "",
            text_here=said.get("text_here") or "",
            support=said.get("support") or 0,
            supplies=bool(said.get("supplies")),
            keeps_alert=bool(said.get("keeps_alert")),
            points=said.get("points") or 0,
            income={
                field.name.removeprefix(INCOME): amount
                for field in self.incomes()
                if (amount := said.get(field.name))
            },
        )

    def key(self) -> SiteKey:
        """A kind keeps its key, and so its sectors, when it is renamed."""
        return self.saved_key or free_key(self.kind().name, self.current.site_kinds)

    def options(self) -> Options:
        return replace(self.current, site_kinds=self.current.site_kinds | {self.key(): self.kind()})

    def options_without(self) -> Options:
        kept = {key: kind for key, kind in self.current.site_kinds.items() if key != self.saved_key}
        return replace(self.current, site_kinds=kept)
