"""Which mission a battle is played with. Missions go by slug: the rules never read them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rulekit.dice import Dice
from rulekit.refusal import Refusal
from rulekit.text import Label

DEFAULT_MISSION, AIR_ASSAULT, CITY_FIGHT = "pitched-battle", "air-assault", "city-fight"
OWN_RULEBOOK = "own-rulebook"

Slug = Annotated[str, Meta(pattern=r"^[-\w]{1,80}$")]


class Pool(Struct, frozen=True, forbid_unknown_fields=True):
    missions: Annotated[tuple[Slug, ...], Meta(min_length=1, max_length=100)] = (DEFAULT_MISSION,)
    chosen_by: Literal["draw", "challenger"] = "draw"
    # Added to every battle's mission.
    special_rules: Annotated[tuple[Slug, ...], Meta(max_length=20)] = ()
    # The umpire's choices, by mission, for those that have any.
    options: dict[Slug, dict[Slug, int | bool | Label]] = {}
    # Outside science fiction it is always "pool".
    distant_mission: Literal["air_assault", "pool"] = "air_assault"

    def sets_apart(self, air_assault: bool) -> bool:
        """Whether this battle has the distant attack's own mission."""
        return air_assault and self.distant_mission == "air_assault"

    def offered(self, air_assault: bool) -> tuple[str, ...]:
        """What a challenger may name."""
        if self.sets_apart(air_assault):
            return (AIR_ASSAULT,)
        return self.missions if self.chosen_by == "challenger" else ()

    def check(self, named: str | None, air_assault: bool) -> None:
        if named is not None and named not in self.offered(air_assault):
            if self.sets_apart(air_assault):
                raise Refusal("air_assault_mission")
            if self.chosen_by == "draw":
                raise Refusal("mission_is_drawn")
            raise Refusal("mission_not_in_pool")

    def mission(self, named: str | None, air_assault: bool, dice: Dice, *roll: object) -> str:
        if self.sets_apart(air_assault):
            return AIR_ASSAULT
        return named or self.missions[dice.roll(len(self.missions), "mission", *roll) - 1]
