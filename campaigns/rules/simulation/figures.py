"""What many campaigns' tallies add up to."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from statistics import fmean, median_low

from msgspec import Struct

from campaigns.rules.simulation.strategies import STRATEGIES, Strategy
from campaigns.rules.simulation.trial import Tally, Trial

# Standard errors either side that hold 95% of chance results.
Z = 1.96


class StrategyFindings(Struct, frozen=True):
    """How one player fares with a strategy, on average over the `seats` that it had."""

    strategy: Strategy
    seats: int
    wins: float
    points: float
    games: float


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
    # Of those who came, the share who played, and the share who were one over an even number.
    got_a_game: float | None = None
    odd_one_out: float | None = None
    # Of the pairs who played in a turn, the share who had also met in the turn before.
    repeated_pairings: float | None = None
    # Turns running with no go: the most in any campaign, and the mean of each campaign's most.
    longest_wait: int | None = None
    mean_longest_wait: float | None = None
    # Where teams win.
    wins_by_team: dict[str, float] = {}
    strategies: tuple[StrategyFindings, ...] = ()


def findings(trial: Trial, tallies: Sequence[Tally]) -> Findings:
    players = range(1, len(trial.teams) + 1)
    runs, fair, sides = len(tallies), 1 / len(players), len({*map(trial.side_of, players)})
    led = [tally for tally in tallies if len({*map(trial.side_of, tally.early_leaders)}) == 1]
    filled = sorted(tally.full_at for tally in tallies if tally.full_at)
    waits = [tally.longest_wait for tally in tallies if tally.longest_wait is not None]
    came = sum(tally.came for tally in tallies)
    return Findings(
        runs=runs,
        wins_by_place=tuple(
            fmean(_share(tally, [tally.order[place]]) for tally in tallies)
            for place in range(len(players))
        ),
        fair_share=fair,
        # A team's victory is split, so each member's share varies less.
        margin=Z * sqrt(fair * (sides / len(players) - fair) / runs),
        early_turn=trial.early_turn,
        early_led=len(led),
        early_leader_wins=fmean(_share(t, t.early_leaders) for t in led) if led else None,
        wiped_out=fmean(len(tally.wiped_out) for tally in tallies),
        with_a_wipe_out=fmean(bool(tally.wiped_out) for tally in tallies),
        filled=len(filled),
        filled_at=(filled[0], median_low(filled), filled[-1]) if filled else None,
        got_a_game=_part(sum(tally.got_a_game for tally in tallies), came),
        odd_one_out=_part(sum(tally.odd_ones for tally in tallies), came),
        repeated_pairings=_part(sum(t.repeated for t in tallies), sum(t.pairings for t in tallies)),
        longest_wait=max(waits, default=None),
        mean_longest_wait=_part(sum(waits), len(waits)),
        wins_by_team=_by_team(trial, tallies) if trial.options.teams_win else {},
        strategies=tuple(_by_strategy(tallies)),
    )


def _by_team(trial: Trial, tallies: Sequence[Tally]) -> dict[str, float]:
    winners = [{*map(trial.side_of, tally.winners)} for tally in tallies]
    return {
        team: fmean(1 / len(sides) if team in sides else 0 for sides in winners)
        for team in sorted(filter(None, set(trial.teams)))
    }


def _by_strategy(tallies: Sequence[Tally]) -> Iterator[StrategyFindings]:
    for strategy in STRATEGIES:
        seats = [(t, n) for t in tallies for n, own in enumerate(t.strategies) if own == strategy]
        if seats:
            yield StrategyFindings(
                strategy,
                seats=len(seats),
                wins=fmean(_share(tally, [index + 1]) for tally, index in seats),
                points=fmean(tally.points[index] for tally, index in seats),
                games=fmean(tally.games[index] for tally, index in seats),
            )


def _share(tally: Tally, players: Iterable[int]) -> float:
    return _part(sum(player in tally.winners for player in players), len(tally.winners)) or 0


def _part(part: int, whole: int) -> float | None:
    return part / whole if whole else None
