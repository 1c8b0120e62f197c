"""The ways in which a bot may play, to show whether a set-up rewards one of them."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Literal, get_args

from campaigns.rules import actions, bots, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Alert

Strategy = Literal["usual", "annexer", "land_attacker", "air_raider", "no_show", "keen"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


def seated(strategies: Sequence[Strategy], players: int, rng: Random) -> tuple[Strategy, ...]:
    """With more strategies than seats, some sit each campaign out."""
    if not strategies:
        return ()
    usual: list[Strategy] = ["usual"] * (players - len(strategies))
    return tuple(rng.sample([*strategies, *usual], players))


def action(strategy: Strategy, game: Game, player: int, rng: Random) -> Action:
    """What to do with a go. One who cannot have their way plays as usual."""
    if not game.realm(player):
        return bots.usual_action(game, player, rng)
    chosen = attack(strategy, game, player, game.seats, rng)
    if strategy in ("annexer", "no_show"):
        chosen = actions.best_annexation(game, player)
    if strategy == "no_show":
        return chosen or Alert()
    return chosen or bots.usual_action(game, player, rng)


def attack(
    strategy: Strategy, game: Game, player: int, rivals: Collection[int], rng: Random
) -> Action | None:
    """The challenge that this strategy looks for, against one of these rivals."""
    if strategy not in ("land_attacker", "air_raider"):
        return None
    targets = offers.targets(game, player)
    for sectors in (targets.air if strategy == "air_raider" else [], targets.ground):
        if theirs := [sector for sector in sectors if game.owners[sector] in rivals]:
            return bots.best_attack(game, player, theirs, rng, rivals)
    return None
