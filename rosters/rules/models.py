"""The miniatures of a campaign list."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rulekit.text import Name

Trait = Literal[
    "lieutenant",
    "character",
    "hacker",
    "doctor",
    "paramedic",
    "engineer",
    "forward_observer",
    "cube",
    "regeneration",
    "camouflage",
    "infiltration",
    "structure",
    "tag",
    "remote_tag",
    "heavy_infantry",
    "morat",
    "shasvastii",
    "mnemonica",
    "zoe_pi_well",
]
SPECIALISTS: tuple[Trait, ...] = ("doctor", "paramedic", "hacker", "engineer", "forward_observer")
MAX_MODELS = 500

# A model's place in its list, from 1. A recruit takes the next one.
ModelId = Annotated[int, Meta(ge=1, le=10_000)]
Swc = Annotated[float, Meta(ge=0, le=100, multiple_of=0.5)]


class Model(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Models with one `name` are copies of a profile, which `availability` caps."""

    name: Name
    points: Annotated[int, Meta(ge=0, le=100_000)]
    swc: Swc = 0
    swc_bonus: Swc = 0
    availability: Annotated[int, Meta(ge=1, le=MAX_MODELS)] | None = None
    wip: Annotated[int, Meta(ge=1, le=20)] = 13
    traits: Annotated[tuple[Trait, ...], Meta(max_length=30)] = ()
    strategos: Annotated[int, Meta(ge=0, le=3)] = 0

    def has(self, trait: str) -> bool:
        """Also answers for "wounds", which a model has unless it has structure."""
        if trait == "wounds":
            return not self.has("structure")
        if trait == "structure" and self.has("tag"):
            return True
        return trait in self.traits or (trait == "tag" and "remote_tag" in self.traits)

    @property
    def is_specialist(self) -> bool:
        return any(map(self.has, SPECIALISTS))
