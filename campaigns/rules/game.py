from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from campaigns.rules.calendar import Schedule
from campaigns.rules.events import Event
from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.pool import Pool
from campaigns.rules.state import Battle, Progress, State
from campaigns.rules.storyline import Season
from mapgraph.board import Board
from mapgraph.sites import Site, holding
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
    drawn_sites: dict[str, Site] = field(default_factory=dict)
    # The map for other hidden sectors or borders, since play goes on after a move changes them.
    board_at: Callable[[Progress], Board] | None = field(default=None, compare=False)


class Game:
    """A working copy of a state. The rules read and change this, never the state given."""

    def __init__(self, setup: Setup, state: State, now: datetime) -> None:
        self.setup, self.board, self.base_options = setup, setup.board, setup.options
        self.schedule, self.dice = setup.schedule, setup.dice
        self.now = now
        # Set by a close that comes late, for every phase that it goes on to open.
        self.after_outage = False
        self.progress, self.clock = state.progress, state.clock
        self.seats, self.battles = dict(state.seats), dict(state.battles)
        self.owners, self.reserved = dict(state.owners), dict(state.reserved)
        self.sites, self.rosters = dict(state.sites), dict(state.rosters)
        self.events: list[Event] = []
        self._realms: dict[int, set[str]] = {player: set() for player in self.seats}
        for sector, owner in self.owners.items():
            self._realms[owner].add(sector)
        self.take_season_rules()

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
        if season.missions:
            self.pool = replace(self.pool, missions=season.missions)

    def redraw_board(self) -> None:
        if self.setup.board_at:
            self.board = self.setup.board_at(self.progress)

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
        return self._realms[player]

    def is_free(self, sector: str) -> bool:
        return sector not in self.owners and sector not in self.reserved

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
        if owner is None or not self.seats[owner].dormant or sector in self.reserved:
            return False
        battle = self.engagements().get(owner)
        return battle is None or sector not in (battle.source, battle.target)

    def annexable(self, player: int) -> list[str]:
        near = self.board.around(self.realm(player)) - self.realm(player)
        return self.board.ordered(s for s in near if self.is_free(s) or self.is_abandoned(s))

    def count_sites(self, player: int, kind: Site) -> int:
        return len(holding(kind, self.realm(player), self.sites))

    def turn_battles(self) -> list[Battle]:
        return [
            battle
            for battle in self.battles.values()
            if battle.turn == self.progress.turn and not battle.superseded
        ]

    def engagements(self) -> dict[int, Battle]:
        """The battle of each player who is engaged now."""
        if self.progress.phase not in (Phase.CONQUEST, Phase.COMBAT):
            return {}
        return {player: battle for battle in self.turn_battles() for player in battle.sides}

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
        if not self.is_free(sector):
            holder = self.owners.get(sector) or self.reserved[sector]
            raise Refusal("sector_taken", sector=sector, player=holder)

    def require_player(self, player: int) -> None:
        if player not in self.seats:
            raise Refusal("unknown_player", number=player)

    def give(self, sector: str, player: int | None) -> None:
        if sector in self.owners:
            self._realms[self.owners.pop(sector)].remove(sector)
        if player is not None:
            self.owners[sector] = player
            self._realms[player].add(sector)

    def set_progress(self, **changes: Any) -> None:
        self.progress = replace(self.progress, **changes)

    def set_clock(self, **changes: Any) -> None:
        self.clock = replace(self.clock, **changes)

    def set_seat(self, player: int, **changes: Any) -> None:
        self.seats[player] = replace(self.seats[player], **changes)

    def set_battle(self, battle: int, **changes: Any) -> None:
        self.battles[battle] = replace(self.battles[battle], **changes)

    def record(self, event: Event) -> None:
        self.events.append(event)
