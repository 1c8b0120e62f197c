from typing import Annotated, Literal

from msgspec import Meta, Struct

from rosters.rules.models import Trait
from rulekit.text import Name, gettext_noop


class Faction(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A casualty gets the best one of the `recovery` bonuses that apply to it."""

    name: Name
    recovery: dict[Trait | Literal["egg", "wounds"], Annotated[int, Meta(ge=1, le=10)]] = {}
    upkeep_discount: Annotated[int, Meta(ge=0, le=2)] = 0
    # Acts through its Commander and its scouts, and so needs no hacker.
    uses_scouts: bool = False


FACTIONS = {
    "other": Faction(gettext_noop("Other")),
    "ariadna": Faction(gettext_noop("Ariadna"), {"camouflage": 2}, uses_scouts=True),
    "combined_army": Faction(gettext_noop("Combined Army"), {"morat": 1, "egg": 2, "mnemonica": 3}),
    "haqqislam": Faction(gettext_noop("Haqqislam"), {"wounds": 2}),
    "nomads": Faction(gettext_noop("Nomads"), {"structure": 2, "zoe_pi_well": 2}),
    "panoceania": Faction(gettext_noop("PanOceania"), {"tag": 4}, upkeep_discount=1),
    "yu_jing": Faction(gettext_noop("Yu Jing"), {"heavy_infantry": 2}),
}
