"""The names of traits and statuses, in the reader's language."""

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from rosters.rules.factions import FACTIONS, Faction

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


def faction_name(faction: Faction) -> str:
    """An organiser's own faction keeps the name that they gave it."""
    return gettext(faction.name) if faction in FACTIONS.values() else faction.name
