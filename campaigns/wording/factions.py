from django.utils.translation import gettext as _

from campaigns.rules.options import Options
from rosters.rules.factions import FACTIONS, Faction
from rosters.wording import faction_name, trait_names
from rulekit.setting import DEFAULT_SETTING, Setting


def factions_offered(options: Options, in_use: str = "other") -> dict[str, Faction]:
    """The standard factions are science fiction's."""
    standard = {
        key: faction
        for key, faction in FACTIONS.items()
        if options.is_science_fiction or key in ("other", in_use)
    }
    return standard | options.factions


def word_faction(faction: Faction, setting: Setting = DEFAULT_SETTING) -> tuple[str, list[str]]:
    """Its name, and what sets it apart."""
    kinds = trait_names(setting, faction.recovery)
    kinds |= {"egg": _("Shasvastii egg"), "wounds": _("Any model with wounds")}
    rules = [f"{kinds[kind]} +{bonus}" for kind, bonus in faction.recovery.items()]
    if faction.upkeep_discount:
        rules.append(_("upkeep costs %(points)s less") % {"points": faction.upkeep_discount})
    if faction.uses_scouts and setting == "science_fiction":
        rules.append(_("uses scouts, and needs no hacker"))
    elif faction.uses_scouts:
        rules.append(_("uses scouts, and needs no spy"))
    return faction_name(faction), rules
