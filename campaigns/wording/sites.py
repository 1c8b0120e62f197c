"""What a kind of site does, in sentences, whether it is a standard one or a club's own."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.rules.effects import SITE_OF
from campaigns.rules.own_sites import Uses
from campaigns.rules.state import Effect, LandRule, Side
from campaigns.wording.battles import word_effects
from campaigns.wording.names import Names, listed
from mapgraph.icons import Icon
from mapgraph.site_kinds import SiteKey, SiteKind, StandardKind

MOST_NAMED = 20


class Described(NamedTuple):
    key: SiteKey
    kind: SiteKind
    on_the_map: list[str]
    # When each text applies, and the text.
    at_the_table: list[tuple[str, str]]


class TableLine(NamedTuple):
    """A rule that a side has at the table. A sector's note has no icon."""

    name: str
    text: str
    icon: Icon | None


def effect_lines(effects: Iterable[Effect], side: Side, names: Names) -> list[TableLine]:
    icons = {kind.name: kind.icon for kind in map(names.site_kind, SITE_OF.values())}
    return [TableLine(name, text, icons[name]) for name, text in word_effects(effects, side, names)]


def land_lines(
    rules: Iterable[LandRule], player: int, notes: Mapping[str, str], names: Names
) -> list[TableLine]:
    """In today's words, so a text that has since been removed is left out."""
    lines = []
    for rule in (rule for rule in rules if rule.player == player):
        if rule.site:
            kind = names.site_kind(rule.site)
            lines.append(
                TableLine(kind.name, kind.text_here if rule.sector else kind.text, kind.icon)
            )
        elif rule.sector:
            lines.append(TableLine(names.sector(rule.sector), notes.get(rule.sector, ""), None))
    return [line for line in dict.fromkeys(lines) if line.text]


def describe_sites(names: Names) -> list[Described]:
    return [describe(site, kind, names) for site, kind in names.site_kinds().items()]


def describe(site: SiteKey, kind: SiteKind, names: Names) -> Described:
    return Described(site, kind, _on_the_map(kind, names), _at_the_table(kind))


def _on_the_map(kind: SiteKind, names: Names) -> list[str]:
    lines = []
    if isinstance(kind, StandardKind) and kind.counts_as:
        others = listed(map(names.site, kind.counts_as))
        lines.append(_("It also counts as each of these: %(sites)s.") % {"sites": others})
    if kind.support:
        template = _("The side whose engaged sector has it gets +%(points)s support.")
        lines.append(template % {"points": kind.support})
    if kind.supplies and not names.options.is_mapless:
        lines.append(_("Its neighbours give support anywhere."))
    if kind.keeps_alert and names.options.has_conquest:
        lines.append(
            _("Its owner keeps an alert when challenged, and may go on alert while engaged.")
        )
    if kind.points:
        template = ngettext(
            "It is worth %(count)s more conquest point.",
            "It is worth %(count)s more conquest points.",
            kind.points,
        )
        lines.append(template % {"count": kind.points})
    for key, amount in sorted(kind.income.items()):
        counter = names.options.counters.get(key)
        template = _("At each turn’s end its holder gains: %(counter)s +%(amount)s.")
        lines.append(template % {"counter": counter.name if counter else key, "amount": amount})
    return lines


def _at_the_table(kind: SiteKind) -> list[tuple[str, str]]:
    held, here = _("In each of its holder’s battles:"), _("For both sides, when it is attacked:")
    if isinstance(kind, StandardKind):
        held = {
            "holder": held,
            "engaged": _("For the side whose engaged sector has it:"),
            "most": _("For the side with more of them:"),
        }[kind.text_for]
        here = _("For its defender, when it is attacked:")
        if kind.text == kind.text_here:
            return [(held, kind.text)]
    return [(when, text) for when, text in ((held, kind.text), (here, kind.text_here)) if text]


def word_uses(uses: Uses, names: Names) -> str:
    sectors = [names.sector(sector) for sector in uses.sectors]
    if len(sectors) > MOST_NAMED:
        sectors[MOST_NAMED:] = ["…"]
    sentences = (
        (_("Sectors that have it: %(list)s."), sectors),
        (_("Seasons that place it: %(list)s."), uses.seasons),
        (_("Undecided battles that have its text: %(list)s."), uses.battles),
    )
    return " ".join(
        text % {"list": ", ".join(map(str, found))} for text, found in sentences if found
    )
