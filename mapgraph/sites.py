from collections.abc import Iterable, Mapping
from enum import StrEnum


class Site(StrEnum):
    MANUFACTORUM = "manufactorum"
    BASTION = "bastion"
    SPACEPORT = "spaceport"
    POWER_SOURCE = "power_source"
    HIVE = "hive"


def counts_as(site: Site | None, kind: Site) -> bool:
    """A hive counts as every other site."""
    return site in (kind, Site.HIVE)


def holding(kind: Site, sectors: Iterable[str], sites: Mapping[str, Site]) -> list[str]:
    return [sector for sector in sectors if counts_as(sites.get(sector), kind)]
