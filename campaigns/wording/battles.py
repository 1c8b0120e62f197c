from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaigns.rules.effects import SITE_OF
from campaigns.rules.moves import Verdict
from campaigns.rules.state import Battle, Effect, Manner, ReportedResult, Side, winning_side
from campaigns.wording.names import Names, Sides
from mapgraph.standard_sites import STANDARD
from mapgraph.support import SupportItem
from rulekit.text import gettext_noop

VICTORIES = {
    "played": gettext_noop("victory for %(player)s"),
    "forfeit": gettext_noop("victory for %(player)s by forfeit"),
    "unplayed": gettext_noop("not played, and awarded to %(player)s"),
}


def word_effects(effects: Iterable[Effect], side: Side, names: Names) -> list[tuple[str, str]]:
    """A club's own text for a site stands once, in place of all that site's effects."""
    lines = []
    for effect in effects:
        if effect.side == side:
            site = SITE_OF[effect.kind]
            kind = names.site_kind(site)
            is_here = effect.kind == STANDARD[site].effect_here
            lines.append((kind.name, kind.text_here if is_here else kind.text))
    return list(dict.fromkeys(lines))


def word_support(item: SupportItem, names: Names) -> str:
    # An item stored by 0.1.0 has no `site`, and its `kind` is the standard site's key.
    site = item.site or item.kind
    return {
        "front": _("Front line: %(sectors)s"),
        "bastion": _("%(site)s on %(sectors)s"),
        "spaceport": _("%(site)s link from %(sectors)s"),
        "artefact": "%(name)s",
        "cap": _("Over the support cap"),
        "underdog": _("Smaller realm"),
    }[item.kind] % {
        "sectors": names.sectors(item.sectors),
        "site": names.site(site) if site in names.options.all_site_kinds else item.name,
        "name": item.name,
    }


def word_stakes(
    sides: tuple[int, int], source: str | None, target: str | None, names: Names
) -> list[str]:
    if target is None:
        return []
    attacker, defender = map(names.player, sides)
    capture = _("A win for %(player)s takes %(sector)s.")
    if source is not None and names.options.defender_captures:
        defence = capture % {"player": defender, "sector": names.sector(source)}
    else:
        defence = _("A win for %(player)s takes no sector.") % {"player": defender}
    return [capture % {"player": attacker, "sector": names.sector(target)}, defence]


def word_battle_stakes(battle: Battle, names: Names) -> list[str]:
    if battle.kind == "contest" and battle.target:
        return [_("The winner takes %(sector)s.") % {"sector": names.sector(battle.target)}]
    if battle.kind == "friendly" or (battle.no_land and battle.target):
        return [_("No sector is at stake.")]
    return word_stakes(battle.sides, battle.source, battle.target, names)


def word_distant_attack(target: str, names: Names) -> str:
    return str(names.distant_attack.title) % {"name": names.sector(target)}


def word_title(battle: Battle, names: Names) -> str:
    if names.options.series:
        return _("Battle %(turn)s") % {"turn": battle.turn}
    if battle.target is None:
        return _("A recorded game") if battle.lineup else _("A battle with no stake")
    if battle.is_air_assault:
        return word_distant_attack(battle.target, names)
    return _("The battle for %(sector)s") % {"sector": names.sector(battle.target)}


def word_result(
    result: Verdict,
    manner: Manner,
    sides: Sides,
    names: Names,
    winner: int | None = None,
    major: bool = False,
) -> str:
    if result == "void":
        return _("not played, and void") if manner == "unplayed" else _("void")
    if (side := winning_side(result, winner)) is None:
        return _("a draw by forfeit") if manner == "forfeit" else _("a draw")
    template = _("a major victory for %(player)s") if major else _(VICTORIES[manner])
    return template % {"player": names.party(sides[min(side, len(sides) - 1)])}


def with_points(result: str, points: Iterable[int] | None) -> str:
    return f"{result} ({'–'.join(map(str, points))})" if points else result


def word_report(word: ReportedResult, sides: Sides, names: Names) -> str:
    manner: Manner = "forfeit" if word.forfeit else "played"
    result = word_result(word.result, manner, sides, names, word.winner, word.major)
    return with_points(result, word.victory_points)


def word_status(battle: Battle, names: Names) -> str:
    if battle.was_called_off:
        return _("Called off")
    if battle.result and battle.manner:
        said = (battle.result, battle.manner, battle.parties, names, battle.won_by, battle.major)
        result = with_points(word_result(*said), battle.victory_points)
        return result[0].upper() + result[1:]
    if battle.status == "carried":
        return _("Carried over to the next turn")
    if (word := battle.report) is None:
        return _("To be fought")
    template = (
        _("Disputed report by %(player)s: %(result)s")
        if battle.status == "disputed"
        else _("Reported by %(player)s: %(result)s")
    )
    return template % {
        "player": names.player(word.by),
        "result": word_report(word, battle.parties, names),
    }


def word_pairing(names: Names) -> str:
    if names.options.pair_everyone:
        return _(
            "Neither army had a battle when conquest closed, so the house rules paired them, "
            "with the sectors drawn by lot."
        )
    return _("These two armies were paired, and any sectors at stake were drawn by lot.")
