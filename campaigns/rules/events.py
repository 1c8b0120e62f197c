"""What happened, as data for the journal. Stored for good: add to these, never rename."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from campaigns.rules.moves import Result, Verdict
from campaigns.rules.state import Lineup, Manner, SettledBy
from rulekit.words import Words

# Who chose an action: the player there and then, or something that they or the rules left.
Chosen = Literal["in_person", "standing_order", "default", "paired", "dealt"]


class BaseEvent(Struct, frozen=True, tag_field="type"):
    pass


class Created(BaseEvent, frozen=True, tag="created"):
    pass


class SetUpChanged(BaseEvent, frozen=True, tag="set_up_changed"):
    part: Literal["settings", "position", "organisers", "missions", "map", "teams"]


class SeatChanged(BaseEvent, frozen=True, tag="seat_changed"):
    player: int
    # Kept here because a seat removed in the lobby leaves no row to name it.
    name: str
    change: Literal["added", "joined", "claimed", "edited", "removed", "vacated"]


class LinkChanged(BaseEvent, frozen=True, tag="link_changed"):
    """A personal link: made by an organiser for a held seat, opened, or left for an account."""

    player: int
    change: Literal["made", "opened", "outgrown"]


class DeploymentOpened(BaseEvent, frozen=True, tag="deployment_opened"):
    order: tuple[int, ...]


class ConquestOpened(BaseEvent, frozen=True, tag="conquest_opened"):
    turn: int
    order: tuple[int, ...]


class CombatOpened(BaseEvent, frozen=True, tag="combat_opened"):
    battles: int


class Deployed(BaseEvent, frozen=True, tag="deployed"):
    player: int
    sectors: tuple[str, ...]
    bastion: str | None
    chosen: Chosen


class Challenged(BaseEvent, frozen=True, tag="challenged"):
    player: int
    opponent: int
    battle: int
    source: str | None
    target: str
    chosen: Chosen


class Annexed(BaseEvent, frozen=True, tag="annexed"):
    player: int
    sector: str
    reserved: bool
    chosen: Chosen


class AnnexationEnded(BaseEvent, frozen=True, tag="annexation_ended"):
    player: int
    sector: str
    granted: bool


class Alerted(BaseEvent, frozen=True, tag="alerted"):
    player: int
    chosen: Chosen


class AlertLost(BaseEvent, frozen=True, tag="alert_lost"):
    player: int


class Passed(BaseEvent, frozen=True, tag="passed"):
    player: int
    chosen: Chosen


class GoRanOut(BaseEvent, frozen=True, tag="go_ran_out"):
    player: int


class Reported(BaseEvent, frozen=True, tag="reported"):
    player: int
    battle: int
    sides: tuple[int, int]
    result: Result
    forfeit: bool
    lineup: Lineup = ()
    winner: int | None = None
    major: bool = False
    victory_points: tuple[int, ...] | None = None


class ReportWithdrawn(BaseEvent, frozen=True, tag="report_withdrawn"):
    player: int
    battle: int


class StoryTold(BaseEvent, frozen=True, tag="story_told"):
    player: int
    battle: int


DateStep = Literal["propose", "accept", "drop", "cancel"]


class BattleDated(BaseEvent, frozen=True, tag="battle_dated"):
    player: int
    battle: int
    step: DateStep
    at: datetime


class ListAttached(BaseEvent, frozen=True, tag="list_attached"):
    player: int
    battle: int


class ListRemoved(BaseEvent, frozen=True, tag="list_removed"):
    player: int
    battle: int


class Disputed(BaseEvent, frozen=True, tag="disputed"):
    player: int
    battle: int
    reason: str


class Settled(BaseEvent, frozen=True, tag="settled"):
    battle: int
    sides: tuple[int, int]
    result: Verdict
    manner: Manner
    by: SettledBy
    reason: str = ""
    own_battle: bool = False
    # If a ruling gave them.
    victory_points: tuple[int, ...] | None = None
    lineup: Lineup = ()
    winner: int | None = None
    major: bool = False


class TurnHeld(BaseEvent, frozen=True, tag="turn_held"):
    until: datetime


class DisputeLeftOpen(BaseEvent, frozen=True, tag="dispute_left_open"):
    battle: int
    sides: tuple[int, int]
    lineup: Lineup = ()


class Captured(BaseEvent, frozen=True, tag="captured"):
    player: int
    loser: int
    sector: str
    battle: int


class WipedOut(BaseEvent, frozen=True, tag="wiped_out"):
    player: int


class TurnEnded(BaseEvent, frozen=True, tag="turn_ended"):
    turn: int


class SeasonEnded(BaseEvent, frozen=True, tag="season_ended"):
    season: int


class SeasonOpened(BaseEvent, frozen=True, tag="season_opened"):
    season: int
    title: str = ""


class ArmiesResized(BaseEvent, frozen=True, tag="armies_resized"):
    points: int


class Finished(BaseEvent, frozen=True, tag="finished"):
    winners: tuple[int, ...]
    teams: tuple[str, ...] = ()


class Paused(BaseEvent, frozen=True, tag="paused"):
    short_handed: bool = False


class Resumed(BaseEvent, frozen=True, tag="resumed"):
    pass


class DeadlineMoved(BaseEvent, frozen=True, tag="deadline_moved"):
    to: datetime


class ClosedLate(BaseEvent, frozen=True, tag="closed_late"):
    due: datetime


class SeriesBattleOpened(BaseEvent, frozen=True, tag="series_battle_opened"):
    battle: int
    turn: int


class ListFrozen(BaseEvent, frozen=True, tag="list_frozen"):
    player: int


class Prepared(BaseEvent, frozen=True, tag="prepared"):
    player: int
    battle: int
    news: Words


class CovertPlanDropped(BaseEvent, frozen=True, tag="covert_plan_dropped"):
    """A correction changed what the plan was made with."""

    player: int
    battle: int


class DefaultsTaken(BaseEvent, frozen=True, tag="defaults_taken"):
    # None when the clock took them, for every battle.
    battle: int | None


class LossesEntered(BaseEvent, frozen=True, tag="losses_entered"):
    player: int
    battle: int
    casualties: int
    called_retreat: bool
    # Given when an organiser corrects them.
    reason: str


class Aided(BaseEvent, frozen=True, tag="aided"):
    player: int
    ally: int
    battle: int
    chosen: Chosen


class CarryOverAsked(BaseEvent, frozen=True, tag="carry_over_asked"):
    player: int
    battle: int
    agree: bool


class CarriedOver(BaseEvent, frozen=True, tag="carried_over"):
    battle: int
    sides: tuple[int, int]


class TurnMissed(BaseEvent, frozen=True, tag="turn_missed"):
    player: int
    misses: int


class WentDormant(BaseEvent, frozen=True, tag="went_dormant"):
    player: int
    withdrew: bool


class WentAway(BaseEvent, frozen=True, tag="went_away"):
    player: int
    turns: tuple[int, ...]


class Returned(BaseEvent, frozen=True, tag="returned"):
    player: int


class Revealed(BaseEvent, frozen=True, tag="revealed"):
    sectors: tuple[str, ...]


class SiteChanged(BaseEvent, frozen=True, tag="site_changed"):
    sector: str
    site: str | None


class ArtefactLies(BaseEvent, frozen=True, tag="artefact_lies"):
    name: str
    sector: str


class ArtefactTaken(BaseEvent, frozen=True, tag="artefact_taken"):
    name: str
    player: int


class Corrected(BaseEvent, frozen=True, tag="corrected"):
    reason: str


class Reassigned(BaseEvent, frozen=True, tag="reassigned"):
    sector: str
    player: int | None


class BorderChanged(BaseEvent, frozen=True, tag="border_changed"):
    sectors: tuple[str, str]
    exists: bool


class Awarded(BaseEvent, frozen=True, tag="awarded"):
    player: int
    points: int


class OptionsChanged(BaseEvent, frozen=True, tag="options_changed"):
    options: tuple[str, ...]


class Rewound(BaseEvent, frozen=True, tag="rewound"):
    to: int
    reason: str


class TurnOpened(BaseEvent, frozen=True, tag="turn_opened"):
    turn: int


class OrdersGiven(BaseEvent, frozen=True, tag="orders_given"):
    player: int
    # False when they are taken back.
    given: bool = True


class Contested(BaseEvent, frozen=True, tag="contested"):
    player: int
    opponent: int
    battle: int
    target: str


class ContestWon(BaseEvent, frozen=True, tag="contest_won"):
    player: int
    sector: str
    battle: int


class FriendlyPaired(BaseEvent, frozen=True, tag="friendly_paired"):
    battle: int
    sides: tuple[int, int]


class CalledOff(BaseEvent, frozen=True, tag="called_off"):
    battle: int
    lineup: Lineup
    # None when a pairing took one of its players.
    player: int | None


class GameRecorded(BaseEvent, frozen=True, tag="game_recorded"):
    battle: int
    lineup: Lineup


class ClaimsEarned(BaseEvent, frozen=True, tag="claims_earned"):
    player: int
    battle: int
    count: int


class Claimed(BaseEvent, frozen=True, tag="claimed"):
    player: int
    sector: str
    battle: int
    loser: int | None
    chosen: Chosen


class ClaimsLapsed(BaseEvent, frozen=True, tag="claims_lapsed"):
    player: int
    count: int


class ClaimsTakenBack(BaseEvent, frozen=True, tag="claims_taken_back"):
    battle: int


class Gain(Struct, frozen=True):
    """A change to one army's counter, up or down. `name` is for when the counter is removed."""

    player: int
    counter: str
    name: str
    by: int
    total: int


