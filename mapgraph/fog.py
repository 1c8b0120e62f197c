"""Painting hidden sectors out of the picture behind a map."""

from collections.abc import Collection

import shapely

from mapgraph.drawing.layout import Layout
from mapgraph.pictures import decoding, painted_over

FOG = "#c9cfd1"
# How far it spreads past a sector, as a share of its width: painted names and coasts spill over.
SPREAD = 0.25


def fogged(picture: bytes, whole: Layout, hidden: Collection[str]) -> bytes:
    """`whole` is the map with nothing hidden. No fog lies on a sector that is in view."""
    assert whole.backdrop
    left, top, width, height = whole.backdrop
    hulls = [whole.shapes[sector].convex_hull for sector in hidden]
    fog = shapely.union_all([hull.buffer(SPREAD * hull.area**0.5) for hull in hulls])
    in_view = whole.land(frozenset(whole.shapes.keys() - hidden))
    areas = shapely.get_parts(
        shapely.transform(fog - in_view, lambda xy: (xy - (left, top)) / (width, height))
    )
    polygons = [area for area in areas if isinstance(area, shapely.Polygon) and not area.is_empty]
    # The largest first, so that a hole does not rub out a patch that lies inside it.
    polygons.sort(key=lambda each: -shapely.Polygon(each.exterior).area)
    patches = [[list(ring.coords) for ring in (p.exterior, *p.interiors)] for p in polygons]
    return decoding(painted_over, picture, patches, FOG)
