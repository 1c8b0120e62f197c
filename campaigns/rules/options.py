from typing import TYPE_CHECKING, Annotated, Literal, get_type_hints

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct
from msgspec.structs import replace

from campaigns.rules.pool import Slug
from mapgraph.fronts import FrontRule
from mapgraph.site_kinds import SiteKinds
from mapgraph.sites import USUAL_BASTION_SUPPORT, Kinds, Site, by_name, standard_kinds
from rosters.rules.factions import Faction
from rulekit.refusal import Malformed, Refusal
from rulekit.setting import DEFAULT_SETTING, Setting
from rulekit.text import PLAIN, Label, Name

Points = Annotated[int, Meta(ge=0, le=100_000)]
Size = Annotated[int, Meta(ge=1, le=100_000)]


class SiteWording(Struct, frozen=True, forbid_unknown_fields=True):
    """A club's own name and battle-sheet text for a site. Blank keeps the standard one."""

    name: Label = ""
    text: Annotated[str, Meta(max_length=1000, pattern=PLAIN)] = ""


Sectors = Annotated[int, Meta(ge=0, le=5)]
Games = Annotated[int, Meta(ge=0, le=100)]


class Claims(Struct, frozen=True, forbid_unknown_fields=True):
    """The sectors that each player may claim after a game. A major win earns at least a win's."""

    major_win: Sectors = 0
    win: Sectors = 0
    draw: Sectors = 0
    loss: Sectors = 0


MOST_DEALT = 100
# What these options come to with no map.
NEEDING_A_MAP = {
    "deployment": "dealt",
    "starting_bastion": False,
    "distant_attacks": "off",
    "support_per_sector": 0,
}


class Counter(Struct, frozen=True, forbid_unknown_fields=True):
    """A number that each army keeps, such as gold. `per_sector` is gained at each turn's end."""

    name: Name
    start: Points = 0
    per_sector: Points = 0
    per_battle: Points = 0
    per_win: Points = 0
    in_standings: bool = False


MOST_COUNTERS = 10
Counters = Annotated[dict[Slug, Counter], Meta(max_length=MOST_COUNTERS)]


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
    bastion_support: Points = USUAL_BASTION_SUPPORT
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
    play: Literal["in_turn", "sealed", "open"] = "in_turn"
    order_of_play: Literal["smallest_first", "longest_wait"] = "smallest_first"
    recorded_games: bool = False
    claims: Claims = Claims()
    land_games_per_turn: Games | None = None
    scored_games_per_turn: Games | None = None
    distant_attacks: Literal["air_assault", "last_resort", "off"] = "air_assault"
    victor: Literal["player", "team"] = "player"
    land: Literal["players", "teams"] = "players"
    counters: Counters = {}
    setting: Setting = DEFAULT_SETTING
    deployment: Literal["draft", "dealt"] = "draft"
    adjacency: Literal["borders", "none"] = "borders"
    starting_sectors: Annotated[int, Meta(ge=1, le=MOST_DEALT)] = 2
    # A club's own, beside the standard ones.
    site_kinds: SiteKinds = {}

    @property
    def has_conquest(self) -> bool:
        """Otherwise a turn is one phase, which is combat."""
        return not self.series and self.play != "open"

    @property
    def is_drafted(self) -> bool:
        """Otherwise the first turn opens at the start, with the land dealt."""
        return self.deployment == "draft" and not self.is_mapless

    @property
    def is_mapless(self) -> bool:
        """The sectors are a list of territories, each next to every other."""
        return self.adjacency == "none"

    @property
    def has_aid(self) -> bool:
        return self.has_conquest and self.land == "players" and not self.is_mapless

    @property
    def in_effect(self) -> "Options":
        """Without what needs a map. Those stay stored, in case the campaign is given one."""
        return replace(self, **NEEDING_A_MAP) if self.is_mapless else self

    @property
    def all_site_kinds(self) -> Kinds:
        """The standard kinds as this campaign plays and names them, then the club's own."""
        standard = standard_kinds(self.setting, self.bastion_support)
        if not (self.site_kinds or self.site_wording):
            return standard
        renamed = {
            str(site): replace(standard[site], name=own.name)
            for site, own in self.site_wording.items()
            if own.name
        }
        return {**standard, **renamed, **by_name(self.site_kinds)}

    @property
    def is_science_fiction(self) -> bool:
        return self.setting == "science_fiction"

    @property
    def has_claims(self) -> bool:
        return self.claims != Claims()

    @property
    def teams_win(self) -> bool:
        return self.victor == "team" or self.land == "teams"

    @property
    def turns(self) -> int:
        return self.seasons * self.turns_per_season

    @property
    def counters_in_order(self) -> list[tuple[str, Counter]]:
        """By name, since PostgreSQL does not keep the order of keys."""
        return sorted(self.counters.items(), key=lambda pair: (pair[1].name.casefold(), pair[0]))

    def heeds(self, name: str) -> bool:
        """Whether this option can make a difference, given the others."""
        if self.is_mapless and name in (*NEEDING_A_MAP, "front_line"):
            return False
        match name:
            case "starting_sectors":
                return self.is_mapless
            case "go_clock":
                return self.play == "in_turn"
            case "order_of_play":
                return self.play != "open"
            case "victor":
                return self.land != "teams"
            case "dice" | "baggage" | "factions":
                return self.attrition != "off" and self.heeds("attrition")
        return name not in EXCLUDED_BY_PLAY.get(self.play, ())

    def season_of(self, turn: int) -> int:
        return (turn - 1) // self.turns_per_season + 1


