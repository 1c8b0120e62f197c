"""A list of territories as cards, in the reader's language. All of it is public."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.rules.territories import is_income
from campaigns.wording.names import Names
from mapgraph.drawing.cards import Card, Hand
from mapgraph.drawing.scene import Scene
from mapgraph.native import Map, Sector
from mapgraph.site_kinds import SiteKey, SiteKind


def hands_of(chart: Map, scene: Scene, names: Names) -> list[Hand]:
    """Each realm that holds any, then the free ones."""
    sites, tags = dict(scene.sites), _tags(scene)
    holders = {sector: realm for realm in scene.realms for sector in realm.sectors}
    held = defaultdict(list)
    for sector in chart.sectors:
        held[holders.get(sector.id)].append(_card(sector, sites.get(sector.id), tags, names))
    return [
        Hand(realm.name if realm else _("Free territories"), realm, tuple(held[realm]))
        for realm in (*scene.realms, None)
        if realm in held
    ]


def _tags(scene: Scene) -> dict[str | None, list[str]]:
    tags: dict[str | None, list[str]] = defaultdict(list)
    for clash in scene.clashes:
        tags[clash.target].append(_("Attacked by %(name)s") % {"name": clash.attacker.name})
        tags[clash.source].append(_("Staked against %(name)s") % {"name": clash.defender.name})
    for realm in scene.realms:
        for sector in realm.reserved:
            tags[sector].append(_("Reserved by %(name)s") % {"name": realm.name})
    for sector in scene.artefacts:
        tags[sector].append(_("Artefact"))
    return tags


def _card(
    sector: Sector, site: SiteKey | None, tags: dict[str | None, list[str]], names: Names
) -> Card:
    kind = names.site_kind(site) if site else None
    boons = [sector.note, *((kind.text, kind.text_here) if kind else ())]
    return Card(
        sector.id,
        sector.name or sector.id,
        sector.value,
        icon=kind.icon if kind else None,
        site=kind.name if kind and not is_income(site) else "",
        boons=tuple(dict.fromkeys(filter(None, boons))),
        gains=tuple(_gains(kind, names)) if kind else (),
        tags=tuple(tags.get(sector.id, ())),
    )


def _gains(kind: SiteKind, names: Names) -> Iterator[str]:
    for key, counter in names.options.counters_in_order:
        if amount := kind.income.get(key):
            yield _("%(counter)s: +%(amount)s a turn") % {"counter": counter.name, "amount": amount}
    if kind.support:
        yield _("Support: +%(points)s") % {"points": kind.support}
    if kind.points:
        words = ngettext("+%(count)s conquest point", "+%(count)s conquest points", kind.points)
        yield words % {"count": kind.points}
