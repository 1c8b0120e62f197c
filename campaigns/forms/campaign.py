from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.map_choice import MapChoiceForm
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


class NewCampaignForm(DetailsForm, MapChoiceForm):
    preset = forms.ChoiceField(
        label=_("How does your club play?"),
        widget=forms.RadioSelect,
        initial="challenge_season",
        choices=[(key, wording.label) for key, wording in PRESET_WORDING.items()],
    )

    @property
    def players(self) -> int:
        return int(self.shown("capacity"))

    def presets(self) -> list[tuple[str, Wording, bool]]:
        """Each answer, and whether it is chosen. Club season is kept for those who ask for it."""
        chosen = self.shown("preset")
        return [
            (key, wording, key == chosen)
            for key, wording in PRESET_WORDING.items()
            if key != "club_season" or key == chosen
        ]
