from itertools import count, takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from accounts.models import User
from campaigns.forms.pool import PoolForm
from campaigns.rules.moves import Phase
from campaigns.rules.pool import Pool
from campaigns.rules.storyline import Artefact, Season
from campaigns.selectors.loaded_maps import loaded_map
from campaigns.selectors.situation import Situation
from web.forms import TextField

MOST_SITES, MOST_ARTEFACTS = 200, 50
Choices = list[tuple[str, str]]


def _points(label: Any, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=100_000, required=False, **kwargs)


class PlacedForm(forms.Form):
    """Something put in a sector. A row left empty is no error, and places nothing."""

    use_required_attribute = False
    needed: tuple[str, ...] = ()
    sector = forms.ChoiceField(label=_("Sector"), required=False)

    def __init__(self, data: Any, choices: dict[str, Choices], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        for name in choices.keys() & self.fields.keys():
            self.fields[name].choices = choices[name]  # type: ignore[attr-defined]

    @property
    def is_blank(self) -> bool:
        return not any(self[name].value() for name in self.needed)

    def clean(self) -> None:
        for name in self.needed:
            if not (self.is_blank or self.cleaned_data.get(name) or name in self.errors):
                self.add_error(name, forms.Field.default_error_messages["required"])


class SiteForm(PlacedForm):
    needed = ("sector",)
    site = forms.ChoiceField(label=_("Site"))


class ArtefactForm(PlacedForm):
    needed = ("name", "sector")
    name = TextField(label=_("Name"), max_length=80, required=False)
    rule = TextField(label=_("Rule at the table"), rows=2, max_length=1000, required=False)
    support = _points(_("Support"))
    points = _points(_("Conquest points"))

    def clean(self) -> None:
        super().clean()
        if self.is_blank and self.cleaned_data.get("rule"):
            self.add_error("name", _("Give it a name and a sector, or clear its rule too."))

    def artefact(self) -> Artefact:
        return Artefact(**{name: value for name, value in self.cleaned_data.items() if value})


class SeasonForm(forms.Form):
    title = TextField(label=_("Title"), max_length=80, required=False)
    story = TextField(label=_("Story"), rows=6, max_length=10_000, required=False)
    rule = TextField(label=_("Rule on every battle sheet"), rows=2, max_length=1000, required=False)
    army_points = forms.IntegerField(
        label=_("Army points"),
        help_text=_("From this season on. Leave it empty to keep the size as it was."),
        min_value=1,
        max_value=100_000,
        required=False,
    )
    support_per_sector = _points(
        _("Support for each sector"), help_text=_("Leave it empty to keep the campaign’s own.")
    )
    missions = forms.MultipleChoiceField(
        label=_("Missions for this season"), required=False, widget=forms.CheckboxSelectMultiple
    )
    reveal = forms.MultipleChoiceField(
        label=_("Sectors to reveal"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, situation: Situation, number: int, organiser: User) -> None:
        game, board = situation.game, loaded_map(situation.campaign.map_digest).board
        season = game.season_written(number)
        super().__init__(data, initial=asdict(season))
        self.fields["support_per_sector"].widget.attrs["placeholder"] = (
            game.base_options.support_per_sector
        )
        self.fields["army_points"].widget.attrs["placeholder"] = game.army_points_in(number - 1)
        games = PoolForm(None, Pool(season.missions), organiser, game.options.setting).games()
        self.fields["missions"].choices = [  # type: ignore[attr-defined]
            (one["name"], [(row["slug"], row["name"]) for row in one["rows"]]) for one in games
        ]
        sectors = sorted(board.names.items(), key=lambda pair: _in_reading_order(pair[1]))
        in_lobby = game.progress.phase == Phase.LOBBY
        hideable = board.names.keys() - game.owners if in_lobby else {*game.progress.hidden}
        self.revealable = [pair for pair in sectors if pair[0] in hideable and number > 1]
        # Any sector is accepted here, so that the service can say why one cannot be hidden.
        self.fields["reveal"].choices = sectors  # type: ignore[attr-defined]
        self.choices = {
            "sector": [("", "—"), *sectors],
            "site": list(situation.names.site_names().items()),
        }
        sites = [{"sector": sector, "site": site} for sector, site in season.sites.items()]
        self.sites = self._rows(SiteForm, "site", sites, MOST_SITES)
        artefacts = [asdict(artefact) for artefact in season.artefacts]
        self.artefacts = self._rows(ArtefactForm, "artefact", artefacts, MOST_ARTEFACTS)

    def _rows(self, kind: Any, prefix: str, saved: list[dict[str, Any]], most: int) -> list[Any]:
        """Those saved or posted, and a spare one after the last that is filled in."""
        if self.is_bound:
            posted = takewhile(lambda n: n < most and f"{prefix}{n}-sector" in self.data, count())
            rows = [kind(self.data, self.choices, prefix=f"{prefix}{n}") for n in posted]
        else:
            rows = [
                kind(None, self.choices, prefix=f"{prefix}{n}", initial=values)
                for n, values in enumerate(saved)
            ]
        if len(rows) < most and not (rows and rows[-1].is_blank):
            rows.append(kind(None, self.choices, prefix=f"{prefix}{len(rows)}"))
        return rows

    def is_valid(self) -> bool:
        rows = [row for row in (*self.sites, *self.artefacts) if row.is_bound]
        if not all([super().is_valid(), *(row.is_valid() for row in rows)]):
            return False
        taken = set()
        for row in _filled(self.sites):
            if row["sector"].value() in taken:
                row.add_error("sector", _("A sector can have only one site."))
                return False
            taken.add(row["sector"].value())
        return True

    def hold_back_errors(self) -> None:
        """While it is being filled in, a half-written artefact is no mistake."""
        for form in (self, *self.sites, *self.artefacts):
            form.errors.clear()

    def placed_sites(self) -> dict[str, str]:
        """Of the rows that are good, so that a half-filled form can be drawn."""
        pairs = ((row["sector"].value(), row["site"].value()) for row in _filled(self.sites))
        return {sector: site for sector, site in pairs if site in dict(self.choices["site"])}

    def artefact_sectors(self) -> list[str]:
        return [row["sector"].value() for row in _filled(self.artefacts)]

    def season(self) -> Season:
        lists = {name: tuple(self.cleaned_data[name]) for name in ("missions", "reveal")}
        return Season(
            **(self.cleaned_data | lists),
            sites=self.placed_sites(),
            artefacts=tuple(row.artefact() for row in _filled(self.artefacts)),
        )


def _filled(rows: list[Any]) -> list[Any]:
    return [row for row in rows if not row.is_blank]


def _in_reading_order(name: str) -> str:
    return name.zfill(12) if name.isdecimal() else name.casefold()
