import re
from collections import defaultdict
from dataclasses import dataclass, field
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
from mapgraph.readers.properties import DETAILS, add_details, known_property
from mapgraph.readers.reading import ChoiceNeeded, Choices, Reading, listed, warn
from mapgraph.readers.sites import SiteWords
from mapgraph.readers.vocabulary import NOTHING, meaning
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
    # The properties that hold something, lists and objects among them.
    filled: list[str] = field(default_factory=list)


def is_geojson(document: Any) -> bool:
    if isinstance(document, list):
        return bool(document) and "geometry" in _lowered(document[0])
    keys = _lowered(document)
    kind = str(keys.get("type"))
    is_typed = re.search("(?i)feature|polygon|geometry|point|linestring", kind)
    return "sectors" not in keys and bool(is_typed or "features" in keys)


def _lowered(entry: Any) -> dict[str, Any]:
    return {key.lower(): value for key, value in entry.items()} if isinstance(entry, dict) else {}


def read_geojson(document: Any, choices: Choices, kinds: Kinds | None = None) -> Reading:
    warnings: list[Remark] = []
    document = _lowered(document) or document
    features = _features(document, warnings)
    properties = list(dict.fromkeys(key for each in features for key in each.properties))
    group_by = known_property(choices.group_by, properties)
    name_by = known_property(choices.name_property, properties)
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
    filled = dict.fromkeys(key for each in features for key in each.filled)
    if group_by:
        features = _grouped(features, group_by, warnings)
    name_by = name_by or _guess_names(features, properties)
    id_by, ids = _ids(features, properties)
    outlines = [
        Outline(key, each.properties.get(name_by or "", ""), each.area)
        for key, each in zip(ids, features, strict=True)
    ]
    said = [{key: text for key, text in each.properties.items() if text} for each in features]
    taken = add_details(outlines, said, properties, SiteWords(kinds or {}), warnings)
    unused = [key for key in filled if key not in (group_by, name_by, id_by, *taken)]
    warn(warnings, gettext_noop("These properties were not used: %(names)s."), unused)
    name = _text(document.get("name")) if isinstance(document, dict) else ""
    chart, tolerance = chart_from(outlines, name, choices.tolerance, warnings, kinds=kinds)
    used = Choices(group_by, name_by, None, tolerance)
    return Reading(chart, "geojson", warnings, properties, choices=used)


def _entries(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    if str(document.get("type")).lower() == "featurecollection" or "features" in document:
        entries = document.get("features")
    else:
        entries = document.get("geometries", [document])
    if not isinstance(entries, list):
        raise MapError(gettext_noop("This GeoJSON file has no list of features."))
    return entries


def _features(document: Any, warnings: list[Remark]) -> list[Feature]:
    entries = _entries(document)
    check_shapes(len(entries))
    spellings: dict[str, str] = {}
    features = [_feature(n, entry, spellings) for n, entry in enumerate(entries, start=1)]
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


def _feature(number: int, entry: Any, spellings: dict[str, str]) -> Feature:
    """`spellings` keeps the first way in which the file writes each property."""
    feature = Feature(number, "", {}, MultiPolygon())
    try:
        entry = _lowered(entry) or entry
        feature.id = _text(entry.get("id"))
        for written, value in (entry.get("properties") or {}).items():
            key = spellings.setdefault(written.casefold(), tidy(written))
            key = tidy(written) if key in feature.properties else key
            if not isinstance(value, list | dict):
                feature.properties[key] = _text(value)
            if value not in (None, "", [], {}):
                feature.filled.append(key)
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
    geometry = _lowered(geometry)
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


def _grouped(features: list[Feature], key: str, warnings: list[Remark]) -> list[Feature]:
    """A group keeps the properties on which its members agree, and a site that any one has."""
    groups: dict[str, list[Feature]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for feature in features:
        value = feature.properties.get(key, "")
        groups[spellings.setdefault(value.casefold(), value)].append(feature)
    # Generators write 0 for the sea and for land that is nobody's.
    if loose := len(groups.pop("", []) + groups.pop("0", [])):
        template = gettext_noop(
            "Shapes left out because their “%(name)s” is empty or 0: %(count)s."
        )
        warnings.append(Remark(template, {"name": key, "count": loose}))
    if not groups:
        raise MapError(gettext_noop("Every feature’s “%(name)s” is empty or 0."), name=key)
    numeric = all(value.isdecimal() for value in groups)
    merged, disputed = [], []
    for value in sorted(groups, key=lambda each: (len(each), each)) if numeric else groups:
        members = groups[value]
        agreed = {
            name: text
            for name, text in members[0].properties.items()
            if all(each.properties.get(name) == text for each in members)
        }
        details: dict[str, dict[str, str]] = defaultdict(dict)
        for name, text in (pair for each in members for pair in each.properties.items()):
            if meaning(name) in DETAILS and folded(text) not in NOTHING:
                details[name].setdefault(text.casefold(), text)
        agreed |= {name: next(iter(texts.values())) for name, texts in details.items()}
        disputed += [f"{value} ({name})" for name, texts in details.items() if len(texts) > 1]
        agreed[key] = value
        area = repaired(shapely.union_all([each.area for each in members]))
        merged.append(Feature(members[0].number, value, agreed, area))
    template = gettext_noop("The shapes of a group differ, and the first was used: %(names)s.")
    warn(warnings, template, disputed)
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
        is_other = heading == "type" or meaning(key) in DETAILS
        return wordy / len(features) if variety > 0.9 and not is_other else 0

    best = max(properties, key=merit, default=None) if features else None
    return best if best is not None and merit(best) > 0.5 else None


def _ids(features: list[Feature], properties: list[str]) -> tuple[str | None, list[str]]:
    """The first of the usual places that tells every feature apart, else the fullest."""
    keys = [key for usual in IDS for key in properties if folded(key) == usual]
    columns: dict[str | None, list[str]] = {None: [each.id for each in features]}
    columns |= {key: [each.properties.get(key, "") for each in features] for key in keys}
    key, best = max(columns.items(), key=lambda column: len(set(column[1]) - {""}))
    return (key, best) if 2 * len(set(best)) >= len(best) else (None, [""] * len(best))
