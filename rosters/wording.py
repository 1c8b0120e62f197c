"""The names of traits and statuses, in the reader's language and the campaign's setting."""

from collections.abc import Collection

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from rosters.rules.factions import FACTIONS, Faction
from rulekit.setting import Setting
from rulekit.text import gettext_noop

TRAIT_NAMES = {
    "lieutenant": gettext_lazy("Lieutenant"),
    "character": gettext_lazy("Character"),
    "hacker": gettext_lazy("Hacker"),
    "doctor": gettext_lazy("Doctor"),
    "paramedic": gettext_lazy("Paramedic"),
    "engineer": gettext_lazy("Engineer"),
    "forward_observer": gettext_lazy("Forward observer"),
    "cube": gettext_lazy("Cube"),
    "regeneration": gettext_lazy("Regeneration"),
    "camouflage": gettext_lazy("Camouflage"),
    "infiltration": gettext_lazy("Infiltration"),
    "structure": gettext_lazy("Structure"),
    "tag": gettext_lazy("TAG"),
    "remote_tag": gettext_lazy("Remote-presence TAG"),
    "heavy_infantry": gettext_lazy("Heavy infantry"),
    "morat": gettext_lazy("Morat"),
    "shasvastii": gettext_lazy("Shasvastii"),
    "mnemonica": gettext_lazy("Mnemonica"),
    "zoe_pi_well": gettext_lazy("Zoe or Pi-Well"),
}

# The same traits, outside science fiction.
PLAIN_TRAIT_NAMES = TRAIT_NAMES | {
    "hacker": gettext_lazy("Spy"),
    "paramedic": gettext_lazy("Stretcher-bearer"),
    "cube": gettext_lazy("Hardy"),
    "tag": gettext_lazy("War engine"),
    "remote_tag": gettext_lazy("Great war engine"),
}
# They belong to the standard factions, which are science fiction's too.
ALIEN_TRAITS = ("morat", "shasvastii", "mnemonica", "zoe_pi_well")
# What the rules say, and what is read in its place outside science fiction.
PLAIN_WORDS = {
    "Cube": gettext_noop("Hardy"),
    "Jamming": gettext_noop("Sabotage"),
    "Nanodrones": gettext_noop("Stratagem"),
    "%(action)s needs a hacker who was not a casualty.": gettext_noop(
        "%(action)s needs a spy who was not a casualty."
    ),
    "Jam an enemy model that is not a character and has no SWC bonus.": gettext_noop(
        "Sabotage an enemy model that is not a character and has no SWC bonus."
    ),
    "Choose your TAGs’ upkeep first.": gettext_noop("Choose your war engines’ upkeep first."),
    "Only your surviving TAGs need upkeep.": gettext_noop(
        "Only your surviving war engines need upkeep."
    ),
    "TAGs maintained by %(side)s: %(paid)s.": gettext_noop(
        "War engines maintained by %(side)s: %(paid)s."
    ),
}

STATUS_NAMES = {
    "fit": pgettext_lazy("model", "Fit"),
    "evacuated": pgettext_lazy("model", "Evacuated"),
    "unconscious": pgettext_lazy("model", "Unconscious"),
    "dead": pgettext_lazy("model", "Dead"),
    "egg": pgettext_lazy("model", "Egg"),
    "recovered": pgettext_lazy("model", "Recovered"),
    "lost": pgettext_lazy("model", "Lost for good"),
    "swapped_out": pgettext_lazy("model", "Swapped out"),
    "recruited": pgettext_lazy("model", "Recruited"),
}


def trait_names(setting: Setting, in_use: Collection[str] = ()) -> dict[str, StrOrPromise]:
    """Those that this setting offers. One that is already in use is never left out."""
    if setting == "science_fiction":
        return dict(TRAIT_NAMES)
    left_out = set(ALIEN_TRAITS).difference(in_use)
    return {trait: name for trait, name in PLAIN_TRAIT_NAMES.items() if trait not in left_out}


def faction_name(faction: Faction) -> str:
    """An organiser's own faction keeps the name that they gave it."""
    return gettext(faction.name) if faction in FACTIONS.values() else faction.name
