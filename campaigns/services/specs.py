"""What people send to set a campaign up, from a page or through the API."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from campaigns.rules.options import Counters, NewOptions, Options, Size
from campaigns.rules.pool import Slug
from campaigns.rules.schedule import ScheduleSpec
from mapgraph.native import Map, SectorId
from rosters.rules.factions import Faction
from rulekit.setting import DEFAULT_SETTING, Setting
from rulekit.text import PLAIN, Label, Name, Story

MAX_PLAYERS = 500

Capacity = Annotated[int, Meta(ge=2, le=MAX_PLAYERS)]
Count = Annotated[int, Meta(ge=0, le=1000)]
Turn = Annotated[int, Meta(ge=1, le=1040)]
Username = Annotated[str, Meta(max_length=150, pattern=PLAIN)]
Readers = Literal["members", "public"]


class Army(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A blank colour or emblem is chosen among the least used."""

    name: Name
    faction: Label = ""
    colour: Label = ""
    emblem: Label = ""
    warlord: Label = ""
    story: Story = ""


class ArmyChanges(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    faction: Label | UnsetType = UNSET
    colour: Label | UnsetType = UNSET
    emblem: Label | UnsetType = UNSET
    warlord: Label | UnsetType = UNSET
    story: Story | UnsetType = UNSET
    team: Label | UnsetType = UNSET


class NewSeat(Army, frozen=True, kw_only=True):
    account: Username | None = None
    team: Label | None = None


class StartingSeat(NewSeat, frozen=True, kw_only=True):
    sectors: list[SectorId] = []


class Holding(Struct, frozen=True, forbid_unknown_fields=True):
    player: Annotated[int, Meta(ge=1, le=1_000_000)]
    sectors: list[SectorId] = []
    played: Count = 0
    won: Count = 0


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a campaign begun on paper stands. With no sector held, it starts by deployment."""

    holdings: Annotated[list[Holding], Meta(max_length=MAX_PLAYERS)]
    turn: Turn = 1
    # The sectors with a bastion that the map does not show.
    bastions: list[SectorId] = []


class NewCampaign(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    map: Map
    description: Story = ""
    visibility: Readers = "members"
    # The most seats there can be. By default, room for those listed and at least eight.
    capacity: Capacity | None = None
    players: Annotated[list[StartingSeat], Meta(max_length=MAX_PLAYERS)] = []
    options: Options = Options()
    schedule: ScheduleSpec | None = None
    # For showing times on paper and in the admin. A calendar's own zone comes first.
    time_zone: Label = "UTC"


class NewSeries(Struct, frozen=True, forbid_unknown_fields=True):
    """`battles` gives the first and the second player's points in each. Only combat is timed."""

    name: Name
    battles: Annotated[tuple[tuple[Size, Size], ...], Meta(min_length=1, max_length=20)] = (
        (300, 300),
    ) * 4
    description: Story = ""
    visibility: Readers = "members"
    players: Annotated[list[NewSeat], Meta(max_length=2)] = []
    attrition: Literal["losses", "full"] = "full"
    dice: Literal["server", "table"] = "server"
    baggage: Literal["victory_points", "action_points"] = "victory_points"
    factions: Annotated[dict[Slug, Faction], Meta(max_length=50)] = {}
    setting: Setting = DEFAULT_SETTING
    counters: Counters = {}
    schedule: ScheduleSpec | None = None
    time_zone: Label = "UTC"


class SettingsChanges(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    description: Story | UnsetType = UNSET
    visibility: Readers | UnsetType = UNSET
    capacity: Capacity | UnsetType = UNSET
    options: NewOptions | UnsetType = UNSET
    schedule: ScheduleSpec | UnsetType | None = UNSET
    time_zone: Label | UnsetType = UNSET


def given(changes: Struct) -> dict[str, object]:
    """The fields that were sent."""
    values = {name: getattr(changes, name) for name in changes.__struct_fields__}
    return {name: value for name, value in values.items() if value is not UNSET}
