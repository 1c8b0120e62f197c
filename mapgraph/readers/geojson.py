import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from shapely.geometry import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from mapgraph.geometry import repaired
from mapgraph.native import MAX_SECTORS, check_size
from mapgraph.readers.limits import check_shapes
from mapgraph.readers.outlines import NO_AREA, REPAIRED, Outline, chart_from
from mapgraph.readers.projection import flattened
from mapgraph.readers.reading import ChoiceNeeded, Choices, Reading, listed, warn
from mapgraph.readers.sites import SiteWords
from mapgraph.readers.vocabulary import NOTHING
from mapgraph.remarks import MapError, Remark
from mapgraph.sites import Kinds
from rulekit.decoding import folded, tidy
from rulekit.text import gettext_noop

NAMES = ("name", "nom", "nombre", "nome", "naam", "name en", "title", "label", "libelle", "admin")
IDS = ("id", "code", "postal", "iso a3", "adm0 a3", "iso 3166 2", "geoid", "fid", "objectid")
MAX_PROPERTIES = 500


@dataclass
class Feature:
    number: int
    id: str
    properties: dict[str, str]
    area: BaseGeometry


def is_geojson(document: Any) -> bool:
    if isinstance(document, list):
        return bool(document) and isinstance(document[0], dict) and "geometry" in document[0]
    return "sectors" not in document and ("type" in document or "features" in document)


def read_geojson(document: Any, choices: Choices, kinds: Kinds | None = None) -> Reading:
    warnings: list[Remark] = []
    features = _features(document, warnings)
    properties = list(dict.fromkeys(key for each in features for key in each.properties))
    group_by = _known(choices.group_by, properties)
    name_by = _known(choices.name_property, properties)
    properties = properties[:MAX_PROPERTIES]
    if not group_by and len(features) > MAX_SECTORS:
        if not properties:
            check_size(len(features))
        template = gettext_noop(
            "This file has %(count)s shapes; the limit is %(limit)s sectors. "
            "Group them by one of: %(names)s."
        )
        figures = {"count": len(features), "limit": MAX_SECTORS, "names": listed(properties, 30)}
        raise ChoiceNeeded(Remark(template, figures), properties)
    if group_by:
        features = _grouped(features, group_by, warnings)
    name_by = name_by or _guess_names(features, properties)
    sites = dict.fromkeys(each.properties.get("site", "") for each in features)
    words = SiteWords(kinds or {})
    unknown = [site for site in sites if not words.find(site) and folded(site) not in NOTHING]
    warn(warnings, gettext_noop("These are not sites, and were left out: %(names)s."), unknown)
    outlines = [
        Outline(
            key,
            each.properties.get(name_by or "", ""),
            each.area,
            words.find(each.properties.get("site", "")),
        )
        for key, each in zip(_ids(features, properties), features, strict=True)
    ]
    name = _text(document.get("name")) if isinstance(document, dict) else ""
    chart, tolerance = chart_from(outlines, name, choices.tolerance, warnings, kinds=kinds)
    used = Choices(group_by, name_by, None, tolerance)
    return Reading(chart, "geojson", warnings, properties, choices=used)


