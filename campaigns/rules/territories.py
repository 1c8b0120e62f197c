"""Turning a typed list into a map, with the sites and counters that its incomes need."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, count

from msgspec.structs import replace

from campaigns.rules.options import MOST_COUNTERS, Counter, Options
from mapgraph.native import Map, Sector, carrying
from mapgraph.readers.territories import Territory, singular
from mapgraph.remarks import MapError
from mapgraph.site_kinds import (
    LONGEST_RULE,
    MOST_INCOME,
    MOST_KINDS,
    MOST_POINTS,
    SiteKey,
    SiteKind,
)
from rulekit.decoding import folded
from rulekit.text import gettext_noop

LONGEST_NAME = 80
# Begins the key of a kind of site that is nothing but a territory's income.
INCOME = "income-"


def is_income(site: SiteKey | None) -> bool:
    return bool(site and site.startswith(INCOME))


class Listing:
    """`site_names` are by key, and `money` is what a bare number counts if nothing else does."""

    def __init__(self, options: Options, site_names: Mapping[SiteKey, str], money: str) -> None:
        self._options, self._money = options, money
        self._counters, self._kinds = dict(options.counters), dict(options.site_kinds)
        self._sites = {
            folded(word): key for key, name in site_names.items() for word in (key, name)
        }

    def mapped(self, territories: Sequence[Territory], before: Sequence[Sector] = ()) -> Map:
        """A territory that was in `before` keeps its id, so what refers to it still does."""
        for territory in territories:
            _check(territory)
        names = _distinct([territory.name for territory in territories])
        sectors = [
            Sector(key, name, self._site(t), 1 if t.value is None else t.value, note=t.boon or None)
            for key, name, t in zip(_ids(names, before), names, territories, strict=True)
        ]
        return carrying(Map(sectors=sectors), self._kinds)

    def options(self) -> Options:
        """With the counters that the list named. Its kinds of site travel with the map."""
        return replace(self._options, counters=self._counters)

    def _site(self, territory: Territory) -> SiteKey | None:
        income = {self._counter(name): n for name, n in territory.income.items() if n}
        if known := self._sites.get(folded(territory.site)):
            if income and not (known in self._kinds and self._kinds[known].income == income):
                raise MapError(
                    gettext_noop(
                        "Line %(line)s gives an income to “%(name)s”, which is already a kind of "
                        "site. Leave out the site or the income."
                    ),
                    line=territory.line,
                    name=territory.site,
                )
            return known
        if territory.site:
            key = self._add_kind(
                _key(territory.site, "site"), SiteKind(territory.site, income=income)
            )
            return self._sites.setdefault(folded(territory.site), key)
        if not income:
            return None
        same = (
            key for key, kind in self._kinds.items() if is_income(key) and kind.income == income
        )
        name = ", ".join(f"{n} {self._counters[key].name}" for key, n in income.items())
        kind = SiteKind(name[:LONGEST_NAME], "coins", income=income)
        return next(same, None) or self._add_kind(f"{INCOME}{sum(income.values())}", kind)

    def _add_kind(self, wanted: str, kind: SiteKind) -> SiteKey:
        key = _unused(wanted, {*self._kinds, *self._sites.values()})
        self._kinds[key] = kind
        if len(self._kinds) > MOST_KINDS:
            raise MapError(
                gettext_noop("A list can have %(limit)s different sites and incomes."),
                limit=MOST_KINDS,
            )
        return key

    def _counter(self, typed: str) -> str:
        name = typed or next((counter.name for counter in self._counters.values()), self._money)
        for key, counter in self._counters.items():
            if singular(counter.name) == singular(name):
                return key
        if len(self._counters) == MOST_COUNTERS:
            raise MapError(
                gettext_noop("“%(name)s” would be one counter more than the limit of %(limit)s."),
                name=name,
                limit=MOST_COUNTERS,
            )
        key = _unused(_key(name, "counter"), self._counters)
        self._counters[key] = Counter(name[0].upper() + name[1:LONGEST_NAME], in_standings=True)
        return key


def _check(territory: Territory) -> None:
    if max(len(territory.name), len(territory.site)) > LONGEST_NAME:
        raise MapError(
            gettext_noop(
                "Line %(line)s has a name of over %(limit)s letters. "
                "Put a colon between a name and its boon."
            ),
            line=territory.line,
            limit=LONGEST_NAME,
        )
    if len(territory.boon) > LONGEST_RULE:
        raise MapError(
            gettext_noop("Line %(line)s has a boon of over %(limit)s letters."),
            line=territory.line,
            limit=LONGEST_RULE,
        )
    incomes = ((amount, MOST_INCOME) for amount in territory.income.values())
    for number, limit in ((territory.value or 0, MOST_POINTS), *incomes):
        if number > limit:
            raise MapError(
                gettext_noop("Line %(line)s: %(number)s is over the limit of %(limit)s."),
                line=territory.line,
                number=number,
                limit=limit,
            )


def _key(name: str, otherwise: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", folded(name)))[:40] or otherwise


def _numbered(stem: str, joint: str) -> Iterator[str]:
    return chain([stem], (f"{stem[: LONGEST_NAME - 4]}{joint}{n}" for n in count(2)))


def _unused(wanted: str, taken: Collection[str]) -> str:
    return next(key for key in _numbered(wanted, "-") if key not in taken)


def _distinct(names: list[str]) -> list[str]:
    """A deck may hold two of one territory. The second is numbered."""
    given, found = set(names), dict[str, None]()
    for name in names:
        free = (n for n in _numbered(name, " ") if n not in found and (n == name or n not in given))
        found[next(free)] = None
    return list(found)


def _ids(names: list[str], before: Sequence[Sector]) -> list[str]:
    """By name; or by place, for one that is renamed in a list of the same length."""
    known = {sector.name or sector.id: sector.id for sector in before}
    if len(before) == len(names):
        for name, sector in zip(names, before, strict=True):
            if (sector.name or sector.id) not in names:
                known.setdefault(name, sector.id)
    taken = {sector.id for sector in before}
    fresh = (key for key in map(str, count(1)) if key not in taken)
    return [known.get(name) or next(fresh) for name in names]
