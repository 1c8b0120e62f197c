"""The actions of the conquest phase: whether each is legal, and what it does."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from campaigns.rules import attrition, deployment, events, limits, seasons
from campaigns.rules.effects import battle_effects, land_rules
from campaigns.rules.events import Chosen
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Aid, Alert, Annex, Challenge, Deploy, Pass, Phase
from campaigns.rules.pool import CITY_FIGHT
from campaigns.rules.state import Battle, BattleKind, Effect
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
            game.require_unprotected(action.target)
            game.require_unprotected(action.source)
            if action.source is None:
                check_last_resort(game, player, now(game))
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
    if game.are_team_mates(player, opponent):
        raise Refusal("team_mate", player=opponent)
    if not game.realm(opponent):
        raise Refusal("opponent_landless", player=opponent)
    if game.seats[opponent].dormant:
        raise Refusal("opponent_dormant", player=opponent)
    in_conquest = game.progress.phase == Phase.CONQUEST
    if in_conquest and opponent not in game.progress.order:
        raise Refusal("opponent_away", player=opponent)
    if game.is_away(opponent) and (in_conquest or not game.options.has_conquest):
        raise Refusal("opponent_away", player=opponent)


class Taken(NamedTuple):
    """The players who cannot be challenged, and the sectors that cannot be fought over."""

    players: Collection[int] = ()
    sectors: frozenset[str] = frozenset()


def now(game: Game) -> Taken:
    return Taken(game.engagements(), game.protected())


def opponents(game: Game, player: int, taken: Taken) -> Iterator[int]:
    for opponent in game.seats:
        try:
            check_opponent(game, player, opponent)
        except Refusal:
            continue
        if opponent not in taken.players:
            yield opponent


def across_a_border(game: Game, player: int, taken: Taken) -> set[str]:
    """The sectors that this player could attack by land."""
    near = game.board.around(game.realm(player) - taken.sectors) - taken.sectors
    return {s for opponent in opponents(game, player, taken) for s in near & game.realm(opponent)}


def check_last_resort(game: Game, player: int, taken: Taken) -> None:
    if game.options.distant_attacks == "last_resort" and across_a_border(game, player, taken):
        raise Refusal("air_assault_last_resort")


def battle_to_aid(game: Game, player: int, ally: int) -> Battle:
    game.require_player(ally)
    if game.options.land == "teams":
        raise Refusal("no_aid")
    if game.options.is_mapless:
        raise Refusal("no_aid_without_map")
    if not game.are_team_mates(player, ally):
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
        if game.options.is_mapless:
            raise Refusal("territory_to_stake")
        if share_border(game, player, move.opponent):
            raise Refusal("stake_needed", player=move.opponent)
        if game.options.distant_attacks == "off":
            raise Refusal("no_air_assaults", player=move.opponent)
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
        kinds=game.options.all_site_kinds,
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
        totals, base = (
            (support.attacker.total, support.defender.total),
            game.army_points_for(battle),
        )
        sized = (
            replace(p, size=max(p.size, base + t))
            for p, t in zip(battle.preparations, totals, strict=True)
        )
        game.set_battle(battle.id, preparations=tuple(sized))


def _challenge(game: Game, player: int, move: Challenge, chosen: Chosen) -> None:
    support, effects = support_for(game, player, move), battle_effects(game, player, move)
    ground = (move.source, move.target)
    number = game.progress.battles_declared + 1
    game.record(events.Challenged(player, move.opponent, number, *ground, chosen))
    open_battle(game, "challenge", (player, move.opponent), ground, support, effects, move.mission)


def open_battle(
    game: Game,
    kind: BattleKind,
    sides: tuple[int, int],
    ground: tuple[str | None, str | None],
    support: Support,
    effects: tuple[Effect, ...],
    mission: str | None = None,
) -> None:
    """A battle to be fought between two players. `ground` is its stake and its target."""
    (player, opponent), (source, target), turn = sides, ground, game.progress.turn
    is_city_fight = any(effect.kind == "city_fight" for effect in effects)
    # Its brief is written for guns and vehicles. Other settings have the site's text alone.
    in_city = [CITY_FIGHT] if is_city_fight and game.options.is_science_fiction else []
    by_air, at_once = kind == "challenge" and source is None, not game.options.has_conquest
    # Where a challenge can be called off, making it again must not draw again.
    roll = sorted(sides) if at_once else [player]
    battle = Battle(
        id=game.next_battle_number(),
        turn=turn,
        attacker=player,
        defender=opponent,
        source=source,
        target=target,
        support=support,
        effects=effects,
        mission=game.pool.mission(mission, by_air, game.dice, turn, *roll),
        artefacts=(_brought(game, player), _brought(game, opponent)),
        special_rules=tuple(dict.fromkeys([*game.pool.special_rules, *in_city])),
        kind=kind,
        at_once=at_once,
        land_rules=land_rules(game, sides, target),
    )
    game.add_battle(battle)
    limits.place(game, battle)
    base = game.options.army_points
    attrition.open_preparations(
        game, battle.id, (base + support.attacker.total, base + support.defender.total)
    )
    if game.seats[opponent].alert and not game.keeps_alert(opponent):
        game.set_seat(opponent, alert=False)
        game.record(events.AlertLost(opponent))
    for sector in [sector for sector, holder in game.reserved.items() if holder == opponent]:
        del game.reserved[sector]
        game.record(events.AnnexationEnded(opponent, sector, granted=False))


def _brought(game: Game, player: int) -> tuple[int, ...]:
    return tuple(artefact.id for artefact in seasons.carried_by(game, player))


def best_annexation(game: Game, player: int) -> Annex | None:
    free = game.annexable(player)
    return Annex(game.best_of(free, player)) if free else None
