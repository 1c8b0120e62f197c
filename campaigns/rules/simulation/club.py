"""How the bots' club meets: who comes, who plays whom, and what is left unplayed.

Goes, orders and claims are sent from home. A game needs both of its players to come.
"""

from collections import Counter
from functools import cached_property, partial
from random import Random

from msgspec.structs import replace

from campaigns.rules import bots, claims, matching, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import ClaimSector, Move, Pair, RecordGame, Report, Return
from campaigns.rules.simulation import strategies
from campaigns.rules.simulation.trial import Run, Trial

KEEN_GAMES = 3
# The share of wins that are major, where that earns more.
MAJOR_CHANCE = 0.25


class Club:
    """The club as it stands before one move."""

    def __init__(self, trial: Trial, run: Run, game: Game) -> None:
        self.trial, self.run, self.game = trial, run, game
        self.rng = Random(f"{game.dice.seed}:{run.moves}")
        self.is_open_play = not game.options.has_conquest

    @cached_property
    def here(self) -> list[int]:
        """Those who come in this turn."""
        rng = Random(f"{self.game.dice.seed}:here:{self.game.progress.turn}")
        coming = [player for player in self.game.seats if rng.random() < self.trial.attendance]
        return [player for player in coming if self.run.strategy_of(player) != "no_show"]

    def next_move(self) -> Move | None:
        """None when the turn waits only for those who stayed at home, or for its end."""
        return self._unasked() or self._owed()

    def _unasked(self) -> Move | None:
        game = self.game
        if game.clock.short_handed:
            # No time passes in a pause, so somebody is fetched back.
            dormant = [player for player, seat in game.seats.items() if seat.dormant]
            return Return(player=min(dormant, key=lambda player: player not in self.here))
        with_claims = claims.unspent(game)
        for player, seat in game.seats.items():
            is_out = seat.dormant or (self.is_open_play and not game.realm(player))
            may_move = player in self.here if is_out else player in with_claims
            if may_move and (move := self._free_claim(player) or bots.volunteer(game, player)):
                return move
        return None

    def _free_claim(self, player: int) -> ClaimSector | None:
        if self.run.strategy_of(player) != "annexer":
            return None
        free = [s for s in claims.claimable(self.game, player) if s not in self.game.owners]
        return ClaimSector(self.game.best_of(free, player), player=player) if free else None

    def _owed(self) -> Move | None:
        for player, duty in offers.duties(self.game).items():
            if duty == "report" and not self._can_meet(player):
                continue
            decide = partial(strategies.action, self.run.strategy_of(player))
            move = bots.choose(self.game, player, self.rng, decide)
            if isinstance(move, Report) and move.result != "draw":
                return replace(move, major=self._is_major())
            return move
        return None

    def _can_meet(self, player: int) -> bool:
        """In open play, a battle is only ever made between two who can play it."""
        return self.is_open_play or {*self.game.engagements()[player].sides} <= {*self.here}

    def _is_major(self) -> bool:
        table = self.game.options.claims
        return table.major_win > table.win and self.rng.random() < MAJOR_CHANCE

    def another_game(self) -> Move | None:
        """One to fit in before the turn ends, where the rules count games that had no go."""
        if not (self.is_open_play or self.game.options.recorded_games):
            return None
        fought = (
            battle for battle in self.game.turn_battles() if battle.was_played or battle.report
        )
        games = Counter(player for battle in fought for player in battle.players)
        idle = [player for player in self.here if not games[player]]
        return self._own_challenge(idle) or self._pairing(idle) or self._in_the_week(games)

    def _own_challenge(self, idle: list[int]) -> Move | None:
        for player in idle if self.is_open_play else ():
            strategy = self.run.strategy_of(player)
            if attack := strategies.attack(strategy, self.game, player, idle, self.rng):
                return replace(attack, player=player)
        return None

    def _pairing(self, idle: list[int]) -> Move | None:
        if not idle[1:]:
            return None
        played = ((turn, ((one,), (other,))) for one, other, turn in self.run.met)
        pairs = matching.propose(self.game, idle, played).pairs
        if not pairs:
            return None
        return Pair(tuple(pairs)) if self.is_open_play else self._record(*pairs[0])

    def _in_the_week(self, games: Counter[int]) -> Move | None:
        game, strategy_of = self.game, self.run.strategy_of
        for player in self.here:
            if strategy_of(player) != "keen" or games[player] >= KEEN_GAMES:
                continue
            rivals = [
                rival
                for rival in game.seats
                if rival != player
                and game.is_present(rival)
                and strategy_of(rival) != "no_show"
                and not game.are_team_mates(player, rival)
            ]
            if rivals:
                pair = (player, self.rng.choice(rivals))
                return self._record(*pair) if game.options.recorded_games else Pair((pair,))
        return None

    def _record(self, one: int, other: int) -> RecordGame:
        """By the organiser, whose word needs no answer. With no support, the coin is even."""
        sides = ((one,), (other,))
        if self.rng.random() < bots.DRAW_CHANCE:
            return RecordGame(sides, None)
        return RecordGame(sides, self.rng.randrange(2), major=self._is_major())