class IncomePaid(BaseEvent, frozen=True, tag="income_paid"):
    turn: int
    gains: tuple[Gain, ...]


class BattlePaid(BaseEvent, frozen=True, tag="battle_paid"):
    battle: int
    gains: tuple[Gain, ...]
    amended: bool = False


class CounterAdjusted(BaseEvent, frozen=True, tag="counter_adjusted"):
    gains: tuple[Gain, ...]
    reason: str


class TitleGiven(BaseEvent, frozen=True, tag="title_given"):
    player: int
    title: str


class TitleTakenBack(BaseEvent, frozen=True, tag="title_taken_back"):
    player: int
    title: str


class NewsPosted(BaseEvent, frozen=True, tag="news_posted"):
    text: str


class NewsTakenDown(BaseEvent, frozen=True, tag="news_taken_down"):
    entry: int


CountersChanged = IncomePaid | BattlePaid | CounterAdjusted
# What a go can be spent on.
Acted = Deployed | Challenged | Annexed | Alerted | Aided | Passed

Event = (
    Created
    | SetUpChanged
    | SeatChanged
    | LinkChanged
    | DeploymentOpened
    | ConquestOpened
    | CombatOpened
    | Deployed
    | Challenged
    | Annexed
    | AnnexationEnded
    | Alerted
    | AlertLost
    | Passed
    | GoRanOut
    | Reported
    | ReportWithdrawn
    | StoryTold
    | BattleDated
    | ListAttached
    | ListRemoved
    | Disputed
    | Settled
    | TurnHeld
    | DisputeLeftOpen
    | Captured
    | WipedOut
    | TurnEnded
    | SeasonEnded
    | SeasonOpened
    | ArmiesResized
    | Finished
    | Paused
    | Resumed
    | DeadlineMoved
    | ClosedLate
    | SeriesBattleOpened
    | ListFrozen
    | Prepared
    | CovertPlanDropped
    | DefaultsTaken
    | LossesEntered
    | Aided
    | CarryOverAsked
    | CarriedOver
    | TurnMissed
    | WentDormant
    | WentAway
    | Returned
    | Revealed
    | SiteChanged
    | ArtefactLies
    | ArtefactTaken
    | Corrected
    | Reassigned
    | BorderChanged
    | Awarded
    | OptionsChanged
    | Rewound
    | TurnOpened
    | OrdersGiven
    | Contested
    | ContestWon
    | FriendlyPaired
    | CalledOff
    | GameRecorded
    | ClaimsEarned
    | Claimed
    | ClaimsLapsed
    | ClaimsTakenBack
    | CountersChanged
    | TitleGiven
    | TitleTakenBack
    | NewsPosted
    | NewsTakenDown
)
