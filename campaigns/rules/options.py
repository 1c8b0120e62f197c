from typing import Annotated, Literal

from msgspec import Meta, Struct

from campaigns.rules.pool import Slug
from mapgraph.fronts import FrontRule
from mapgraph.sites import Site
from rosters.rules.factions import Faction
from rulekit.text import PLAIN, Label

Points = Annotated[int, Meta(ge=0, le=100_000)]
Size = Annotated[int, Meta(ge=1, le=100_000)]


class SiteWording(Struct, frozen=True, forbid_unknown_fields=True):
    """A club's own name and battle-sheet text for a site. Blank keeps the standard one."""

    name: Label = ""
    text: Annotated[str, Meta(max_length=1000, pattern=PLAIN)] = ""


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    seasons: Annotated[int, Meta(ge=1, le=20)] = 4
    turns_per_season: Annotated[int, Meta(ge=1, le=52)] = 4
    auto_advance_seasons: bool = False
    army_points: Size = 1500
    points_per_battle: Points = 0
    points_per_win: Points = 0
    draw_order: Literal["random", "listed"] = "random"
    starting_bastion: bool = True
    go_clock: bool = True
    pair_everyone: bool = False
    dormant_after: Annotated[int, Meta(ge=0, le=100)] = 3
    challenge_cancels_annexation: bool = False
    front_line: FrontRule = "chain"
    support_per_sector: Points = 50
    bastion_support: Points = 150
    support_cap: Points | None = None
    underdog_points: Points = 0
    defender_captures: bool = True
    unplayed: Literal["void", "attacker", "defender", "roll_off"] = "void"
    site_wording: dict[Site, SiteWording] = {}
    attrition: Literal["off", "losses", "full"] = "off"
    dice: Literal["server", "table"] = "server"
    baggage: Literal["victory_points", "action_points"] = "victory_points"
    # A club's own, beside the standard ones.
    factions: Annotated[dict[Slug, Faction], Meta(max_length=50)] = {}
    # Each side's size in each battle of a series. Empty in a map campaign.
    series: Annotated[tuple[tuple[Size, Size], ...], Meta(max_length=20)] = ()

    @property
    def turns(self) -> int:
        return self.seasons * self.turns_per_season

    def season_of(self, turn: int) -> int:
        return (turn - 1) // self.turns_per_season + 1


Preset = Literal["club_season", "rulebook", "one_day"]

PRESETS: dict[Preset, Options] = {
    "club_season": Options(points_per_battle=1, points_per_win=1),
    "rulebook": Options(),
    "one_day": Options(
        points_per_battle=1, points_per_win=1, seasons=1, turns_per_season=3, pair_everyone=True
    ),
}
