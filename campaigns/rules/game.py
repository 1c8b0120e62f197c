from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from campaigns.rules.calendar import Schedule
from campaigns.rules.events import Event
from campaigns.rules.foresight import SecretAhead, UnrolledDice
from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.pool import Pool
from campaigns.rules.state import Battle, Progress, State
from campaigns.rules.storyline import Season, size_set_by
from mapgraph.board import Board
from mapgraph.site_kinds import SiteKey, SiteKind
from mapgraph.sites import holding, kind_of
from rulekit.dice import Dice
from rulekit.refusal import Refusal


@dataclass(frozen=True)
class Setup:
    """What a move reads besides the state. `board` is the map as it stood before the move."""

    board: Board
    options: Options
    schedule: Schedule
    dice: Dice
    pool: Pool = field(default_factory=Pool)
    story: tuple[Season, ...] = ()
    # The sites of the whole map as it was drawn, for sectors that a season reveals.
    drawn_sites: dict[str, SiteKey] = field(default_factory=dict)
    # The map for other hidden sectors or borders, since play goes on after a move changes them.
    board_at: Callable[[Progress], Board] | None = field(default=None, compare=False)
    # For a ruling on a past battle: the sectors that have changed hands since it applied.
    changed_hands: frozenset[str] = frozenset()


