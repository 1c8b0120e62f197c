"""A campaign's set-up as the bots try it, and what they have found."""

from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from campaigns.models import Campaign, Simulation
from campaigns.rules import bots
from campaigns.rules.moves import Phase
from campaigns.rules.simulation import Boards, Findings, Tally, Trial, findings
from campaigns.selectors.loaded_maps import map_in_play
from campaigns.selectors.situation import Situation


class Weights(Struct, frozen=True):
    """The coin that stands in for each battle, and how often a bot attacks when it could annex."""

    draw_chance: float = bots.DRAW_CHANCE
    edge_per_100: float = bots.EDGE_PER_100
    aggression: float = bots.AGGRESSION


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


def expected_players(situation: Situation) -> int:
    gathering = situation.campaign.phase == Phase.LOBBY
    return situation.campaign.capacity if gathering else len(situation.players)


def trial_of(situation: Situation, players: int, seed: int) -> Trial:
    """The campaign's own dice are left out: playing with them would foretell its draws."""
    setup = situation.setup
    teams = [seat.team for _, seat in sorted(situation.state.seats.items())] + [""] * players
    return Trial(setup.options, tuple(teams[:players]), setup.drawn_sites, seed, setup.story)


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
    return SimulationState(
        status=row.status,  # type: ignore[arg-type]
        runs=row.runs,
        done=row.done,
        players=len(trial.teams),
        seed=trial.seed,
        outdated=trial != trial_of(situation, len(trial.teams), trial.seed)
        or row.flipped_borders != situation.campaign.flipped_borders,
        findings=findings(trial, tallies) if row.status == "done" else None,
    )
