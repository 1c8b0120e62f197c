"""Bots play whole campaigns through the real engine, to show how a set-up tends to go."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from math import sqrt
from random import Random
from statistics import fmean, median_low

from msgspec import Struct
from msgspec.structs import replace

from campaigns.rules import bots, engine, events, offers
from campaigns.rules.game import Game, Setup
from campaigns.rules.moves import Move, Phase, Start
from campaigns.rules.options import Options
from campaigns.rules.standings import leaders
from campaigns.rules.state import Progress, Seat, State
from campaigns.rules.storyline import Season
from mapgraph.board import Board
from mapgraph.sites import Site
from rulekit.dice import Dice

RUNS, MOST_RUNS = 200, 2000
# Standard errors either side that hold 95% of chance results.
Z = 1.96
# With no schedule nothing falls due, so the time never matters.
NOW = datetime(2000, 1, 1, tzinfo=UTC)

# The board without the given hidden sectors.
Boards = Callable[[tuple[str, ...]], Board]


class Trial(Struct, frozen=True):
    """The set-up to try. `teams` has one entry for each player, blank for those with none."""

    options: Options
    teams: tuple[str, ...]
    sites: dict[str, Site]
    seed: int
    story: tuple[Season, ...] = ()

    @property
    def early_turn(self) -> int:
        return max(self.options.turns // 4, 1)


class Tally(Struct, frozen=True):
    """What is noted of one campaign."""

    order: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    early_leaders: tuple[int, ...] = ()
    wiped_out: tuple[int, ...] = ()
    full_at: int | None = None


class Run(Struct, frozen=True):
    """One campaign in play. It can be stored between any two moves, and goes on the same."""

    number: int
    state: State
    moves: int = 0
    tally: Tally = Tally()

    @property
    def is_over(self) -> bool:
        return self.state.progress.phase == Phase.FINISHED


class Findings(Struct, frozen=True):
    """Shares run from 0 to 1. A shared victory is split between its winners."""

    runs: int
    wins_by_place: tuple[float, ...]
    fair_share: float
    # How far chance alone moves a fair place's share, 19 times in 20.
    margin: float
    early_turn: int
    # The campaigns with a sole leader after `early_turn`, and the share of them that they won.
    early_led: int
    early_leader_wins: float | None
    # Players a campaign who lose their last sector, and the share of campaigns where any does.
    wiped_out: float
    with_a_wipe_out: float
    # The campaigns in which free land ran out, and the earliest, median and latest turn.
    filled: int
    filled_at: tuple[int, int, int] | None


def begin(trial: Trial, boards: Boards, number: int) -> Run:
    """Raises the engine's `Refusal` for a set-up that cannot start."""
    hidden = tuple(dict.fromkeys(sector for season in trial.story for sector in season.reveal))
    state = State(
        progress=Progress(hidden=hidden),
        seats={n: Seat(n, team) for n, team in enumerate(trial.teams, start=1)},
        sites={sector: site for sector, site in trial.sites.items() if sector not in hidden},
    )
    setup = _setup(trial, boards, number, state)
    state = engine.play(setup, state, Start(), NOW).state
    return Run(number, state, tally=Tally(order=state.progress.order))


def step(trial: Trial, boards: Boards, run: Run) -> Run:
    """Plays one move."""
    setup = _setup(trial, boards, run.number, run.state)
    game = Game(setup, run.state, NOW)
    rng = Random(f"{setup.dice.seed}:{run.moves}")
    move: Move | None = bots.choose(game, next(iter(offers.duties(game))), rng)
    assert move is not None
    outcome = engine.play(setup, run.state, move, NOW)
    tally = _noted(trial, run, setup, outcome)
    return Run(run.number, outcome.state.without_history(), run.moves + 1, tally)


def play_out(trial: Trial, boards: Boards, number: int) -> Tally:
    run = begin(trial, boards, number)
    while not run.is_over:
        run = step(trial, boards, run)
    return run.tally


def _setup(trial: Trial, boards: Boards, number: int, state: State) -> Setup:
    # Casualties do not weigh the coin, so keeping lists would only cost time.
    options = replace(trial.options, auto_advance_seasons=True, attrition="off")
    dice = Dice(f"simulation:{trial.seed}:{number}")
    board = boards(state.progress.hidden)
    return Setup(board, options, None, dice, story=trial.story, drawn_sites=trial.sites)


def _noted(trial: Trial, run: Run, setup: Setup, outcome: engine.Outcome) -> Tally:
    tally, state = run.tally, outcome.state
    taken = len(state.owners.keys() | state.reserved.keys())
    if tally.full_at is None and taken >= len(setup.board.sectors):
        tally = replace(tally, full_at=run.state.progress.turn)
    for event in outcome.events:
        if isinstance(event, events.WipedOut) and event.player not in tally.wiped_out:
            tally = replace(tally, wiped_out=(*tally.wiped_out, event.player))
        elif isinstance(event, events.TurnEnded) and event.turn == trial.early_turn:
            tally = replace(tally, early_leaders=leaders(Game(setup, state, NOW)))
        elif isinstance(event, events.Finished):
            tally = replace(tally, winners=state.progress.winners)
    return tally


def findings(trial: Trial, tallies: Sequence[Tally]) -> Findings:
    runs, fair = len(tallies), 1 / len(trial.teams)
    led = [tally for tally in tallies if len(tally.early_leaders) == 1]
    filled = sorted(tally.full_at for tally in tallies if tally.full_at)
    return Findings(
        runs=runs,
        wins_by_place=tuple(
            fmean(_share(tally, tally.order[place]) for tally in tallies)
            for place in range(len(trial.teams))
        ),
        fair_share=fair,
        margin=Z * sqrt(fair * (1 - fair) / runs),
        early_turn=trial.early_turn,
        early_led=len(led),
        early_leader_wins=fmean(_share(t, t.early_leaders[0]) for t in led) if led else None,
        wiped_out=fmean(len(tally.wiped_out) for tally in tallies),
        with_a_wipe_out=fmean(bool(tally.wiped_out) for tally in tallies),
        filled=len(filled),
        filled_at=(filled[0], median_low(filled), filled[-1]) if filled else None,
    )


def _share(tally: Tally, player: int) -> float:
    return 1 / len(tally.winners) if player in tally.winners else 0
