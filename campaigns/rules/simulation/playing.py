"""One campaign, a move at a time."""

from datetime import UTC, datetime
from random import Random

from msgspec.structs import replace

from campaigns.rules import engine, events
from campaigns.rules.game import Game, Setup
from campaigns.rules.moves import ClosePhase, Start
from campaigns.rules.simulation.club import Club
from campaigns.rules.simulation.noting import noted
from campaigns.rules.simulation.strategies import seated
from campaigns.rules.simulation.trial import Boards, Run, Tally, Trial
from campaigns.rules.state import Progress, Seat, State
from rulekit.dice import Dice

# With no schedule nothing falls due, so the time never matters.
NOW = datetime(2000, 1, 1, tzinfo=UTC)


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
    strategies = seated(trial.strategies, len(trial.teams), Random(f"{setup.dice.seed}:seats"))
    return Run(number, state, tally=Tally(order=state.progress.order, strategies=strategies))


def step(trial: Trial, boards: Boards, run: Run) -> Run:
    """Plays one move."""
    setup = _setup(trial, boards, run.number, run.state)
    club = Club(trial, run, Game(setup, run.state, NOW))
    move = club.next_move()
    outcome = engine.play(setup, run.state, move or club.another_game() or ClosePhase(), NOW)
    # A turn ends by itself on its last move, which therefore waits for any other games.
    if move and _ends_turn(outcome) and not run.state.clock.paused_at:
        game = club.another_game()
        outcome = engine.play(setup, run.state, game, NOW) if game else outcome
    after = noted(club, outcome)
    return replace(after, state=outcome.state.without_history(), moves=run.moves + 1)


def play_out(trial: Trial, boards: Boards, number: int) -> Tally:
    run = begin(trial, boards, number)
    while not run.is_over:
        run = step(trial, boards, run)
    return run.tally


def _ends_turn(outcome: engine.Outcome) -> bool:
    return any(isinstance(event, events.TurnEnded) for event in outcome.events)


def _setup(trial: Trial, boards: Boards, number: int, state: State) -> Setup:
    # Casualties do not weigh the coin, so keeping lists would only cost time.
    options = replace(trial.options, auto_advance_seasons=True, attrition="off")
    dice = Dice(f"simulation:{trial.seed}:{number}")
    board = boards(state.progress.hidden)
    return Setup(board, options, None, dice, story=trial.story, drawn_sites=trial.sites)
