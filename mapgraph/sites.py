"""The sites on a map, by key, and the kinds that those keys stand for."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from mapgraph.site_kinds import SiteKey, SiteKind, StandardKind
from mapgraph.standard_sites import STANDARD
from rulekit.decoding import folded
from rulekit.setting import DEFAULT_SETTING, Setting

Site = StrEnum("Site", {key.upper(): key for key in STANDARD}, module=__name__)  # type: ignore[misc]
Kinds = Mapping[SiteKey, SiteKind]

USUAL_BASTION_SUPPORT = 150
_MEMBERS: dict[str, str] = {site: site for site in Site}


def site_key(key: str) -> SiteKey:
    """A standard kind's key is a `Site`."""
    return _MEMBERS.get(key, key)


@lru_cache(maxsize=64)
def standard_kinds(
    setting: Setting = DEFAULT_SETTING, bastion_support: int = USUAL_BASTION_SUPPORT
) -> Mapping[SiteKey, StandardKind]:
    def in_play(kind: StandardKind) -> StandardKind:
        seen = kind.elsewhere.get(setting, kind)
        return replace(
            kind,
            name=seen.name,
            icon=seen.icon,
            text=seen.text,
            text_here=seen.text_here,
            support=bastion_support if kind.is_fortified else kind.support,
        )

    return {site_key(key): in_play(kind) for key, kind in STANDARD.items()}


def by_name(kinds: Kinds) -> Kinds:
    """PostgreSQL does not keep the order of keys, so none is relied on."""
    return dict(sorted(kinds.items(), key=lambda pair: (pair[1].name.casefold(), pair[0])))


def free_key(name: str, taken: Collection[str]) -> SiteKey:
    """A key for a new kind, as near to its name as can be."""
    stem = folded(name).replace(" ", "_")[:40] or "site"
    keys = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
    return next(key for key in keys if key not in taken and key not in STANDARD)


def kind_of(site: SiteKey, kinds: Kinds) -> SiteKind:
    """The past may name a kind that has since been removed. It does nothing."""
    return kinds.get(site) or SiteKind(site)


def counts_as(site: SiteKey | None, kind: SiteKey) -> bool:
    return site == kind or (site in STANDARD and kind in STANDARD[site].counts_as)


def holding(kind: SiteKey, sectors: Iterable[str], sites: Mapping[str, SiteKey]) -> list[str]:
    return [sector for sector in sectors if counts_as(sites.get(sector), kind)]
