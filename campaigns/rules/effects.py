"""What the sites on the map give each side at the table."""

from collections.abc import Iterable

from campaigns.rules.game import Game
from campaigns.rules.moves import Challenge
from campaigns.rules.state import Effect, EffectKind, LandRule, Side
from mapgraph.site_kinds import SiteKey
from mapgraph.sites import by_name, counts_as, site_key
from mapgraph.standard_sites import STANDARD

SITE_OF: dict[EffectKind, SiteKey] = {
    effect: site_key(key)
    for key, kind in STANDARD.items()
    for effect in (kind.effect, kind.effect_here)
    if effect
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
    effects = []
    for key, kind in STANDARD.items():
        is_engaged = counts_as(site, key)
        to_beat = game.count_sites(enemy, key) if kind.text_for == "most" else 0
        has_it = (
            is_engaged if kind.text_for == "engaged" else game.count_sites(player, key) > to_beat
        )
        if kind.effect and has_it:
            effects.append(Effect(kind.effect, side))
        if kind.effect_here and is_engaged and side == "defender":
            effects.append(Effect(kind.effect_here, side))
    return effects


def land_rules(
    game: Game, players: Iterable[int], target: str | None = None
) -> tuple[LandRule, ...]:
    """What the club's own sites and the notes on sectors give each of these players."""
    own, notes = by_name(game.options.site_kinds), game.board.notes
    if not own and not notes:
        return ()
    attacked = game.sites.get(target or "", "")
    rules: list[LandRule] = []
    for player in players:
        held = game.sites_of(player)
        rules += (LandRule(player, site) for site in own if site in held and own[site].text)
        if attacked in own and own[attacked].text_here:
            rules.append(LandRule(player, attacked, target))
        rules += (LandRule(player, sector=s) for s in notes if s in game.realm(player))
    return tuple(rules)
