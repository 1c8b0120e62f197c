"""The actions of the conquest phase: whether each is legal, and what it does."""

from typing import assert_never

from msgspec.structs import replace

from campaigns.rules import attrition, deployment, events, seasons
from campaigns.rules.effects import battle_effects
from campaigns.rules.events import Chosen
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Aid, Alert, Annex, Challenge, Deploy, Pass, Phase
from campaigns.rules.pool import CITY_FIGHT
from campaigns.rules.state import Battle
from mapgraph.sites import Site
from mapgraph.support import Extras, Support, SupportItem, battle_support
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
            if not game.is_abandoned(sector):
                game.require_free(sector)
            if game.realm(player).isdisjoint(game.board.neighbours(sector)):
                raise Refusal("not_next_to_realm", sector=sector)
        case Aid():
            battle_to_aid(game, player, action.ally)
        case Deploy():
            if game.realm(player):
                raise Refusal("already_deployed")
            deployment.check_pick(game, player, action)
        case Alert() | Pass():
            pass
        case _:
            assert_never(action)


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
    if game.seats[opponent].dormant:
        raise Refusal("opponent_dormant", player=opponent)
    in_conquest = game.progress.phase == Phase.CONQUEST
    if in_conquest and (game.is_away(opponent) or opponent not in game.progress.order):
        raise Refusal("opponent_away", player=opponent)


def battle_to_aid(game: Game, player: int, ally: int) -> Battle:
    game.require_player(ally)
    team = game.seats[player].team
    if ally == player or not team or team != game.seats[ally].team:
        raise Refusal("not_team_mate", player=ally)
    battle = game.engagements().get(ally)
    if battle is None or battle.source is None or battle.status != "open":
        raise Refusal("nothing_to_aid", player=ally)
    # After a correction, there may be no front line left to join.
    if (battle.source if ally == battle.attacker else battle.target) not in game.realm(ally):
        raise Refusal("nothing_to_aid", player=ally)
    return battle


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


def support_for(game: Game, player: int, move: Challenge, helpers: tuple[int, ...] = ()) -> Support:
    def extras(side: int) -> Extras:
        team = game.seats[side].team
        allied = (s for h in helpers if game.seats[h].team == team for s in game.realm(h))
        artefacts = seasons.carried_by(game, side)
        items = (
            SupportItem("artefact", artefact.support, name=artefact.name) for artefact in artefacts
        )
        return Extras(frozenset(allied), tuple(items))

    return battle_support(
        game.board,
        game.sites,
        game.options,
        attacker=game.realm(player),
        defender=game.realm(move.opponent),
        source=move.source,
        target=move.target,
        extras=(extras(player), extras(move.opponent)),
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
        case Aid():
            _aid(game, player, action.ally, chosen)
        case _:
            assert_never(action)
    seasons.collect(game)


def aided_support(game: Game, player: int, ally: int) -> Support:
    """The battle's support with this player's help. Only the aided side's changes."""
    battle = battle_to_aid(game, player, ally)
    assert battle.target and battle.support
    move = Challenge(battle.defender, battle.target, battle.source)
    fresh = support_for(game, battle.attacker, move, (*battle.helpers, player))
    side = "attacker" if ally == battle.attacker else "defender"
    return replace(battle.support, **{side: getattr(fresh, side)})


def _aid(game: Game, player: int, ally: int, chosen: Chosen) -> None:
    battle, support = battle_to_aid(game, player, ally), aided_support(game, player, ally)
    # A battle that was carried over can be aided again by the same team-mate.
    helpers = tuple(dict.fromkeys((*battle.helpers, player)))
    game.set_battle(battle.id, helpers=helpers, support=support)
    game.record(events.Aided(player, ally, battle.id, chosen))
    if battle.preparations:
        totals, base = (support.attacker.total, support.defender.total), game.options.army_points
        sized = (
            replace(p, size=max(p.size, base + t))
            for p, t in zip(battle.preparations, totals, strict=True)
        )
        game.set_battle(battle.id, preparations=tuple(sized))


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
        artefacts=(_brought(game, player), _brought(game, opponent)),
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


def _brought(game: Game, player: int) -> tuple[int, ...]:
    return tuple(artefact.id for artefact in seasons.carried_by(game, player))


def best_annexation(game: Game, player: int) -> Annex | None:
    """The free neighbour worth most: by value, then a site, then how well it fills the realm."""
    realm = game.realm(player)

    def worth(sector: str) -> tuple[int, bool, int]:
        held = len(game.board.neighbours(sector) & realm)
        return game.board.values[sector], sector in game.sites, held

    free = game.annexable(player)
    return Annex(max(free, key=worth)) if free else None
