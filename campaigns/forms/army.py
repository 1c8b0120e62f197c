from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.models import Player
from mapgraph.drawing.heraldry import COLOURS, EMBLEMS
from rulekit.setting import DEFAULT_SETTING, Setting
from web.forms import TextField


class ArmyForm(forms.Form):
    name = TextField(label=_("Army name"), max_length=80)
    faction = TextField(label=_("Faction"), max_length=80, required=False)
    colour = forms.ChoiceField(label=_("Colour"), choices=[(c, c) for c in COLOURS])
    emblem = forms.ChoiceField(label=_("Emblem"), choices=[(e, e) for e in EMBLEMS])
    warlord = TextField(
        label=_("Warlord"),
        help_text=_("The HQ character who leads it."),
        max_length=80,
        required=False,
    )
    story = TextField(label=_("The warlord’s story"), rows=4, max_length=10_000, required=False)
    team = TextField(
        label=_("Team"),
        help_text=_("Players on one team cannot challenge each other."),
        max_length=80,
        required=False,
    )

    def __init__(
        self,
        *args: Any,
        others: Iterable[Player],
        with_team: bool,
        with_colour: bool,
        setting: Setting = DEFAULT_SETTING,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        if setting != "science_fiction":
            self.fields["warlord"].help_text = gettext("The general who leads it.")
        if not with_team:
            del self.fields["team"]
        others = list(others)
        if with_colour:
            self.colours = self._free("colour", COLOURS, {other.colour for other in others})
        else:
            del self.fields["colour"]
        self.emblems = self._free("emblem", EMBLEMS, {other.emblem for other in others})

    def _free(self, field: str, choices: dict[str, Any], taken: set[str]) -> list[dict[str, Any]]:
        own = self.initial.get(field)
        free = [key for key in choices if key not in taken or key == own] or list(choices)
        self.initial.setdefault(field, free[0])
        chosen = self[field].value() if self[field].value() in free else free[0]
        return [
            {
                "key": key,
                "name": gettext(choices[key].name),
                "look": choices[key],
                "chosen": key == chosen,
            }
            for key in free
        ]
