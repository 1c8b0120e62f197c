from django.utils.translation import gettext as _

from rosters.rules.factions import Faction
from rosters.wording import TRAIT_NAMES, faction_name


def word_faction(faction: Faction) -> tuple[str, list[str]]:
    """Its name, and what sets it apart."""
    kinds = {**TRAIT_NAMES, "egg": _("Shasvastii egg"), "wounds": _("Any model with wounds")}
    rules = [f"{kinds[kind]} +{bonus}" for kind, bonus in faction.recovery.items()]
    if faction.upkeep_discount:
        rules.append(_("upkeep costs %(points)s less") % {"points": faction.upkeep_discount})
    if faction.uses_scouts:
        rules.append(_("uses scouts, and needs no hacker"))
    return faction_name(faction), rules
