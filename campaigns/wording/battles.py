from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.rules.effects import SITE_OF
from campaigns.rules.moves import Verdict
from campaigns.rules.state import Battle, Effect, Manner, Side
from campaigns.wording.names import Names
from mapgraph.sites import Site
from mapgraph.support import SupportItem
from rulekit.text import gettext_noop

EFFECTS = {
    "manufactorum": gettext_lazy(
        "Take one extra Elite, Fast Attack or Heavy Support choice, and place 1D3 ammunition dumps."
    ),
    "free_bastion": gettext_lazy("Take a bastion for free. Its upgrades cost points as usual."),
    "reserve_reroll": gettext_lazy(
        "Once a turn, re-roll a reserve roll for a deep-striking or flying unit."
    ),
    "free_spaceport": gettext_lazy("Take a spaceport for free. Its upgrades cost points as usual."),
    "initiative": gettext_lazy(
        "Seize the initiative on 5+ instead of 6+. This stacks with other bonuses."
    ),
    "city_fight": gettext_lazy(
        "The battle is a city fight. The defender’s 1D3 ammunition dumps are rolled once in all."
    ),
}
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
            own = names.options.site_wording.get(site)
            lines.append((names.site(site), (own and own.text) or str(EFFECTS[effect.kind])))
    return list(dict.fromkeys(lines))


def word_support(item: SupportItem, names: Names) -> str:
    site = Site.BASTION if item.kind == "bastion" else Site.SPACEPORT
    return {
        "front": _("Front line: %(sectors)s"),
        "bastion": _("%(site)s on %(sectors)s"),
        "spaceport": _("%(site)s link from %(sectors)s"),
        "artefact": "%(name)s",
        "cap": _("Over the support cap"),
        "underdog": _("Smaller realm"),
    }[item.kind] % {
        "sectors": names.sectors(item.sectors),
        "site": names.site(site),
        "name": item.name,
    }


def word_stakes(
    sides: tuple[int, int], source: str | None, target: str | None, names: Names
) -> list[str]:
    if target is None:
        return []
    attacker, defender = map(names.player, sides)
    capture = _("If %(player)s wins, they take %(sector)s.")
    if source is not None and names.options.defender_captures:
        defence = capture % {"player": defender, "sector": names.sector(source)}
    else:
        defence = _("If %(player)s wins, nothing changes hands.") % {"player": defender}
    return [capture % {"player": attacker, "sector": names.sector(target)}, defence]


def word_result(result: Verdict, manner: Manner, sides: tuple[int, int], names: Names) -> str:
    if result == "void":
        return _("not played, and void") if manner == "unplayed" else _("void")
    if result == "draw":
        return _("a draw by forfeit") if manner == "forfeit" else _("a draw")
    return _(VICTORIES[manner]) % {"player": names.player(sides[result == "defender"])}


def word_status(battle: Battle, names: Names) -> str:
    if battle.result and battle.manner:
        result = word_result(battle.result, battle.manner, battle.sides, names)
        return result[0].upper() + result[1:]
    if battle.status == "carried":
        return _("Carried over to the next turn")
    if (claim := battle.report) is None:
        return _("To be fought")
    manner: Manner = "forfeit" if claim.forfeit else "played"
    template = (
        _("Disputed: %(player)s reported %(result)s")
        if battle.status == "disputed"
        else _("%(player)s reports %(result)s")
    )
    return template % {
        "player": names.player(claim.by),
        "result": word_result(claim.result, manner, battle.sides, names),
    }


def word_pairing() -> str:
    return _(
        "Neither army had a battle when conquest closed, so the house rules paired them, "
        "with the sectors drawn by lot."
    )
