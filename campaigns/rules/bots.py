"""Simple players for the demo. They see the public state and choose among the offered moves."""

from random import Random

from msgspec.structs import replace

from campaigns.rules import actions, bot_camp, deployment, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import (
    Action,
    Alert,
    CarryOver,
    Challenge,
    Confirm,
    PlayerMove,
    Report,
    Result,
    Return,
)
from campaigns.rules.state import Battle

DRAW_CHANCE = 0.1
# Each 100 points of support over the other side's adds this much to an even chance.
EDGE_PER_100 = 0.05
AGGRESSION = 0.45


def choose(game: Game, player: int, rng: Random) -> PlayerMove | None:
    """The move that this player owes, if any."""
    duty = offers.duties(game).get(player)
    move: PlayerMove
    if duty is None:
        return None
    if duty == "pick":
        move = deployment.pick_for(game, player)
    elif duty == "go":
        move = _action(game, player, rng)
    elif duty == "prepare":
        move = bot_camp.prepare(game, player, rng)
    else:
        move = _account(game, player, rng)
    return replace(move, player=player, turn=game.progress.turn, phase=game.progress.phase)


def volunteer(game: Game, player: int) -> PlayerMove | None:
    """What nobody is owed. A bot comes back from dormancy, and never puts a battle off."""
    seat, battle = game.seats[player], game.engagements().get(player)
    if seat.dormant and not seat.withdrawn:
        return Return(player=player)
    if game.clock.paused_at or battle is None or battle.status != "open":
        return None
    if battle.carry_asked_by == battle.opponent_of(player):
        return CarryOver(battle.id, agree=False, player=player)
    return None


def _account(game: Game, player: int, rng: Random) -> Report | Confirm:
    battle = game.engagements()[player]
    claim = battle.report
    result = claim.result if claim else _fight(battle, rng)
    if battle.preparations is None:
        return Confirm(battle.id) if claim else Report(battle.id, result)
    losses = bot_camp.losses(game, battle, player, result, rng)
    if claim:
        return Confirm(battle.id, losses=losses)
    return Report(battle.id, result, score=bot_camp.score(result, rng), losses=losses)


def _action(game: Game, player: int, rng: Random) -> Action:
    if not game.realm(player) and game.free_sectors():
        return deployment.pick_for(game, player)
    targets = offers.targets(game, player)
    annexation = actions.best_annexation(game, player)
    if targets.ground and (annexation is None or rng.random() < AGGRESSION):
        sample = rng.sample(targets.ground, min(3, len(targets.ground)))
        attacks = [move for s in sample for move in offers.actions_on(game, player, s)]
        return max(attacks, key=lambda move: _edge(game, player, move))
    if annexation:
        return annexation
    return offers.actions_on(game, player, rng.choice(targets.air))[0] if targets.air else Alert()


def _edge(game: Game, player: int, move: Action) -> int:
    if not isinstance(move, Challenge):
        return 0
    support = actions.support_for(game, player, move)
    return support.attacker.total - support.defender.total


def _fight(battle: Battle, rng: Random) -> Result:
    if rng.random() < DRAW_CHANCE:
        return "draw"
    support = battle.support
    edge = support.attacker.total - support.defender.total if support else 0
    return "attacker" if rng.random() < 0.5 + edge / 100 * EDGE_PER_100 else "defender"
