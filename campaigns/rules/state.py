from datetime import datetime
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from campaigns.rules.moves import Action, LastingChoice, Phase, Result, Score, Verdict
from campaigns.rules.pool import DEFAULT_MISSION
from campaigns.rules.storyline import ArtefactInPlay
from mapgraph.site_kinds import SiteKey
from mapgraph.standard_sites import STANDARD
from mapgraph.support import Support
from rosters.rules.preparation import Preparation
from rosters.rules.roster import Roster

Side = Literal["attacker", "defender"]
BattleStatus = Literal["open", "reported", "disputed", "carried", "settled"]
# How a result came about, and whose word it is.
Manner = Literal["played", "forfeit", "unplayed"]
SettledBy = Literal[
    "confirmation", "silence", "deadline", "ruling", "withdrawal", "call_off", "pairing"
]
# A contest is for a free sector, and a friendly is a pairing with no stake.
BattleKind = Literal["challenge", "contest", "friendly", "recorded"]
# Each side's seats by number, and its guests by name.
Lineup = tuple[tuple[int | str, ...], ...]
# The `attacker` or `defender` of a recorded game, for a side of guests.
NOBODY = 0
if TYPE_CHECKING:
    EffectKind = str
else:
    EffectKind = Literal[
        tuple(
            name for kind in STANDARD.values() for name in (kind.effect, kind.effect_here) if name
        )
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
    # The turn of the player's last go.
    last_go: int = 0
    # Of `played` and `won`, those that scored nothing.
    unscored_played: int = 0
    unscored_won: int = 0
    # By key. In the lobby, only those that have been adjusted.
    counters: dict[str, int] = {}
    titles: tuple[str, ...] = ()
    # The rest is secret, `has_moved` because leaving a standing order sets it.
    has_moved: bool = False
    plan: tuple[Action, ...] = ()
    lasting_choice: LastingChoice = "pass"


class Effect(Struct, frozen=True):
    """What a site gives one side at the table."""

    kind: EffectKind
    side: Side


class LandRule(Struct, frozen=True, omit_defaults=True):
    """A club's own text that a player has at the table: a site's, or else a sector's note."""

    player: int
    site: SiteKey | None = None
    # With a `site`, it is the sector under attack, and the text is `text_here`.
    sector: str | None = None


class ReportedResult(Struct, frozen=True):
    """One side's report of a battle."""

    by: int
    result: Result
    forfeit: bool
    score: Score | None = None
    major: bool = False
    # Without attrition, where `score` has them.
    victory_points: tuple[int, ...] | None = None
    # The winning side's index, in a recorded game.
    winner: int | None = None


class EarnedClaim(Struct, frozen=True):
    """A sector that a game lets a player take."""

    player: int
    # Once it is spent: the sector, who held it, and the loser whom it cost.
    sector: str | None = None
    taken_from: int | None = None
    cost: int | None = None


class Purse(Struct, frozen=True):
    """A counter's rates when a battle first counted, and what each of its players has had."""

    counter: str
    per_battle: int
    per_win: int
    paid: tuple[int, ...]


def seats_in(*parties: tuple[int | str, ...]) -> tuple[int, ...]:
    return tuple(member for party in parties for member in party if isinstance(member, int))


def winning_side(result: Verdict | None, winner: int | None) -> int | None:
    """`defender` is the second side, unless `winner` names a later one."""
    return {"attacker": 0, "defender": winner or 1}.get(result or "")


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
    kind: BattleKind = "challenge"
    # Only a recorded game has these two.
    lineup: Lineup = ()
    recorded_at: datetime | None = None
    # Its result applies as soon as it is settled, and not when the turn ends.
    at_once: bool = False
    applied: bool = False
    # As in a report, once the result is settled.
    major: bool = False
    victory_points: tuple[int, ...] | None = None
    won_by: int | None = None
    # The players whom it can win or cost no land, and those for whom it scores nothing.
    no_land: tuple[int, ...] = ()
    no_score: tuple[int, ...] = ()
    captured_from: int | None = None
    claims: tuple[EarnedClaim, ...] = ()
    # The last turn in which to spend them. None once none is left.
    claims_until: int | None = None
    land_rules: tuple[LandRule, ...] = ()
    purses: tuple[Purse, ...] = ()

    @property
    def parties(self) -> Lineup:
        return self.lineup or ((self.attacker,), (self.defender,))

    @property
    def players(self) -> tuple[int, ...]:
        return seats_in(*self.lineup) if self.lineup else self.sides

    def side_of(self, player: int) -> int | None:
        return next((index for index, party in enumerate(self.parties) if player in party), None)

    def rivals_of(self, player: int) -> tuple[int, ...]:
        return seats_in(*(party for party in self.parties if player not in party))

    @property
    def winning_side(self) -> int | None:
        return winning_side(self.result, self.won_by)

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.winning_side is None else seats_in(self.parties[self.winning_side])

    @property
    def awaited(self) -> tuple[int, ...]:
        """The players who could answer its report."""
        return self.rivals_of(self.report.by) if self.status == "reported" and self.report else ()

    @property
    def engages(self) -> bool:
        """Whether, in its own turn, it keeps its players from any other challenge."""
        if self.kind == "recorded":
            return False
        return not self.at_once or self.status not in ("settled", "disputed")

    @property
    def is_air_assault(self) -> bool:
        return self.kind == "challenge" and self.source is None and self.target is not None

    @property
    def was_called_off(self) -> bool:
        return self.settled_by in ("call_off", "pairing")

    @property
    def outlasts_its_turn(self) -> bool:
        return self.status in ("disputed", "reported") or self.claims_until is not None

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
        return next(iter(self.winners), None)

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
    # With sealed orders, those who have given theirs and those who have yet to.
    ready: tuple[int, ...] = ()
    unready: tuple[int, ...] = ()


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
    """A campaign's game state. `battles` holds this turn's, and those that outlast theirs."""

    progress: Progress = Progress()
    clock: Clock = Clock()
    seats: dict[int, Seat] = {}
    owners: dict[str, int] = {}
    reserved: dict[str, int] = {}
    sites: dict[str, SiteKey] = {}
    battles: dict[int, Battle] = {}
    # By player and season.
    rosters: dict[tuple[int, int], Roster] = {}

    def without_history(self) -> "State":
        """A change that ends a turn still holds that turn's battles, so that they get stored."""
        turn = self.progress.turn
        live = {
            number: battle
            for number, battle in self.battles.items()
            if (battle.turn == turn or battle.outlasts_its_turn) and not battle.superseded
        }
        return replace(self, battles=live)


# Its name in 0.1.0.
Claim = ReportedResult
