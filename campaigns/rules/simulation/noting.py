"""What is noted of a campaign as it is played."""

from msgspec.structs import replace

from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.rules.game import Game
from campaigns.rules.simulation.club import Club
from campaigns.rules.simulation.trial import Run, Tally
from campaigns.rules.standings import leaders, points
from campaigns.rules.state import State


def noted(club: Club, outcome: Outcome) -> Run:
    """The club's run, with what this move adds to its tally."""
    run, before, state = club.run, club.game, outcome.state
    for event in outcome.events:
        if isinstance(event, events.TurnEnded):
            run = _with_games(run, state, event.turn, club.here)
            if before.options.has_conquest:
                run = _with_waits(run, state, event.turn)
    return replace(run, tally=_with_fortunes(run.tally, club, outcome))


def _with_fortunes(tally: Tally, club: Club, outcome: Outcome) -> Tally:
    before, state = club.game, outcome.state
    taken = len(state.owners.keys() | state.reserved.keys())
    if tally.full_at is None and taken >= len(before.board.sectors):
        tally = replace(tally, full_at=before.progress.turn)
    for event in outcome.events:
        if isinstance(event, events.WipedOut) and event.player not in tally.wiped_out:
            tally = replace(tally, wiped_out=(*tally.wiped_out, event.player))
        elif isinstance(event, events.TurnEnded) and event.turn == club.trial.early_turn:
            tally = replace(tally, early_leaders=leaders(Game(before.setup, state, before.now)))
        elif isinstance(event, events.Finished):
            tally = _with_scores(tally, Game(before.setup, state, before.now))
    return tally


def _with_scores(tally: Tally, game: Game) -> Tally:
    compared = game.seats if tally.strategies else {}
    return replace(
        tally,
        winners=game.progress.winners,
        points=tuple(points(game, player) for player in compared),
        games=tuple(seat.played for seat in compared.values()),
    )


def _with_games(run: Run, state: State, turn: int, here: list[int]) -> Run:
    fought = (b for b in state.battles.values() if b.turn == turn and b.was_played)
    pairs = sorted({(min(battle.sides), max(battle.sides)) for battle in fought})
    met = {(one, other): when for one, other, when in run.met}
    tally = replace(
        run.tally,
        came=run.tally.came + len(here),
        got_a_game=run.tally.got_a_game + len({p for pair in pairs for p in pair} & {*here}),
        odd_ones=run.tally.odd_ones + len(here) % 2,
        pairings=run.tally.pairings + (len(pairs) if turn > 1 else 0),
        repeated=run.tally.repeated + sum(met.get(pair) == turn - 1 for pair in pairs),
    )
    met |= dict.fromkeys(pairs, turn)
    return replace(run, tally=tally, met=tuple((*pair, when) for pair, when in met.items()))


def _with_waits(run: Run, state: State, turn: int) -> Run:
    waits = {
        player: run.waits.get(player, 0) + 1
        for player, seat in state.seats.items()
        if seat.last_go < turn and not seat.dormant
    }
    longest = max([run.tally.longest_wait or 0, *waits.values()])
    return replace(run, waits=waits, tally=replace(run.tally, longest_wait=longest))
