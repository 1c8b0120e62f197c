"""Simple players for the demo. They see the public state and choose among the offered moves."""

from collections.abc import Callable, Collection
from random import Random

from msgspec.structs import replace

from campaigns.rules import actions, bot_camp, claims, deployment, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import (
    Action,
    Alert,
    CarryOver,
    Challenge,
    ClaimSector,
    Confirm,
    Phase,
    Plan,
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

Decide = Callable[[Game, int, Random], Action]


def choose(game: Game, player: int, rng: Random, decide: Decide | None = None) -> PlayerMove | None:
    """The move that this player owes, if any. `decide` is what they do with a go."""
    decide = decide or usual_action
    duty = offers.duties(game).get(player)
    move: PlayerMove
    if duty is None:
        return None
    if duty == "pick":
        move = deployment.pick_for(game, player)
    elif duty == "go":
        move = decide(game, player, rng)
    elif duty == "orders":
        # Others' orders come first, and may spoil the first choice.
        move = Plan(tuple(dict.fromkeys(decide(game, player, rng) for _ in range(3))))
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
    if game.clock.paused_at:
        return None
    if land := list(claims.claimable(game, player)):
        held = [sector for sector in land if sector in game.owners]
        return ClaimSector(game.best_of(held or land, player), player=player)
    is_open_turn = game.progress.phase == Phase.COMBAT and offers.mode(game, player) == "act"
    if is_open_turn and not game.realm(player) and game.free_sectors():
        return replace(deployment.pick_for(game, player), player=player)
    if battle is None or battle.status != "open":
        return None
    if battle.carry_asked_by == battle.opponent_of(player):
        return CarryOver(battle.id, agree=False, player=player)
    return None


def challenge(game: Game, player: int, rng: Random) -> Challenge | None:
    """For open play, where nobody is owed one."""
    if offers.mode(game, player) != "act":
        return None
    targets = offers.targets(game, player)
    if not (targets.ground or targets.air):
        return None
    move = best_attack(game, player, targets.ground or targets.air, rng)
    return replace(move, player=player) if isinstance(move, Challenge) else None


def best_attack(
    game: Game, player: int, sectors: list[str], rng: Random, rivals: Collection[int] = ()
) -> Action:
    sample = rng.sample(sectors, min(3, len(sectors)))
    attacks = [move for s in sample for move in offers.actions_on(game, player, s)]
    if rivals:
        attacks = [m for m in attacks if not isinstance(m, Challenge) or m.opponent in rivals]
    return max(attacks, key=lambda move: _edge(game, player, move))


def _account(game: Game, player: int, rng: Random) -> Report | Confirm:
    battle = next(iter(offers.to_answer(game, player)), None) or game.engagements()[player]
    word = battle.report
    result = word.result if word else _fight(battle, rng)
    if battle.preparations is None:
        return Confirm(battle.id) if word else Report(battle.id, result)
    losses = bot_camp.losses(game, battle, player, result, rng)
    if word:
        return Confirm(battle.id, losses=losses)
    return Report(battle.id, result, score=bot_camp.score(result, rng), losses=losses)


def usual_action(game: Game, player: int, rng: Random) -> Action:
    if not game.realm(player) and game.free_sectors():
        return deployment.pick_for(game, player)
    targets = offers.targets(game, player)
    annexation = actions.best_annexation(game, player)
    if targets.ground and (annexation is None or rng.random() < AGGRESSION):
        return best_attack(game, player, targets.ground, rng)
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
