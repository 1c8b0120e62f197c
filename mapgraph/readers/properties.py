"""What the properties of a GeoJSON file's features say of their sectors."""

from collections.abc import Mapping, Sequence

from mapgraph.readers.numbers import sector_value
from mapgraph.readers.outlines import Outline
from mapgraph.readers.reading import listed, warn
from mapgraph.readers.sites import SiteWords
from mapgraph.readers.vocabulary import NOT_TERRAINS, NOTHING, TERRAINS, meaning
from mapgraph.remarks import MapError, Remark
from mapgraph.site_kinds import LONGEST_RULE
from rulekit.decoding import folded, tidy
from rulekit.text import gettext_noop

DETAILS = ("site", "value", "terrain", "note")


def known_property(wanted: str | None, properties: list[str]) -> str | None:
    if not wanted:
        return None
    for key in sorted(properties, key=lambda key: key != wanted):
        if key.casefold() == tidy(wanted).casefold():
            return key
    raise MapError(
        gettext_noop("No feature has the property “%(name)s”. The file has: %(names)s."),
        name=wanted,
        names=listed(properties, 30) or "–",
    )


def add_details(
    outlines: list[Outline],
    said: Sequence[Mapping[str, str]],
    properties: list[str],
    sites: SiteWords,
    warnings: list[Remark],
) -> list[str]:
    """Gives each outline its site, value, terrain and note. Returns the properties they took."""
    taken = []
    for detail in DETAILS:
        keys = [key for key in properties if meaning(key) == detail]
        if not keys:
            continue
        key = max(keys, key=lambda key: (folded(key) == detail, sum(key in e for e in said)))
        taken.append(key)
        texts = [each.get(key, "") for each in said]
        found = {t: _detail(detail, t, sites) for t in texts if folded(t) not in NOTHING}
        unknown = [text for text, value in found.items() if value is None]
        if unknown and detail in ("value", "note"):
            # Map data often has a "value" that is something else, such as a population.
            template = gettext_noop(
                "The property “%(name)s” was not used, since a sector cannot take “%(value)s”."
            )
            warnings.append(Remark(template, {"name": key, "value": unknown[0][:80]}))
            continue
        not_sites = gettext_noop("These are not sites, and were left out: %(names)s.")
        warn(warnings, not_sites if detail == "site" else NOT_TERRAINS, unknown)
        for outline, text in zip(outlines, texts, strict=True):
            if found.get(text) is not None:
                setattr(outline, detail, found[text])
    return taken


def _detail(detail: str, text: str, sites: SiteWords) -> object:
    if detail == "site":
        return sites.find(text)
    if detail == "value":
        return sector_value(text)
    if detail == "terrain":
        return TERRAINS.get(folded(text))
    return text if len(text) <= LONGEST_RULE else None
