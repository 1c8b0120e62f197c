"""Maps as the library's pages show them."""

from typing import Any

from django.urls import reverse

from atlas.models import LibraryMap
from atlas.opened_maps import OpenedMap
from atlas.wording import legend, map_kinds
from mapgraph.drawing.layers import draw, marked
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.paths import path_data
from mapgraph.drawing.scene import Look, Scene
from mapgraph.drawing.symbols import LAND, TERRAINS
from rulekit.setting import DEFAULT_SETTING, Setting

THUMBNAIL_PIXELS = 400


def preview(
    opened: OpenedMap,
    library_map: LibraryMap | None = None,
    marks: str = "",
    setting: Setting = DEFAULT_SETTING,
) -> dict[str, Any]:
    """What map.html needs, with the islands marked."""
    sites = tuple((sector.id, sector.site) for sector in opened.native.sectors if sector.site)
    on_map = {site for _, site in sites}
    if opened.islands:
        adrift = [sector for island in opened.islands for sector in island]
        marks = marked(opened.layout, adrift, "island") + marks
    return {
        "layers": draw(
            opened.layout,
            Scene(sites=sites, look=Look.of(setting, opened.native.own_kinds)),
        ),
        "digest": opened.digest,
        "marks": marks,
        "sites": legend(map_kinds(opened.native, setting), on_map),
        "picture": library_map
        and library_map.picture_id
        and reverse("map_picture", args=[library_map.pk]),
    }


def thumbnail(layout: Layout) -> str:
    """An SVG file with no more detail than shows in a list."""
    pixel = max(layout.width, layout.height) / THUMBNAIL_PIXELS
    tints: dict[str, list[str]] = {}
    for sector in layout.chart.sectors:
        tint = TERRAINS[sector.terrain][0] if sector.terrain else LAND
        tints.setdefault(tint, []).append(path_data(layout.shapes[sector.id].simplify(pixel / 2)))
    ends = ((layout.spots[a], layout.spots[b]) for a, b in layout.links)
    links = "".join(f"M{a.x:.0f} {a.y:.0f}L{b.x:.0f} {b.y:.0f}" for a, b in ends)
    land = "".join(f'<path fill="{tint}" d="{"".join(paths)}"/>' for tint, paths in tints.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {layout.width} {layout.height}"'
        f' fill-rule="evenodd" stroke="#7d7152" stroke-width="{pixel:.2f}">'
        f'<path d="{links}"/>{land}</svg>'
    )
