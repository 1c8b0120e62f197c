from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from mapgraph.board import Board
from mapgraph.fronts import FrontRule, front_line
from mapgraph.site_kinds import SiteKey
from mapgraph.sites import Kinds, kind_of, standard_kinds


class Rates(Protocol):
    @property
    def front_line(self) -> FrontRule: ...
    @property
    def support_per_sector(self) -> int: ...
    @property
    def bastion_support(self) -> int: ...
    @property
    def support_cap(self) -> int | None: ...
    @property
    def underdog_points(self) -> int: ...


class SupportItem(Struct, frozen=True):
    """One line of the sum. A `cap` line is negative, so that the lines add up to the total.

    `bastion` is any site's own support, and `spaceport` what any site's neighbours send.
    """

    kind: Literal["front", "bastion", "spaceport", "artefact", "cap", "underdog"]
    points: int
    sectors: tuple[str, ...] = ()
    # An artefact's, or a site's.
    name: str = ""
    site: SiteKey | None = None


class SideSupport(Struct, frozen=True):
    total: int
    front: tuple[str, ...]
    items: tuple[SupportItem, ...]


class Support(Struct, frozen=True):
    attacker: SideSupport
    defender: SideSupport


class Extras(NamedTuple):
    """What a side has besides its realm: team-mates' sectors, and artefacts."""

    allied: frozenset[str] = frozenset()
    items: tuple[SupportItem, ...] = ()


def battle_support(
    board: Board,
    sites: Mapping[str, SiteKey],
    rates: Rates,
    *,
    attacker: Collection[str],
    defender: Collection[str],
    source: str | None,
    target: str,
    extras: tuple[Extras, Extras] = (Extras(), Extras()),
    kinds: Kinds | None = None,
) -> Support:
    """Both sides' support. With no `source` the battle is an air assault."""
    known = kinds or standard_kinds(bastion_support=rates.bastion_support)

    def side(
        own: Collection[str], enemy: Collection[str], engaged: str | None, more: Extras
    ) -> SideSupport:
        front: list[str] = []
        items: list[SupportItem] = []
        if engaged is not None:
            if source is not None:
                front = front_line(board, more.allied.union(own), enemy, engaged, rates.front_line)
            items = [*_from_sectors(board, sites, known, rates, own, engaged, front), *more.items]
        excess = 0 if rates.support_cap is None else _sum(items) - rates.support_cap
        items.append(SupportItem("cap", -max(excess, 0)))
        items.append(SupportItem("underdog", max(len(enemy) - len(own), 0) * rates.underdog_points))
        return SideSupport(_sum(items), tuple(front), tuple(item for item in items if item.points))

    return Support(
        side(attacker, defender, source, extras[0]), side(defender, attacker, target, extras[1])
    )


def _from_sectors(
    board: Board,
    sites: Mapping[str, SiteKey],
    kinds: Kinds,
    rates: Rates,
    own: Collection[str],
    engaged: str,
    front: list[str],
) -> list[SupportItem]:
    flanks = tuple(sector for sector in front if sector != engaged)
    items = [SupportItem("front", len(flanks) * rates.support_per_sector, flanks)]
    if site := sites.get(engaged):
        kind = kind_of(site, kinds)
        items.append(SupportItem("bastion", kind.support, (engaged,), kind.name, site))
    counted = {engaged, *front}
    for site, kind in kinds.items():
        if kind.supplies:
            near = board.around(sector for sector in own if sites.get(sector) == site)
            sent = tuple(board.ordered(near.intersection(own) - counted))
            counted.update(sent)
            points = len(sent) * rates.support_per_sector
            items.append(SupportItem("spaceport", points, sent, kind.name, site))
    return items


def _sum(items: list[SupportItem]) -> int:
    return sum(item.points for item in items)
