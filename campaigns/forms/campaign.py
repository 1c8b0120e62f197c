import secrets
from functools import lru_cache
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from atlas.models import LibraryMap
from campaigns.forms.fields import TextField
from campaigns.models import Visibility
from campaigns.services.specs import MAX_PLAYERS
from mapgraph.generators.hexes import hex_map
from mapgraph.native import Map

SEEDS = 1_000_000


class DetailsForm(forms.Form):
    name = TextField(label=_("Campaign name"), max_length=80)
    capacity = forms.IntegerField(
        label=_("Number of players"), min_value=2, max_value=MAX_PLAYERS, initial=8
    )
    visibility = forms.ChoiceField(
        label=_("Who can read it"), choices=Visibility.choices, initial=Visibility.MEMBERS
    )
    description = TextField(label=_("Introduction"), rows=3, max_length=10_000, required=False)


class NewCampaignForm(DetailsForm):
    map = forms.ChoiceField(label=_("Map"), initial="hexes", widget=forms.Select({"data-sync": ""}))
    seed = forms.IntegerField(
        widget=forms.HiddenInput,
        min_value=0,
        max_value=SEEDS,
        initial=lambda: secrets.randbelow(SEEDS),
    )
    map_file = forms.FileField(
        label=_("Or upload a Salient map file"),
        required=False,
        widget=forms.FileInput({"accept": ".json"}),
    )
    preset = forms.ChoiceField(
        label=_("Preset"),
        widget=forms.RadioSelect,
        initial="club_season",
        choices=[
            ("club_season", _("Club season")),
            ("rulebook", _("Rulebook")),
            ("one_day", _("One-day event")),
        ],
    )

    def __init__(self, *args: Any, organiser: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.library = LibraryMap.objects.filter(owner=organiser)
        kept = self.library.values_list("pk", "name")
        self.fields["map"].choices = [("hexes", gettext("New hex map")), *kept]  # type: ignore[attr-defined]

    def shown(self, name: str) -> Any:
        """A field's value for a preview: what was entered if it is good, else its default."""
        field = self.fields[name]
        try:
            return field.clean(self[name].value())
        except forms.ValidationError:
            return self[name].initial

    def chart(self) -> Map:
        if self.shown("map") == "hexes":
            return _hexes(self.shown("capacity"), self.shown("seed"))
        return self.library.get(pk=self.shown("map")).native()


_hexes = lru_cache(maxsize=8)(hex_map)
