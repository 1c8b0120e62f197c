"""Choosing a campaign's map: generated, from the library, or a list of territories."""

from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.models import User
from atlas.forms import SeededForm
from atlas.models import LibraryMap, Picture
from atlas.names import told_apart
from atlas.opened_maps import OpenedMap, generated, open_document, open_map
from atlas.services import named
from atlas.wording import GENERATOR_NAMES, word_remark
from campaigns.rules.options import Options
from campaigns.rules.territories import Listing, is_income
from campaigns.wording.names import Names
from mapgraph.native import Map
from mapgraph.readers.territories import read_territories
from mapgraph.remarks import MapError
from web.forms import TextField

LIST, CURRENT = "territories", "current"


class ChosenMap(NamedTuple):
    """`options` have its adjacency, and the counters that it needs."""

    chart: Map
    options: Options
    picture: Picture | None = None


class MapChoiceForm(SeededForm):
    map = forms.ChoiceField(
        label=_("Map"), initial="continent", widget=forms.Select({"data-sync": ""})
    )
    map_file = forms.FileField(
        label=_("Or upload a picture or a map file"),
        help_text=_(
            "PNG, JPEG, WebP, SVG, GeoJSON, a spreadsheet, Azgaar’s JSON or a Salient map. "
            "What you typed is kept."
        ),
        required=False,
        widget=forms.FileInput({"data-send": ""}),
    )
    territories = TextField(
        label=_("Territories"),
        help_text=_(
            "One on each line, with its boon and its income if it has them. "
            "Or paste columns from a spreadsheet."
        ),
        rows=9,
        max_length=200_000,
        required=False,
    )

    def __init__(self, *args: Any, organiser: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.library = organiser.maps.exclude(sector_count=0)
        choices: list[Any] = [(gettext("Generate one"), list(GENERATOR_NAMES.items()))]
        if kept := [(m.pk, m.name) for m in told_apart(self.library.only("name", "owner"))]:
            choices.append((gettext("Your library"), kept))
        choices.append((gettext("No map"), [(LIST, gettext("A list of territories"))]))
        self.fields["map"].choices = choices  # type: ignore[attr-defined]
        examples = (
            gettext("Old Mill: re-roll one die in each battle, 20 credits"),
            gettext("Toll Bridge, 30 credits"),
        )
        self.fields["territories"].widget.attrs["placeholder"] = "\n".join(examples)

    def start_on(self, choice: str | None) -> None:
        """For a link to the page that names a map."""
        if not self.is_bound and self.fields["map"].valid_value(choice):  # type: ignore[attr-defined]
            self.initial["map"] = choice

    @property
    def is_generated(self) -> bool:
        return self.shown("map") in GENERATOR_NAMES

    @property
    def is_list(self) -> bool:
        return bool(self.shown("map") == LIST)

    @property
    def players(self) -> int:
        raise NotImplementedError

    @cached_property
    def library_map(self) -> LibraryMap | None:
        chosen = self.shown("map")
        return self.library.get(pk=chosen) if chosen.isdecimal() else None

    def opened(self) -> OpenedMap:
        if self.library_map:
            return open_document(self.library_map.document)
        return generated(self.shown("map"), self.players, self.shown("seed"))

    def with_adjacency(self, options: Options) -> Options:
        return replace(options, adjacency="none" if self.is_list else "borders")

    def chosen(self, options: Options) -> ChosenMap | None:
        """None for a list that cannot be read, which is then the field's error."""
        options = self.with_adjacency(options)
        if kept := self.library_map:
            return ChosenMap(named(kept), options, kept.picture)
        if not self.is_list:
            return ChosenMap(self.opened().native, options)
        try:
            return self.listed(options)
        except MapError as error:
            if self.is_bound and "territories" not in self.errors:
                self.add_error("territories", word_remark(error.remark))
            return None

    def listed(self, options: Options, before: Map | None = None) -> ChosenMap:
        counters = [counter.name for counter in options.counters.values()]
        territories = read_territories(self.shown("territories") or "", counters)
        listing = Listing(options, Names(options=options).site_names(), gettext("Credits"))
        chart = listing.mapped(territories, before.sectors if before else ())
        return ChosenMap(chart, listing.options())


class ChangeOfMapForm(MapChoiceForm):
    def __init__(self, data: Any, organiser: User, current: ChosenMap, players: int) -> None:
        self.current, self._players = current, players
        initial = {
            "map": LIST if current.options.is_mapless else CURRENT,
            "territories": written(current.chart, current.options),
        }
        super().__init__(data, organiser=organiser, initial=initial)
        field: Any = self.fields["map"]
        if not current.options.is_mapless or current.chart.borders:
            field.choices = [(CURRENT, gettext("The campaign’s map as it is")), *field.choices]

    @property
    def players(self) -> int:
        return self._players

    def opened(self) -> OpenedMap:
        return open_map(self.current.chart) if self.shown("map") == CURRENT else super().opened()

    def listed(self, options: Options, before: Map | None = None) -> ChosenMap:
        if self.shown("territories") == self.initial["territories"]:
            return ChosenMap(self.current.chart, options)
        return super().listed(options, self.current.chart)


def written(chart: Map, options: Options) -> str:
    """A list that reads back as these territories."""
    names, counters = Names(options=options), options.counters_in_order
    headings = [gettext("Territory"), gettext("Boon"), gettext("Site"), gettext("Value")]
    rows = [[*headings, *(counter.name for _key, counter in counters)]]
    for sector in chart.sectors:
        site, value = sector.site, "" if sector.value == 1 else str(sector.value)
        income = names.site_kind(site).income if site and is_income(site) else {}
        called = names.site(site) if site and not is_income(site) else ""
        amounts = (str(income.get(key, "")) for key, _counter in counters)
        rows.append([sector.name or sector.id, sector.note or "", called, value, *amounts])
    used = [at for at, column in enumerate(zip(*rows, strict=True)) if at < 2 or any(column[1:])]
    return "\n".join("; ".join(_quoted(row[at]) for at in used).rstrip("; ") for row in rows)


def _quoted(cell: str) -> str:
    """As CSV has it. The csv module cannot put a space after each separator."""
    return '"{}"'.format(cell.replace('"', '""')) if {*cell} & {*';"\n'} else cell