def _entries(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    kind = document.get("type")
    if kind == "Topology":
        raise MapError(gettext_noop("This is TopoJSON. Export it as GeoJSON instead."))
    if kind == "FeatureCollection" or "features" in document:
        entries = document.get("features")
    else:
        entries = document.get("geometries", [document])
    if not isinstance(entries, list):
        raise MapError(gettext_noop("This GeoJSON file has no list of features."))
    return entries


def _features(document: Any, warnings: list[Remark]) -> list[Feature]:
    entries = _entries(document)
    check_shapes(len(entries))
    features = [_feature(number, entry) for number, entry in enumerate(entries, start=1)]
    drawn = [each for each in features if not each.area.is_empty]
    areas = [each.area for each in drawn]
    check_shapes(len(areas), sum(map(shapely.count_coordinates, areas)))
    crs = str(document.get("crs") or "") if isinstance(document, dict) else ""
    planar = bool(re.search(r"\b(3857|900913)\b", crs))
    invalid = []
    for each, area in zip(drawn, flattened(areas, planar=planar) if areas else [], strict=True):
        was_valid, each.area = each.area.is_valid, repaired(area)
        if not (was_valid or area.is_valid or each.area.is_empty):
            invalid.append(_label(each))
    warn(warnings, REPAIRED, invalid)
    warn(warnings, NO_AREA, [_label(each) for each in features if each.area.is_empty])
    return [each for each in features if not each.area.is_empty]


def _feature(number: int, entry: Any) -> Feature:
    feature = Feature(number, "", {}, MultiPolygon())
    try:
        feature.id = _text(entry.get("id"))
        for key, value in (entry.get("properties") or {}).items():
            if not isinstance(value, list | dict):
                feature.properties[tidy(key)] = _text(value)
        geometry = entry.get("geometry") if "geometry" in entry else entry
        feature.area = MultiPolygon(_polygons(geometry))
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        raise MapError(
            gettext_noop(
                "Feature %(feature)s is malformed: it needs a geometry whose coordinates are "
                "rings of number pairs."
            ),
            feature=_label(feature),
        ) from None
    return feature


def _polygons(geometry: Any) -> list[Polygon]:
    if geometry is None:
        return []
    kind = geometry["type"].lower()
    if kind == "geometrycollection":
        return [polygon for part in geometry["geometries"] for polygon in _polygons(part)]
    if kind not in ("polygon", "multipolygon"):
        return []
    polygons = []
    for part in [geometry["coordinates"]] if kind == "polygon" else geometry["coordinates"]:
        rings = [np.array([point[:2] for point in ring], dtype=float) for ring in part]
        if any(len(r) and (r.shape[1:] != (2,) or not (np.abs(r) < 1e12).all()) for r in rings):
            raise ValueError
        if rings and len(rings[0]) >= 3:
            polygons.append(Polygon(rings[0], [ring for ring in rings[1:] if len(ring) >= 3]))
    return polygons


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None or isinstance(value, list | dict) else tidy(str(value))


def _label(feature: Feature) -> str:
    names = [value for key, value in feature.properties.items() if value and key.lower() in NAMES]
    name = names[0] if names else feature.id
    return f"{feature.number} ({name[:60]})" if name else str(feature.number)


def _known(wanted: str | None, properties: list[str]) -> str | None:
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


def _grouped(features: list[Feature], key: str, warnings: list[Remark]) -> list[Feature]:
    """A group keeps the properties on which its members agree."""
    groups: dict[str, list[Feature]] = defaultdict(list)
    for feature in features:
        groups[feature.properties.get(key, "")].append(feature)
    # Generators write 0 for the sea and for land that is nobody's.
    if loose := len(groups.pop("", []) + groups.pop("0", [])):
        template = gettext_noop(
            "Shapes left out because their “%(name)s” is empty or 0: %(count)s."
        )
        warnings.append(Remark(template, {"name": key, "count": loose}))
    if not groups:
        raise MapError(gettext_noop("Every feature’s “%(name)s” is empty or 0."), name=key)
    numeric = all(value.isdecimal() for value in groups)
    merged = []
    for value in sorted(groups, key=lambda each: (len(each), each)) if numeric else groups:
        members = groups[value]
        agreed = {
            name: text
            for name, text in members[0].properties.items()
            if all(each.properties.get(name) == text for each in members)
        }
        area = repaired(shapely.union_all([each.area for each in members]))
        merged.append(Feature(members[0].number, value, agreed, area))
    return merged


def _guess_names(features: list[Feature], properties: list[str]) -> str | None:
    """A property of words that tells most features apart, preferably one called a name."""

    def merit(key: str) -> float:
        values = {each.properties.get(key, "") for each in features}
        words = [value for value in values if re.search(r"[^\W\d]", value) and "://" not in value]
        variety, heading = len(words) / len(features), folded(key)
        if heading in NAMES:
            return variety * (4 - NAMES.index(heading) / 20)
        if re.search("name|nom|nm$", heading):
            return variety * 2.5
        wordy = sum(not re.search(r"\d", word) and len(word) > 3 for word in words)
        return wordy / len(features) if variety > 0.9 and heading not in ("type", "site") else 0

    best = max(properties, key=merit, default=None) if features else None
    return best if best is not None and merit(best) > 0.5 else None


def _ids(features: list[Feature], properties: list[str]) -> list[str]:
    """The first of the usual places that tells every feature apart, else the fullest."""
    keys = [key for usual in IDS for key in properties if folded(key) == usual]
    columns = [[each.id for each in features]]
    columns += [[each.properties.get(key, "") for each in features] for key in keys]
    best = max(columns, key=lambda column: len(set(column) - {""}))
    return best if 2 * len(set(best)) >= len(best) else [""] * len(best)
