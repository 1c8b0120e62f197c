from itertools import count
from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import asdict, replace

from campaigns.rules import counters
from campaigns.rules.moves import Phase
from campaigns.rules.options import MOST_COUNTERS, Counter, Options
from campaigns.selectors.situation import Situation
from campaigns.wording.refusals import word_refusal
from rulekit.refusal import Refusal
from web.forms import TextField

AMOUNTS = ("start", "per_sector", "per_battle", "per_win")


def _amount(label: StrOrPromise) -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": 0})
    return forms.IntegerField(
        label=label, min_value=0, max_value=100_000, required=False, widget=widget
    )


class CounterRow(forms.Form):
    # A counter keeps its key, and so what armies hold, when it is renamed.
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    name = TextField(label=_("Counter name"), max_length=80, required=False)
    start = _amount(_("At the start"))
    per_sector = _amount(_("For each sector, every turn"))
    per_battle = _amount(_("For each battle played"))
    per_win = _amount(_("For each win"))
    in_standings = forms.BooleanField(label=_("Show it in the standings"), required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        is_nameless = data.get("name") == "" and not data.get("key")
        if is_nameless and any(map(data.get, AMOUNTS)):
            self.add_error("name", gettext("Give this counter a name."))

    def counter(self) -> Counter | None:
        """As far as it can be read. None for a row with no name."""
        self.is_valid()
        data = self.cleaned_data
        if not data.get("name"):
            return None
        amounts = {name: data.get(name) or 0 for name in AMOUNTS}
        return Counter(data["name"], in_standings=data["in_standings"], **amounts)


class CountersForm(forms.Form):
    """A row for each counter, and a spare one."""

    discard = forms.BooleanField(
        label=_("Remove it all the same, with what the armies hold"), required=False
    )
    reason = TextField(
        label=_("Reason"),
        help_text=_("Play has started, so this is a correction. Everyone reads it in the journal."),
        max_length=1000,
    )

    def __init__(self, data: Any, situation: Situation) -> None:
        super().__init__(data)
        self.situation, self.current = situation, situation.setup.options
        stored = [{"key": key, **asdict(c)} for key, c in self.current.counters_in_order]
        rows = [
            CounterRow(data, prefix=f"counter{n}", initial=stored[n] if n < len(stored) else None)
            for n in range(MOST_COUNTERS)
        ]
        used = [n for n, row in enumerate(rows) if any(field.value() for field in row)]
        self.rows = rows[: max(used, default=-1) + 2]
        if situation.state.progress.phase == Phase.LOBBY:
            del self.fields["discard"], self.fields["reason"]

    def clean(self) -> None:
        names = set()
        for row in self.rows:
            if counter := row.counter():
                if counter.name.casefold() in names:
                    twice = gettext("This name is listed twice: %(name)s.")
                    row.add_error("name", twice % {"name": counter.name})
                names.add(counter.name.casefold())

    def is_valid(self) -> bool:
        return super().is_valid() and all(row.is_valid() for row in self.rows)

    def options(self) -> Options:
        if not self.is_bound:
            return self.current
        found: dict[str, Counter] = {}
        for row in self.rows:
            if counter := row.counter():
                key = row.cleaned_data.get("key")
                if key not in self.current.counters or key in found:
                    key = _free_key(counter.name, {*found, *self.current.counters})
                found[key] = counter
        return replace(self.current, counters=found)

    def losses(self) -> list[str]:
        """What armies hold of the counters that this would remove."""
        game, told = self.situation.game, []
        for key in sorted(self.current.counters.keys() - self.options().counters.keys()):
            if players := counters.holders(game, key):
                name = self.current.counters[key].name
                refusal = Refusal("counter_in_use", name=name, players=players)
                refusal.context = self.situation.names
                told.append(word_refusal(refusal))
        return told


def _free_key(name: str, taken: set[str]) -> str:
    stem = slugify(name).replace("-", "_")[:30] or "counter"
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}_{n}") not in taken)


class AdjustmentForm(forms.Form):
    counter = forms.ChoiceField(label=_("Counter"))
    amount = forms.IntegerField(label=_("Amount"), min_value=1, max_value=1_000_000)
    reason = TextField(
        label=_("What for"), help_text=_("Everyone reads it in the journal."), max_length=1000
    )

    def __init__(self, data: Any, options: Options) -> None:
        super().__init__(data)
        choices = [(key, counter.name) for key, counter in options.counters_in_order]
        self.fields["counter"].choices = choices  # type: ignore[attr-defined]
