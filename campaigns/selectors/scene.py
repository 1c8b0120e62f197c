"""A campaign as it is drawn. All of it is public."""

from functools import lru_cache

from campaigns.rules.moves import Phase
from campaigns.rules.state import Battle
from campaigns.selectors.situation import Situation
from mapgraph.board import Board
from mapgraph.drawing.scene import Clash, Realm, Scene
from mapgraph.fronts import isolated_groups
from mapgraph.support import Support


@lru_cache(maxsize=2048)
def _isolated(board: Board, sectors: frozenset[str]) -> frozenset[str]:
    return frozenset(sector for group in isolated_groups(board, sectors) for sector in group)


def realm_of(situation: Situation, number: int) -> Realm:
    game, rulers = situation.game, situation.game.rulers(number)
    player = situation.players[rulers[0]]
    sectors = frozenset(game.realm(number))
    return Realm(
        name=(game.options.land == "teams" and player.team) or player.name,
        colour=player.colour,
        emblem=player.emblem,
        sectors=sectors,
        isolated=_isolated(game.board, sectors),
        reserved=frozenset(sector for sector, holder in game.reserved.items() if holder in rulers),
    )


def clash_of(
    situation: Situation, sides: tuple[int, int], source: str | None, target: str, support: Support
) -> Clash:
    return _clash([realm_of(situation, number) for number in sides], source, target, support)


def _clash(sides: list[Realm], source: str | None, target: str, support: Support) -> Clash:
    fronts = frozenset(support.attacker.front), frozenset(support.defender.front)
    return Clash(sides[0], sides[1], source, target, *fronts)


def origin(battle: Battle) -> str | None:
    """Where its arrow starts. A contest stakes nothing, but is no air assault."""
    if battle.kind == "contest" and battle.support and battle.support.attacker.front:
        return battle.support.attacker.front[0]
    return battle.source


def scene_of(situation: Situation) -> Scene:
    game = situation.game
    at_war = game.progress.phase in (Phase.CONQUEST, Phase.COMBAT)
    realms = {number: realm_of(situation, number) for number in situation.players}
    return Scene(
        realms=tuple(dict.fromkeys(realms.values())),
        sites=tuple(sorted(game.sites.items())),
        look=situation.names.look,
        artefacts=tuple(sorted({r.sector for r in game.progress.artefacts if r.sector})),
        clashes=tuple(
            _clash([realms[n] for n in battle.sides], origin(battle), battle.target, battle.support)
            for battle in (game.turn_battles() if at_war else ())
            if battle.target and battle.support and battle.engages
        ),
    )
