"""What an archive holds. Later releases must read it: give new fields defaults, never rename."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from campaigns.rules.events import Event
from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.pool import Pool, Slug
from campaigns.rules.schedule import ScheduleSpec
from campaigns.rules.state import Battle, Clock, Progress, Seat
from campaigns.rules.storyline import Season
from mapgraph.native import MAX_SECTORS, Map, SectorId
from mapgraph.site_kinds import SiteKey
from missions.writing import Draft
from rosters.readers.builders import BuilderList
from rosters.rules.roster import Roster
from rulekit.text import Label, Name, Story

KIND = "salient-archive"
FORMAT = 1
# Of battles, and of journal entries.
MOST_ROWS = 1_000_000

# The files of a zip. A JSON archive has them all in one object.
OUTLINE, BATTLES, JOURNAL = "campaign.json", "battles.jsonl", "journal.jsonl"
PICTURE, PHOTO = "picture.webp", "photos/{battle}-{place}.webp"

Values = dict[str, Any]
Number = Annotated[int, Meta(ge=1, le=1_000_000)]


class Heading(Struct, frozen=True):
    """Read first, since the rest of a newer archive may mean anything."""

    kind: str = ""
    format: int = 0


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Settings(Part, frozen=True):
    slug: Slug
    name: Name
    description: Story
    visibility: Literal["members", "public"]
    capacity: Annotated[int, Meta(ge=2, le=500)]
    time_zone: Label
    options: Options
    schedule: ScheduleSpec
    mission_pool: Pool
    story: Annotated[tuple[Season, ...], Meta(max_length=20)]
    seats_issued: Annotated[int, Meta(ge=0, le=1_000_000)]
    news: Annotated[tuple[Number, ...], Meta(max_length=MOST_ROWS)] = ()


class Banner(Part, frozen=True):
    name: Name
    faction: Label
    colour: Label
    emblem: Label
    warlord: Label
    story: Story


class ArchivedPlayer(Part, frozen=True):
    army: Banner
    seat: Seat


class Ground(Part, frozen=True):
    owner: Number | None
    reserved_by: Number | None
    site: SiteKey | None


class ArchivedPhoto(Part, frozen=True):
    player: Number
    caption: Annotated[str, Meta(max_length=200)]
    # In a zip it is a file.
    data: bytes = b""


class Appointment(Part, frozen=True):
    agreed: datetime | None
    proposed: datetime | None
    proposed_by: Number | None


class ArchivedBattle(Part, frozen=True):
    battle: Battle
    attacker_story: Story = ""
    defender_story: Story = ""
    other_stories: dict[Number, Story] = {}
    date: Appointment | None = None
    photos: Annotated[tuple[ArchivedPhoto, ...], Meta(max_length=256)] = ()
    # By player: only those that a report has revealed.
    attached_lists: dict[Number, BuilderList] = {}


class ArchivedList(Part, frozen=True):
    player: Number
    season: Annotated[int, Meta(ge=1, le=21)]
    roster: Roster


class Step(Part, frozen=True):
    """The earlier values of what an entry changed, as `selectors.past` reads them."""

    progress: Values = {}
    clock: Values = {}
    seats: dict[str, Values] = {}
    sectors: dict[SectorId, Ground] = {}
    battles: dict[str, Values] = {}
    rosters: dict[str, Values] = {}
    options: Options | None = None


class ArchivedEntry(Part, frozen=True):
    at: datetime
    turn: Number
    phase: Phase
    kind: Annotated[str, Meta(pattern=r"^[a-z_]{1,30}$")]
    player: Number | None
    by_organiser: bool
    superseded: bool
    events: Annotated[list[Event], Meta(min_length=1, max_length=50_000)]
    restore: Step


class Outline(Part, frozen=True):
    """All but the two parts that grow with play: `battles`, and the `journal`, oldest first."""

    kind: str
    format: int
    campaign: Settings
    progress: Progress
    clock: Clock
    players: Annotated[list[ArchivedPlayer], Meta(max_length=500)]
    sectors: Annotated[dict[SectorId, Ground], Meta(max_length=MAX_SECTORS)]
    lists: Annotated[list[ArchivedList], Meta(max_length=500 * 21)]
    # Organisers' own, by the slug that the rest of the archive uses.
    missions: Annotated[dict[Slug, Draft], Meta(max_length=500)]
    # A series has neither.
    map: Map | None
    picture: bytes | None
