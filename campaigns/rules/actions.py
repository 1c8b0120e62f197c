"""The actions of the conquest phase: whether each is legal, and what it does."""

from campaigns.rules import attrition, deployment, events
from campaigns.rules.effects import battle_effects
from campaigns.rules.events import Chosen
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Alert, Annex, Challenge, Deploy, Pass
from campaigns.rules.pool import CITY_FIGHT
from campaigns.rules.state import Battle
from mapgraph.sites import Site
from mapgraph.support import Support, battle_support
from rulekit.refusal import Refusal


def check_action(game: Game, player: int, action: Action) -> None:
    """Checks the action itself. Whether the player has a go is the caller's question."""
    match action:
        case Challenge():
            check_ground(game, player, action)
            game.pool.check(action.mission, action.source is None)
            if action.opponent in game.engagements():
                raise Refusal("opponent_engaged", player=action.opponent)
        case Annex(sector=sector):
            game.require_free(sector)
            if game.realm(player).isdisjoint(game.board.neighbours(sector)):
                raise Refusal("not_next_to_realm", sector=sector)
        case Deploy():
            if game.realm(player):
                raise Refusal("already_deployed")
            deployment.check_pick(game, player, action)


def is_legal(game: Game, player: int, action: Action) -> bool:
    try:
        check_action(game, player, action)
    except Refusal:
        return False
    return True


def share_border(game: Game, player: int, opponent: int) -> bool:
    return not game.board.around(game.realm(player)).isdisjoint(game.realm(opponent))


def check_opponent(game: Game, player: int, opponent: int) -> None:
    game.require_player(opponent)
    if opponent == player:
        raise Refusal("own_army")
    if (team := game.seats[player].team) and team == game.seats[opponent].team:
        raise Refusal("team_mate", player=opponent)
    if not game.realm(opponent):
        raise Refusal("opponent_landless", player=opponent)


def check_ground(game: Game, player: int, move: Challenge) -> None:
    """Whether the map allows this challenge, whoever is engaged."""
    check_opponent(game, player, move.opponent)
    game.require_sector(move.target)
    if move.target not in game.realm(move.opponent):
        raise Refusal("not_their_sector", sector=move.target, player=move.opponent)
    if move.source is None:
        if share_border(game, player, move.opponent):
            raise Refusal("stake_needed", player=move.opponent)
        return
    game.require_sector(move.source)
    if move.source not in game.realm(player):
        raise Refusal("not_your_sector", sector=move.source)
    if move.target not in game.board.neighbours(move.source):
        raise Refusal("not_adjacent", source=move.source, target=move.target)


def support_for(game: Game, player: int, move: Challenge) -> Support:
    return battle_support(
        game.board,
        game.sites,
        game.options,
        attacker=game.realm(player),
        defender=game.realm(move.opponent),
        source=move.source,
        target=move.target,
    )


def perform(game: Game, player: int, action: Action, chosen: Chosen) -> None:
    match action:
        case Challenge():
            _challenge(game, player, action, chosen)
        case Annex(sector=sector):
            reserved = game.options.challenge_cancels_annexation
            if reserved:
                game.reserved[sector] = player
            else:
                game.give(sector, player)
            game.record(events.Annexed(player, sector, reserved, chosen))
        case Deploy():
            deployment.deploy(game, player, action, chosen)
        case Alert():
            game.set_seat(player, alert=True)
            game.record(events.Alerted(player, chosen))
        case Pass():
            game.record(events.Passed(player, chosen))


def _challenge(game: Game, player: int, move: Challenge, chosen: Chosen) -> None:
    number, opponent = game.progress.battles_declared + 1, move.opponent
    game.set_progress(battles_declared=number)
    turn, effects = game.progress.turn, battle_effects(game, player, move)
    in_city = [CITY_FIGHT] if any(effect.kind == "city_fight" for effect in effects) else []
    support = support_for(game, player, move)
    game.battles[number] = Battle(
        id=number,
        turn=turn,
        attacker=player,
        defender=opponent,
        source=move.source,
        target=move.target,
        support=support,
        effects=effects,
        mission=game.pool.mission(move.mission, move.source is None, game.dice, turn, player),
        special_rules=tuple(dict.fromkeys([*game.pool.special_rules, *in_city])),
    )
    game.record(events.Challenged(player, opponent, number, move.source, move.target, chosen))
    base = game.options.army_points
    attrition.open_preparations(
        game, number, (base + support.attacker.total, base + support.defender.total)
    )
    if game.seats[opponent].alert and not game.count_sites(opponent, Site.POWER_SOURCE):
        game.set_seat(opponent, alert=False)
        game.record(events.AlertLost(opponent))
    for sector in [sector for sector, holder in game.reserved.items() if holder == opponent]:
        del game.reserved[sector]
        game.record(events.AnnexationEnded(opponent, sector, granted=False))


def best_annexation(game: Game, player: int) -> Annex | None:
    """The free neighbour worth most: by value, then a site, then how well it fills the realm."""
    realm = game.realm(player)

    def worth(sector: str) -> tuple[int, bool, int]:
        held = len(game.board.neighbours(sector) & realm)
        return game.board.values[sector], sector in game.sites, held

    free = game.free_around(realm)
    return Annex(max(free, key=worth)) if free else None
