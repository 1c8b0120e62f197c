"""The JSON export of Azgaar's Fantasy Map Generator: its cells, joined into provinces."""

from collections import Counter, defaultdict
from typing import Any

import shapely
from msgspec import Struct, ValidationError, convert
from shapely.geometry import Polygon

from mapgraph.geometry import repaired
from mapgraph.native import Point, Terrain
from mapgraph.readers.foreign import AZGAAR
from mapgraph.readers.limits import check_shapes
from mapgraph.readers.outlines import Outline, chart_from
from mapgraph.readers.properties import known_property
from mapgraph.readers.reading import Choices, Reading
from mapgraph.remarks import MapError, Remark
from rulekit.text import gettext_noop

# The generator's heights run from 0 to 100.
SHORE, HILLS, MOUNTAINS = 20, 50, 70
# By the numbers of its standard biomes.
BIOMES: dict[int, Terrain] = {
    **dict.fromkeys((1, 2), "desert"),
    **dict.fromkeys((3, 4), "plain"),
    **dict.fromkeys((5, 6, 7, 8, 9), "forest"),
    **dict.fromkeys((10, 11), "tundra"),
    12: "marsh",
}
DIVISIONS = ("province", "state", "culture", "religion")


class Cell(Struct, rename={"corners": "v", "height": "h"}):
    corners: list[int]
    height: float = SHORE
    biome: int = 0
    province: int = 0
    state: int = 0
    culture: int = 0
    religion: int = 0


class Vertex(Struct, rename={"place": "p"}):
    place: Point


def is_azgaar(document: Any) -> bool:
    if not isinstance(document, dict) or not isinstance(info := document.get("info"), dict):
        return False
    return "sectors" not in document and ("mapName" in info or "pack" in document)


def read_azgaar(document: dict[str, Any], choices: Choices) -> Reading:
    # Older versions, and the export of cells alone, call the pack "cells".
    pack = document.get("pack") or document.get("cells")
    if not isinstance(pack, dict):
        raise MapError(AZGAAR)
    try:
        cells = convert(pack.get("cells"), list[Cell], strict=False)
        vertices = convert(
            pack.get("vertices") or document.get("vertices"), list[Vertex], strict=False
        )
    except (ValidationError, UnicodeError):
        raise MapError(AZGAAR) from None
    check_shapes(len(cells), sum(len(cell.corners) for cell in cells))
    land = [cell for cell in cells if cell.height >= SHORE and len(cell.corners) >= 3]
    offered = [each for each in DIVISIONS if any(getattr(cell, each) for cell in land)]
    if not offered or not all(0 <= at < len(vertices) for cell in land for at in cell.corners):
        raise MapError(AZGAAR)
    division = known_property(choices.group_by, offered) or offered[0]
    groups: dict[int, list[Cell]] = defaultdict(list)
    for cell in land:
        groups[getattr(cell, division)].append(cell)
    warnings = []
    if wild := groups.pop(0, None):
        template = gettext_noop("Cells of land left out for having no “%(name)s”: %(count)s.")
        warnings.append(Remark(template, {"name": division, "count": len(wild)}))
    names = _names(pack.get(f"{division}s"))
    outlines = [_outline(n, names.get(str(n), ""), groups[n], vertices) for n in sorted(groups)]
    title = str(document["info"].get("mapName") or "")
    chart, tolerance = chart_from(outlines, title, choices.tolerance, warnings)
    used = Choices(group_by=division, tolerance=tolerance)
    return Reading(chart, "azgaar", warnings, offered, choices=used)


def _names(entries: object) -> dict[str, str]:
    """A list of provinces starts with a bare 0."""
    listed = entries if isinstance(entries, list) else []
    found = (entry for entry in listed if isinstance(entry, dict))
    return {str(e.get("i")).removesuffix(".0"): str(e.get("name") or "") for e in found}


def _outline(number: int, name: str, cells: list[Cell], vertices: list[Vertex]) -> Outline:
    parts = [Polygon([vertices[at].place for at in cell.corners]) for cell in cells]
    area = repaired(
        shapely.union_all([part if part.is_valid else repaired(part) for part in parts])
    )
    if area.is_empty:
        raise MapError(AZGAAR)
    ((terrain, _),) = Counter(map(_terrain, cells)).most_common(1)
    return Outline(str(number), name, area, terrain=terrain)


def _terrain(cell: Cell) -> Terrain | None:
    if cell.height >= HILLS:
        return "mountains" if cell.height >= MOUNTAINS else "hills"
    return BIOMES.get(cell.biome)
