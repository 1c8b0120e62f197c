from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from atlas.forms import SeededForm
from atlas.models import LibraryMap
from atlas.opened_maps import OpenedMap, generated, open_document
from atlas.wording import GENERATOR_NAMES
from campaigns.models import Visibility
from campaigns.services.specs import MAX_PLAYERS
from campaigns.wording.options import PRESET_WORDING, Wording
from web.forms import TextField


class DetailsForm(forms.Form):
    name = TextField(label=_("Campaign name"), max_length=80)
    capacity = forms.IntegerField(
        label=_("Number of players"), min_value=2, max_value=MAX_PLAYERS, initial=8
    )
    visibility = forms.ChoiceField(
        label=_("Who can read it"), choices=Visibility.choices, initial=Visibility.MEMBERS
    )
    description = TextField(label=_("Introduction"), rows=3, max_length=10_000, required=False)


class NewCampaignForm(DetailsForm, SeededForm):
    map = forms.ChoiceField(
        label=_("Map"), initial="continent", widget=forms.Select({"data-sync": ""})
    )
    map_file = forms.FileField(
        label=_("Or upload a picture or a map file"),
        help_text=_("PNG, JPEG, WebP, SVG, GeoJSON, CSV or a Salient map. What you typed is kept."),
        required=False,
        widget=forms.FileInput({"data-send": ""}),
    )
    preset = forms.ChoiceField(
        label=_("How does your club play?"),
        widget=forms.RadioSelect,
        initial="challenge_season",
        choices=[(key, wording.label) for key, wording in PRESET_WORDING.items()],
    )

    def __init__(self, *args: Any, organiser: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.library = organiser.maps.exclude(sector_count=0)
        choices: list[Any] = [(gettext("Generate one"), list(GENERATOR_NAMES.items()))]
        if kept := list(self.library.values_list("pk", "name")):
            choices.append((gettext("Your library"), kept))
        self.fields["map"].choices = choices  # type: ignore[attr-defined]

    def presets(self) -> list[tuple[str, Wording, bool]]:
        """Each answer, and whether it is chosen. Club season is kept for those who ask for it."""
        chosen = self.shown("preset")
        return [
            (key, wording, key == chosen)
            for key, wording in PRESET_WORDING.items()
            if key != "club_season" or key == chosen
        ]

    @cached_property
    def library_map(self) -> LibraryMap | None:
        chosen = self.shown("map")
        return None if chosen in GENERATOR_NAMES else self.library.get(pk=chosen)

    def opened(self) -> OpenedMap:
        if self.library_map:
            return open_document(self.library_map.document)
        return generated(self.shown("map"), self.shown("capacity"), self.shown("seed"))
