"""What the sites on the map give each side at the table."""

from campaigns.rules.game import Game
from campaigns.rules.moves import Challenge
from campaigns.rules.state import Effect, EffectKind, Side
from mapgraph.sites import Site, counts_as

SITE_OF: dict[EffectKind, Site] = {
    "manufactorum": Site.MANUFACTORUM,
    "free_bastion": Site.BASTION,
    "reserve_reroll": Site.SPACEPORT,
    "free_spaceport": Site.SPACEPORT,
    "initiative": Site.POWER_SOURCE,
    "city_fight": Site.HIVE,
}


def battle_effects(game: Game, attacker: int, move: Challenge) -> tuple[Effect, ...]:
    return (
        *_side(game, "attacker", attacker, move.opponent, move.source),
        *_side(game, "defender", move.opponent, attacker, move.target),
    )


def realm_effects(game: Game, attacker: int, defender: int) -> tuple[Effect, ...]:
    """For a battle in which neither side fights from a sector of its own."""
    return (
        *_side(game, "attacker", attacker, defender, None),
        *_side(game, "defender", defender, attacker, None),
    )


def _side(game: Game, side: Side, player: int, enemy: int, engaged: str | None) -> list[Effect]:
    site = game.sites.get(engaged) if engaged else None
    power = game.count_sites(player, Site.POWER_SOURCE)
    applies: dict[EffectKind, bool] = {
        "manufactorum": game.count_sites(player, Site.MANUFACTORUM) > 0,
        "free_bastion": counts_as(site, Site.BASTION),
        "reserve_reroll": game.count_sites(player, Site.SPACEPORT) > 0,
        "free_spaceport": side == "defender" and counts_as(site, Site.SPACEPORT),
        "initiative": power > game.count_sites(enemy, Site.POWER_SOURCE),
        "city_fight": side == "defender" and site == Site.HIVE,
    }
    return [Effect(kind, side) for kind, does in applies.items() if does]
