"""A set-up to try, and a campaign of it in play. All are stored, so a new field needs a default."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from string import ascii_uppercase

from msgspec import Struct

from campaigns.rules.moves import Phase
from campaigns.rules.options import Options
from campaigns.rules.simulation.strategies import Strategy
from campaigns.rules.state import State
from campaigns.rules.storyline import Season
from mapgraph.board import Board
from mapgraph.site_kinds import SiteKey

RUNS, MOST_RUNS = 200, 2000
LEAST_ATTENDANCE = 0.1
FEWEST_TEAMS = 2

# The board without the given hidden sectors.
Boards = Callable[[tuple[str, ...]], Board]


class Trial(Struct, frozen=True):
    """The set-up to try. `teams` has one entry for each player, blank for those with none."""

    options: Options
    teams: tuple[str, ...]
    sites: dict[str, SiteKey]
    seed: int
    story: tuple[Season, ...] = ()
    # The chance that a player comes to play in any one turn.
    attendance: float = 1.0
    # Each takes one seat, drawn afresh for each campaign. The other seats play as usual.
    strategies: tuple[Strategy, ...] = ()

    @property
    def early_turn(self) -> int:
        return max(self.options.turns // 4, 1)

    def side_of(self, player: int) -> str | int:
        """Who wins when this player does."""
        return (self.options.teams_win and self.teams[player - 1]) or player


class Tally(Struct, frozen=True):
    """What is noted of one campaign."""

    order: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    early_leaders: tuple[int, ...] = ()
    wiped_out: tuple[int, ...] = ()
    full_at: int | None = None
    # Summed over the turns: those who came, who of them played, and the odd ones out.
    came: int = 0
    got_a_game: int = 0
    odd_ones: int = 0
    # From the second turn on.
    pairings: int = 0
    repeated: int = 0
    longest_wait: int | None = None
    # By seat, where strategies are compared.
    strategies: tuple[Strategy, ...] = ()
    points: tuple[int, ...] = ()
    games: tuple[int, ...] = ()


class Run(Struct, frozen=True):
    """One campaign in play. It can be stored between any two moves, and goes on the same."""

    number: int
    state: State
    moves: int = 0
    tally: Tally = Tally()
    # Each pair who have played, and the last turn in which they did.
    met: tuple[tuple[int, int, int], ...] = ()
    # The turns running that each player has had no go.
    waits: dict[int, int] = {}

    @property
    def is_over(self) -> bool:
        return self.state.progress.phase == Phase.FINISHED

    def strategy_of(self, player: int) -> Strategy:
        return self.tally.strategies[player - 1] if self.tally.strategies else "usual"


def with_teams(options: Options, teams: Sequence[str]) -> tuple[str, ...]:
    """Makes up the teams that a set-up needs and does not have yet."""
    is_needed = options.land == "teams" or (options.teams_win and not any(teams))
    return dealt(teams, FEWEST_TEAMS) if is_needed else tuple(teams)


def dealt(teams: Sequence[str], least: int) -> tuple[str, ...]:
    """Each seat with no team joins the smallest, of at least this many."""
    seats = list(teams)
    names = dict.fromkeys(filter(None, seats))
    spare: Iterator[str] = chain(ascii_uppercase, map(str, count(1)))
    while len(names) < least:
        names[next(spare)] = None
    for index, team in enumerate(seats):
        seats[index] = team or min(names, key=seats.count)
    return tuple(seats)