# The options added since 0.1.0. A program written for it cannot know to send them.
ADDED = Options.__struct_fields__[Options.__struct_fields__.index("play") :]
EXCLUDED_BY_PLAY = {
    "open": ("attrition", "pair_everyone", "challenge_cancels_annexation"),
    "sealed": ("challenge_cancels_annexation",),
}

if TYPE_CHECKING:
    NewOptions = Options
else:
    _types = get_type_hints(Options, include_extras=True)
    NewOptions = defstruct(
        "NewOptions",
        [(name, _types[name] | UnsetType, UNSET) for name in ADDED],
        bases=(Options,),
        module=__name__,
        namespace={"__doc__": "Replaces the options. One added since 0.1.0 is kept if left out."},
    )


def checked(sent: Options, current: Options | None = None) -> Options:
    """The options that a request leads to, or a refusal of those that do not go together."""
    usual = Options()
    given = {name: getattr(sent, name) for name in Options.__struct_fields__}
    options = replace(current or usual, **{n: v for n, v in given.items() if v is not UNSET})
    changed = [name for name in given if getattr(options, name) != getattr(usual, name)]
    for name in changed:
        if options.series and name in ADDED and name not in ("setting", "counters"):
            raise Malformed("option_not_for_series", name=name)
        if name in EXCLUDED_BY_PLAY.get(options.play, ()):
            raise Malformed("options_clash", name=name, play=options.play)
    for key in sorted(options.site_kinds.keys() & standard_kinds()):
        raise Malformed("standard_site_key", key=key)
    _check_income(options, current or usual)
    return replace(options, victor="team") if options.teams_win else options


def _check_income(options: Options, current: Options) -> None:
    paid = {key for kind in options.site_kinds.values() for key in kind.income}
    for key in sorted(paid - options.counters.keys()):
        sites = ", ".join(sorted(k.name for k in options.site_kinds.values() if key in k.income))
        if key in current.counters:
            raise Refusal("counter_paid_by_sites", name=current.counters[key].name, sites=sites)
        raise Malformed("income_of_no_counter", name=key, sites=sites)


Preset = Literal["club_season", "rulebook", "one_day", "club_night", "challenge_season", "team_war"]
_CLUB_SEASON = Options(points_per_battle=1, points_per_win=1)
# With two scored games a turn, whoever plays three wins over half of the simulated campaigns.
_CLUB_NIGHT = replace(
    _CLUB_SEASON,
    play="open",
    recorded_games=True,
    claims=Claims(major_win=2, win=1, draw=1),
    land_games_per_turn=1,
    scored_games_per_turn=1,
)
PRESETS: dict[Preset, Options] = {
    "club_season": _CLUB_SEASON,
    "rulebook": Options(),
    "one_day": replace(_CLUB_SEASON, seasons=1, turns_per_season=3, pair_everyone=True),
    "club_night": _CLUB_NIGHT,
    "challenge_season": replace(
        _CLUB_SEASON,
        order_of_play="longest_wait",
        distant_attacks="last_resort",
        recorded_games=True,
        scored_games_per_turn=1,
    ),
    "team_war": replace(_CLUB_NIGHT, land="teams", victor="team"),
}