class Game:
    """A working copy of a state. The rules read and change this, never the state given."""

    def __init__(self, setup: Setup, state: State, now: datetime) -> None:
        self.setup, self.base_options = setup, setup.options
        self.board = self._as_played(setup.board)
        self.schedule, self.dice = setup.schedule, setup.dice
        self.now = now
        # Set by a close that comes late, for every phase that it goes on to open.
        self.after_outage = False
        self.progress, self.clock = state.progress, state.clock
        self.seats, self.battles = dict(state.seats), dict(state.battles)
        self.owners, self.reserved = dict(state.owners), dict(state.reserved)
        self.sites, self.rosters = dict(state.sites), dict(state.rosters)
        self.events: list[Event] = []
        self._holdings: dict[int, set[str]] = {player: set() for player in self.seats}
        self._realms = self._holdings
        if setup.options.land == "teams":
            # Team-mates share one set.
            shared: dict[object, set[str]] = {}
            self._realms = {n: shared.setdefault(s.team or n, set()) for n, s in self.seats.items()}
        for sector, owner in self.owners.items():
            self._holdings[owner].add(sector)
            self._realms[owner].add(sector)
        self._protected: frozenset[str] | None = None
        self.take_season_rules()

    @property
    def is_preview(self) -> bool:
        return isinstance(self.dice, UnrolledDice)

    def reach_secret(self) -> None:
        """Called before a secret has its say. A preview stops here."""
        if self.is_preview:
            raise SecretAhead

    def season_written(self, season: int) -> Season:
        return self.setup.story[season - 1] if 0 < season <= len(self.setup.story) else Season()

    # Its name in 0.1.0.
    story_of = season_written

    def take_season_rules(self) -> None:
        """`options` and `pool` are the campaign's own, but for what the open season changes."""
        season = self.season_written(self.progress.seasons_opened)
        self.options, self.pool = self.base_options, self.setup.pool
        if season.support_per_sector is not None:
            self.options = replace(self.options, support_per_sector=season.support_per_sector)
        if (size := self.army_points_in(self.progress.seasons_opened)) != self.options.army_points:
            self.options = replace(self.options, army_points=size)
        if season.missions:
            self.pool = replace(self.pool, missions=season.missions)
        if not self.options.is_science_fiction:
            self.pool = replace(self.pool, distant_mission="pool")
        self.options = self.options.in_effect

    def army_points_in(self, season: int) -> int:
        """Secret for a season still to come."""
        return size_set_by(self.setup.story[:season]) or self.base_options.army_points

    def army_points_for(self, battle: Battle) -> int:
        """A battle that is carried over into a new season keeps the size that it was given."""
        season = self.options.season_of(battle.turn - battle.carried)
        return self.army_points_in(min(season, self.progress.seasons_opened))

    def redraw_board(self) -> None:
        if self.setup.board_at:
            self.board = self._as_played(self.setup.board_at(self.progress))

    def _as_played(self, board: Board) -> Board:
        return board.borderless if self.base_options.is_mapless else board

    def state(self) -> State:
        return State(
            self.progress,
            self.clock,
            self.seats,
            self.owners,
            self.reserved,
            self.sites,
            self.battles,
            self.rosters,
        )

    @property
    def season(self) -> int:
        return self.options.season_of(self.progress.turn)

    def realm(self, player: int) -> set[str]:
        """The land that a player fights from and for: their own, or their team's."""
        return self._realms[player]

    def holdings(self, player: int) -> set[str]:
        """The part of the realm that this player won, and scores."""
        return self._holdings[player]

    def share_realm(self, player: int | None, other: int | None) -> bool:
        if player is None or other is None:
            return player == other
        return self._realms[player] is self._realms[other]

    def rulers(self, player: int) -> list[int]:
        """Everyone whose realm this player's is."""
        if self._realms is self._holdings:
            return [player]
        return [other for other in self.seats if self.share_realm(player, other)]

    def are_team_mates(self, player: int, other: int) -> bool:
        team = self.seats[player].team
        return player != other and bool(team) and team == self.seats[other].team

    def is_free(self, sector: str) -> bool:
        return not (sector in self.owners or sector in self.reserved or sector in self.protected())

    def free_sectors(self) -> list[str]:
        return [sector for sector in self.board.sectors if self.is_free(sector)]

    def free_around(self, sectors: set[str] | tuple[str, ...]) -> list[str]:
        return self.board.ordered(filter(self.is_free, self.board.around(sectors)))

    def is_away(self, player: int) -> bool:
        return self.progress.turn in self.seats[player].away

    def is_present(self, player: int) -> bool:
        return not (self.seats[player].dormant or self.is_away(player))

    def is_abandoned(self, sector: str) -> bool:
        """A dormant player's sector can be annexed, unless a battle is still to decide it."""
        owner = self.owners.get(sector)
        if owner is None or sector in self.reserved or sector in self.protected():
            return False
        if not all(self.seats[ruler].dormant for ruler in self.rulers(owner)):
            return False
        battle = self.engagements().get(owner)
        return battle is None or sector not in (battle.source, battle.target)

    def annexable(self, player: int) -> list[str]:
        near = self.board.around(self.realm(player)) - self.realm(player)
        return self.board.ordered(s for s in near if self.is_free(s) or self.is_abandoned(s))

    def best_of(self, sectors: list[str], player: int) -> str:
        """The one worth most: by value, then a site, then how well it fills the realm."""
        realm = self.realm(player)

        def worth(sector: str) -> tuple[int, bool, int]:
            held = len(self.board.neighbours(sector) & realm)
            return self.board.values[sector], sector in self.sites, held

        return max(sectors, key=worth)

    def count_sites(self, player: int, kind: SiteKey) -> int:
        return len(holding(kind, self.realm(player), self.sites))

    def sites_of(self, player: int) -> set[SiteKey]:
        """The kinds of site in a player's realm."""
        return {site for sector, site in self.sites.items() if sector in self.realm(player)}

    def kinds_in(self, sectors: set[str]) -> list[SiteKind]:
        """The kind of each site in these sectors."""
        kinds = self.options.all_site_kinds
        return [
            kind_of(self.sites[sector], kinds) for sector in sorted(sectors & self.sites.keys())
        ]

    def keeps_alert(self, player: int) -> bool:
        return any(kind.keeps_alert for kind in self.kinds_in(self.realm(player)))

    def turn_battles(self) -> list[Battle]:
        return [
            battle
            for battle in self.battles.values()
            if battle.turn == self.progress.turn and not battle.superseded
        ]

    def battles_shown(self) -> list[Battle]:
        """This turn's, after any older recorded game that is still to be settled."""
        older = (b for b in self.undecided() if b.lineup and b.turn != self.progress.turn)
        return [*older, *self.turn_battles()]

    def engagements(self) -> dict[int, Battle]:
        """The battle of each player who is engaged now."""
        if self.progress.phase not in (Phase.CONQUEST, Phase.COMBAT):
            return {}
        return {p: battle for battle in self.turn_battles() if battle.engages for p in battle.sides}

    def is_current(self, battle: Battle) -> bool:
        """In this turn's play. A recorded game stays so until it is settled."""
        if battle.superseded:
            return False
        if battle.kind == "recorded" and battle.status != "settled":
            return True
        in_turn = self.progress.phase in (Phase.CONQUEST, Phase.COMBAT)
        return in_turn and battle.turn == self.progress.turn

    def undecided(self) -> list[Battle]:
        """The battles whose results have yet to apply."""
        return [
            battle
            for battle in self.battles.values()
            if not (battle.superseded or battle.applied)
            and (battle.status != "settled" or self.is_current(battle))
        ]

    def protected(self) -> frozenset[str]:
        """Sectors that nothing else may decide, where being engaged would not see to that."""
        if self._protected is None:
            shared = self.options.land == "teams"
            self._protected = frozenset(
                sector
                for battle in self.undecided()
                if battle.at_once
                or battle.kind == "contest"
                or (shared and self.is_current(battle))
                for sector in (battle.source, battle.target)
                if sector
            )
        return self._protected

    def by_lot(self, players: list[int], name: str) -> list[int]:
        if self.options.draw_order == "listed":
            return sorted(players)
        return self.dice.shuffled(players, name, self.progress.turn)

    def require_phase(self, *phases: Phase) -> None:
        if self.progress.phase not in phases:
            raise Refusal("wrong_phase", phase=self.progress.phase)

    def require_sector(self, sector: str) -> None:
        if sector not in self.board:
            raise Refusal("unknown_sector", sector=sector)

    def require_free(self, sector: str) -> None:
        self.require_sector(sector)
        if holder := self.owners.get(sector) or self.reserved.get(sector):
            raise Refusal("sector_taken", sector=sector, player=holder)
        self.require_unprotected(sector)

    def require_unprotected(self, sector: str | None) -> None:
        if sector in self.protected():
            raise Refusal("sector_at_stake", sector=sector)

    def require_player(self, player: int) -> None:
        if player not in self.seats:
            raise Refusal("unknown_player", number=player)

    def give(self, sector: str, player: int | None) -> None:
        if sector in self.owners:
            holder = self.owners.pop(sector)
            self._holdings[holder].remove(sector)
            self._realms[holder].discard(sector)
        if player is not None:
            self.owners[sector] = player
            self._holdings[player].add(sector)
            self._realms[player].add(sector)

    def set_progress(self, **changes: Any) -> None:
        self.progress, self._protected = replace(self.progress, **changes), None

    def set_clock(self, **changes: Any) -> None:
        self.clock = replace(self.clock, **changes)

    def set_seat(self, player: int, **changes: Any) -> None:
        self.seats[player] = replace(self.seats[player], **changes)

    def set_battle(self, battle: int, **changes: Any) -> None:
        self.battles[battle], self._protected = replace(self.battles[battle], **changes), None

    def next_battle_number(self) -> int:
        self.set_progress(battles_declared=self.progress.battles_declared + 1)
        return self.progress.battles_declared

    def add_battle(self, battle: Battle) -> None:
        self.battles[battle.id], self._protected = battle, None

    def record(self, event: Event) -> None:
        self.events.append(event)
