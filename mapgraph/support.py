from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from mapgraph.board import Board
from mapgraph.fronts import FrontRule, front_line
from mapgraph.sites import Site, counts_as, holding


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
    """One line of the sum. A `cap` line is negative, so that the lines add up to the total."""

    kind: Literal["front", "bastion", "spaceport", "artefact", "cap", "underdog"]
    points: int
    sectors: tuple[str, ...] = ()
    # An artefact's.
    name: str = ""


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
    sites: Mapping[str, Site],
    rates: Rates,
    *,
    attacker: Collection[str],
    defender: Collection[str],
    source: str | None,
    target: str,
    extras: tuple[Extras, Extras] = (Extras(), Extras()),
) -> Support:
    """Both sides' support. With no `source` the battle is an air assault."""

    def side(
        own: Collection[str], enemy: Collection[str], engaged: str | None, more: Extras
    ) -> SideSupport:
        front: list[str] = []
        items: list[SupportItem] = []
        if engaged is not None:
            if source is not None:
                front = front_line(board, more.allied.union(own), enemy, engaged, rates.front_line)
            items = [*_from_sectors(board, sites, rates, own, engaged, front), *more.items]
        excess = 0 if rates.support_cap is None else _sum(items) - rates.support_cap
        items.append(SupportItem("cap", -max(excess, 0)))
        items.append(SupportItem("underdog", max(len(enemy) - len(own), 0) * rates.underdog_points))
        return SideSupport(_sum(items), tuple(front), tuple(item for item in items if item.points))

    return Support(
        side(attacker, defender, source, extras[0]), side(defender, attacker, target, extras[1])
    )


def _from_sectors(
    board: Board,
    sites: Mapping[str, Site],
    rates: Rates,
    own: Collection[str],
    engaged: str,
    front: list[str],
) -> list[SupportItem]:
    flanks = tuple(sector for sector in front if sector != engaged)
    near_ports = board.around(holding(Site.SPACEPORT, own, sites)).intersection(own)
    flown_in = tuple(board.ordered(near_ports.difference(front, [engaged])))
    fortified = counts_as(sites.get(engaged), Site.BASTION)
    return [
        SupportItem("front", len(flanks) * rates.support_per_sector, flanks),
        SupportItem("bastion", rates.bastion_support if fortified else 0, (engaged,)),
        SupportItem("spaceport", len(flown_in) * rates.support_per_sector, flown_in),
    ]


def _sum(items: list[SupportItem]) -> int:
    return sum(item.points for item in items)
