"""The help that a player could give their team-mates."""

from dataclasses import dataclass

from campaigns.models import Player
from campaigns.rules import actions, offers
from campaigns.rules.game import Game
from campaigns.rules.moves import Aid, Phase
from campaigns.rules.state import Battle
from campaigns.selectors.battles import BattleSide, armies
from campaigns.selectors.situation import Situation
from mapgraph.support import Support


@dataclass(frozen=True)
class Help:
    """A team-mate's battle as it would be with this player's aid."""

    ally: Player
    battle: Battle
    support: Support
    armies: list[BattleSide]
    front: str
    gain: int


def team_mates(game: Game, player: int) -> list[int]:
    team = game.seats[player].team
    if game.options.land == "teams" or not game.options.has_conquest:
        return []
    return [
        number
        for number, seat in game.seats.items()
        if team and seat.team == team and number != player and not seat.dormant
    ]


def helps(situation: Situation, player: int) -> list[Help]:
    """Only in conquest: an order left later is for a turn whose battles are not yet known."""
    game = situation.game
    if game.progress.phase != Phase.CONQUEST or not game.seats[player].team:
        return []
    return [_help(situation, player, ally) for ally in offers.allies_to_aid(game, player)]


def _help(situation: Situation, player: int, ally: int) -> Help:
    battle = actions.battle_to_aid(situation.game, player, ally)
    support = actions.aided_support(situation.game, player, ally)
    assert battle.support
    side = "attacker" if ally == battle.attacker else "defender"
    before, after = getattr(battle.support, side), getattr(support, side)
    return Help(
        ally=situation.players[ally],
        battle=battle,
        support=support,
        armies=armies(situation, battle.sides, support, battle),
        front=situation.names.sectors(after.front),
        gain=after.total - before.total,
    )


def aid_at(
    situation: Situation, player: int, sector: str, planning: bool
) -> tuple[Aid | None, Help | None]:
    """What pointing at a team-mate's land, or at their battle, offers."""
    owner = situation.game.owners.get(sector)
    for found in helps(situation, player):
        if owner == found.ally.number or sector in (found.battle.source, found.battle.target):
            return Aid(found.ally.number), found
    if planning and owner and owner in team_mates(situation.game, player):
        return Aid(owner), None
    return None, None
