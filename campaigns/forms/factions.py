"""A club's own factions, typed one to a line."""

import re
from typing import Any, get_args

import msgspec
from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext, gettext_lazy

from campaigns.rules.options import Options
from campaigns.wording.options import OPTIONS
from rosters.rules.factions import Faction
from rosters.rules.models import Trait
from rulekit.setting import Setting
from web.forms import TextField

BONUS_FOR = (*get_args(Trait), "egg", "wounds")
BONUS = re.compile(r"([a-z_ ]+?) *\+? *(10|[1-9])")
UPKEEP = re.compile(r"upkeep *[-−] *([12])")


class FactionsField(TextField):
    def __init__(self) -> None:
        super().__init__(
            label=OPTIONS["factions"].label,
            help_text=gettext_lazy(
                "One to a line: its name, a colon, then any recovery bonuses by trait. Add"
                " “upkeep -1” for cheaper TAGs, or “scouts” if it needs no hacker."
            ),
            rows=3,
            max_length=20_000,
            required=False,
        )
        self.widget.attrs["placeholder"] = gettext_lazy(
            # Translators: only the name. The rules are typed in English.
            "Free Miners: structure +2, cube +1, upkeep -1"
        )
        self.known: dict[str, Faction] = {}

    def word_for(self, setting: Setting) -> None:
        if setting != "science_fiction":
            self.help_text = gettext(
                "One to a line: its name, a colon, then any recovery bonuses by trait. Add"
                " “upkeep -1” for cheaper war engines, or “scouts” if it needs no spy."
            )
            # Translators: only the name. The rules are typed in English.
            self.widget.attrs["placeholder"] = gettext("Highlanders: heavy infantry +2, scouts")

    def clean(self, value: Any) -> dict[str, Faction]:
        text = super().clean(value)
        if text == written(self.known):
            return self.known
        # Lists name their faction by its key, so a faction that stays must keep it.
        keys = {faction.name: key for key, faction in self.known.items()}
        found: dict[str, Faction] = {}
        for faction in map(_read, filter(str.strip, text.splitlines())):
            slug = slugify(faction.name, allow_unicode=True).replace("-", "_")
            key = keys.get(faction.name) or slug or f"faction_{len(found) + 1}"
            if key in found:
                raise forms.ValidationError(
                    gettext("This name is listed twice: %(name)s.") % {"name": faction.name}
                )
            found[key] = faction
        try:
            return msgspec.convert({"factions": msgspec.to_builtins(found)}, Options).factions
        except msgspec.ValidationError:
            raise forms.ValidationError(
                gettext("Give at most 50 factions, each with a name of 1 to 80 characters.")
            ) from None


def _read(line: str) -> Faction:
    name, _, rules = line.rpartition(":") if ":" in line else (line, "", "")
    recovery: dict[Any, int] = {}
    discount, scouts = 0, False
    for rule in filter(None, map(str.strip, rules.lower().split(","))):
        if rule == "scouts":
            scouts = True
        elif upkeep := UPKEEP.fullmatch(rule):
            discount = int(upkeep[1])
        elif (bonus := BONUS.fullmatch(rule)) and bonus[1].replace(" ", "_") in BONUS_FOR:
            recovery[bonus[1].replace(" ", "_")] = int(bonus[2])
        else:
            raise forms.ValidationError(
                gettext("“%(rule)s” is not understood. A bonus is +1 to +10 for one of: %(kinds)s.")
                % {"rule": rule, "kinds": ", ".join(BONUS_FOR)}
            )
    return Faction(name.strip(), recovery, discount, scouts)


def written(factions: dict[str, Faction]) -> str:
    def line(faction: Faction) -> str:
        rules = [f"{kind} +{bonus}" for kind, bonus in faction.recovery.items()]
        rules += [f"upkeep -{faction.upkeep_discount}"] if faction.upkeep_discount else []
        rules += ["scouts"] if faction.uses_scouts else []
        return f"{faction.name}: {', '.join(rules)}".strip()

    return "\n".join(map(line, factions.values()))
