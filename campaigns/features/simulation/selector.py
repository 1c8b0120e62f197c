"""A campaign's set-up as the bots try it, and what they have found."""

from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from campaigns.models import Campaign, Simulation
from campaigns.rules import bots
from campaigns.rules.moves import Phase
from campaigns.rules.simulation import Boards, Findings, Tally, Trial, findings
from campaigns.rules.simulation.club import KEEN_GAMES, MAJOR_CHANCE
from campaigns.rules.simulation.strategies import Strategy
from campaigns.rules.simulation.trial import with_teams
from campaigns.selectors.loaded_maps import map_in_play
from campaigns.selectors.situation import Situation


class Weights(Struct, frozen=True):
    """The coin that stands in for each battle, and how often a bot attacks when it could annex."""

    draw_chance: float = bots.DRAW_CHANCE
    edge_per_100: float = bots.EDGE_PER_100
    aggression: float = bots.AGGRESSION
    major_chance: float = MAJOR_CHANCE
    keen_games: int = KEEN_GAMES


class SimulationState(Struct, frozen=True):
    """`outdated` says that the set-up has changed since. `findings` come when it is `done`."""

    status: Literal["none", "running", "done", "failed"] = "none"
    runs: int = 0
    done: int = 0
    players: int | None = None
    seed: int | None = None
    outdated: bool = False
    findings: Findings | None = None
    weights: Weights = Weights()
    attendance: float = 1.0
    strategies: tuple[Strategy, ...] = ()


def expected_players(situation: Situation) -> int:
    gathering = situation.campaign.phase == Phase.LOBBY
    return situation.campaign.capacity if gathering else len(situation.players)


def teams_of(situation: Situation, players: int) -> tuple[str, ...]:
    teams = [seat.team for _, seat in sorted(situation.state.seats.items())] + [""] * players
    return tuple(teams[:players])


def trial_of(
    situation: Situation,
    players: int,
    seed: int,
    attendance: float = 1.0,
    strategies: tuple[Strategy, ...] = (),
) -> Trial:
    """The campaign's own dice are left out: playing with them would foretell its draws."""
    setup = situation.setup
    teams = with_teams(setup.options, teams_of(situation, players))
    return Trial(setup.options, teams, setup.drawn_sites, seed, setup.story, attendance, strategies)


def boards_of(campaign: Campaign, flipped: Iterable[Sequence[str]]) -> Boards:
    borders = tuple((one, other) for one, other in flipped)
    return lambda hidden: map_in_play(campaign.map_digest, hidden, borders).board


def simulation_mark(campaign: Campaign) -> object:
    """Changes whenever the simulation has something new to show."""
    return Simulation.objects.filter(campaign=campaign).values_list("pk", "status", "done").first()


def simulation_state(situation: Situation) -> SimulationState:
    row = Simulation.objects.filter(campaign=situation.campaign).first()
    if row is None:
        return SimulationState()
    trial = msgspec.json.decode(row.trial, type=Trial)
    tallies = msgspec.json.decode(row.tallies, type=list[Tally])
    today = trial_of(situation, len(trial.teams), trial.seed, trial.attendance, trial.strategies)
    return SimulationState(
        status=row.status,  # type: ignore[arg-type]
        runs=row.runs,
        done=row.done,
        players=len(trial.teams),
        seed=trial.seed,
        outdated=trial != today or row.flipped_borders != situation.campaign.flipped_borders,
        findings=findings(trial, tallies) if row.status == "done" else None,
        attendance=trial.attendance,
        strategies=trial.strategies,
    )
