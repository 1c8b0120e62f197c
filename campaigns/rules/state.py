from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from campaigns.rules.moves import Action, LastingChoice, Phase, Result, Score, Verdict
from campaigns.rules.pool import DEFAULT_MISSION
from campaigns.rules.storyline import ArtefactInPlay
from mapgraph.sites import Site
from mapgraph.support import Support
from rosters.rules.preparation import Preparation
from rosters.rules.roster import Roster

Side = Literal["attacker", "defender"]
BattleStatus = Literal["open", "reported", "disputed", "carried", "settled"]
# How a result came about, and whose word it is.
Manner = Literal["played", "forfeit", "unplayed"]
SettledBy = Literal["confirmation", "silence", "deadline", "ruling", "withdrawal"]
EffectKind = Literal[
    "manufactorum", "free_bastion", "reserve_reroll", "free_spaceport", "initiative", "city_fight"
]


class Seat(Struct, frozen=True):
    id: int
    team: str = ""
    alert: bool = False
    played: int = 0
    won: int = 0
    victory_points: int = 0
    first_pick: tuple[str, ...] = ()
    awarded: int = 0
    dormant: bool = False
    withdrawn: bool = False
    misses: int = 0
    # The turns, past and to come, for which the player has said that they are away.
    away: tuple[int, ...] = ()
    # The rest is secret, `has_moved` because leaving a standing order sets it.
    has_moved: bool = False
    plan: tuple[Action, ...] = ()
    lasting_choice: LastingChoice = "pass"


class Effect(Struct, frozen=True):
    """What a site gives one side at the table."""

    kind: EffectKind
    side: Side


class ReportedResult(Struct, frozen=True):
    """One side's report of a battle."""

    by: int
    result: Result
    forfeit: bool
    score: Score | None = None


class Battle(Struct, frozen=True):
    id: int
    turn: int
    attacker: int
    defender: int
    source: str | None
    # A series has neither.
    target: str | None
    support: Support | None
    effects: tuple[Effect, ...]
    status: BattleStatus = "open"
    report: ReportedResult | None = None
    dispute: str = ""
    result: Verdict | None = None
    manner: Manner | None = None
    settled_by: SettledBy | None = None
    ruling: str = ""
    mission: str = DEFAULT_MISSION
    special_rules: tuple[str, ...] = ()
    # With attrition, the attacker's and the defender's. They hold secrets.
    preparations: tuple[Preparation, Preparation] | None = None
    helpers: tuple[int, ...] = ()
    # The artefacts that each side brought, by id.
    artefacts: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    carry_asked_by: int | None = None
    carried: bool = False
    # What the result did, so that a later ruling can undo it.
    captured: str | None = None
    artefact_seized: int | None = None
    # Declared after the entry that the campaign was rewound to.
    superseded: bool = False

    @property
    def was_played(self) -> bool:
        return self.manner == "played" and self.result != "void"

    def preparation_of(self, player: int) -> Preparation | None:
        return self.preparations and self.preparations[player == self.defender]

    @property
    def sides(self) -> tuple[int, int]:
        return self.attacker, self.defender

    @property
    def winner(self) -> int | None:
        return {"attacker": self.attacker, "defender": self.defender}.get(self.result or "")

    def opponent_of(self, player: int) -> int:
        return self.defender if player == self.attacker else self.attacker


class Progress(Struct, frozen=True):
    """Where the campaign stands in its turn."""

    phase: Phase = Phase.LOBBY
    turn: int = 1
    order: tuple[int, ...] = ()
    to_move: int | None = None
    picks_made: int = 0
    acted: tuple[int, ...] = ()
    # Players whose go ran out. They may still act until conquest closes.
    overtaken: tuple[int, ...] = ()
    battles_declared: int = 0
    winners: tuple[int, ...] = ()
    # A phase of this turn closed late, so nobody misses it.
    excused: bool = False
    seasons_opened: int = 0
    # How the map differs from the one that the campaign was created with.
    hidden: tuple[str, ...] = ()
    flipped_borders: tuple[tuple[str, str], ...] = ()
    # In the order in which they last changed hands.
    artefacts: tuple[ArtefactInPlay, ...] = ()


class Clock(Struct, frozen=True):
    deadline: datetime | None = None
    go_deadline: datetime | None = None
    # When the strategic phase takes its defaults.
    defaults_at: datetime | None = None
    paused_at: datetime | None = None
    # The pair of calendar slots that the latest turn took.
    slot: int | None = None
    held_for_dispute: bool = False
    # Paused by the rules, for want of players, and so resumed by them.
    short_handed: bool = False

    @property
    def wake_at(self) -> datetime | None:
        if self.paused_at:
            return None
        return min(filter(None, (self.deadline, self.go_deadline, self.defaults_at)), default=None)


class State(Struct, frozen=True):
    """A campaign's game state. `battles` holds this turn's, and older ones still in dispute."""

    progress: Progress = Progress()
    clock: Clock = Clock()
    seats: dict[int, Seat] = {}
    owners: dict[str, int] = {}
    reserved: dict[str, int] = {}
    sites: dict[str, Site] = {}
    battles: dict[int, Battle] = {}
    # By player and season.
    rosters: dict[tuple[int, int], Roster] = {}

    def without_history(self) -> "State":
        """A change that ends a turn still holds that turn's battles, so that they get stored."""
        turn = self.progress.turn
        live = {
            number: battle
            for number, battle in self.battles.items()
            if (battle.turn == turn or battle.status == "disputed") and not battle.superseded
        }
        return replace(self, battles=live)


# Its name in 0.1.0.
Claim = ReportedResult
