"""The limits for each turn, so that whoever has most free evenings does not win by that alone."""

from collections import Counter
from itertools import product

from campaigns.rules.game import Game
from campaigns.rules.state import Battle, Lineup, seats_in


def pits_team_mates(game: Game, lineup: Lineup) -> bool:
    sides = [seats_in(party) for party in lineup]
    return any(
        game.are_team_mates(*pair)
        for index, side in enumerate(sides)
        for other in sides[:index]
        for pair in product(side, other)
    )


def beyond(
    game: Game, lineup: Lineup, before: int | None = None
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Of a game of this turn, those for whom it moves no land, and those for whom it scores none.

    It comes after every battle, or after those numbered below `before`.
    """
    players = seats_in(*lineup)
    if pits_team_mates(game, lineup):
        return players, players
    games = Counter(
        player
        for battle in game.turn_battles()
        if not battle.was_called_off and (before is None or battle.id < before)
        for player in battle.players
    )

    def past(limit: int | None) -> tuple[int, ...]:
        return tuple(player for player in players if limit is not None and games[player] >= limit)

    return past(game.options.land_games_per_turn), past(game.options.scored_games_per_turn)


def place(game: Game, battle: Battle) -> None:
    """Stores what a battle can still earn, since it may be settled after its turn."""
    no_land, no_score = beyond(game, battle.parties, battle.id)
    game.set_battle(battle.id, no_land=no_land, no_score=no_score)
