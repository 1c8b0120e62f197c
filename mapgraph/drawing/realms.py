"""Realms as territories, and the badges that stand in their sectors."""

from functools import lru_cache

from mapgraph.drawing.ground import BADGE_RISE
from mapgraph.drawing.heraldry import COLOURS
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.paths import number, path_data
from mapgraph.drawing.scene import Realm, Scene

RIM = 6


@lru_cache(maxsize=2048)
def territory(layout: Layout, realm: Realm) -> str:
    colour = COLOURS[realm.colour]
    parts = []
    if realm.sectors:
        land = layout.land(realm.sectors)
        # Drawn just inside the border, so that two neighbours each keep their own outline.
        outline = path_data(land.buffer(-1, join_style="mitre").simplify(0.25))
        core = path_data(land.buffer(-RIM, join_style="mitre").simplify(0.5))
        parts.append(
            f'<path d="{outline}{core}" fill="{colour.fill}" fill-opacity=".7"/>'
            f'<path d="{outline}" fill="{colour.fill}" fill-opacity=".45" stroke="{colour.ink}"'
            ' stroke-width="2.2"/>'
        )
    if realm.isolated:
        parts.append(f'<path d="{path_data(layout.land(realm.isolated))}" fill="url(#hatch)"/>')
    if realm.reserved:
        parts.append(
            f'<path d="{path_data(layout.land(realm.reserved).buffer(-3))}" fill="{colour.fill}"'
            f' fill-opacity=".25" stroke="{colour.ink}" stroke-width="2" stroke-dasharray="5 4"/>'
        )
    return f'<g fill-rule="evenodd" stroke-linejoin="round">{"".join(parts)}</g>'


def _stamp(layout: Layout, sector: str, symbol: str, size: float, shift: float = 0) -> str:
    spot = layout.spots[sector]
    x, y = spot.x + shift * spot.scale, spot.y - BADGE_RISE * spot.scale
    return (
        f'<use href="#{symbol}" transform="translate({number(x)} {number(y)})'
        f' scale({size * spot.scale:.2f})"/>'
    )


def badges(layout: Layout, scene: Scene) -> str:
    """Each held sector carries its owner's emblem, so that colour is never the only sign."""
    sites = dict(scene.sites)
    held = {sector for realm in scene.realms for sector in realm.sectors}
    parts = [
        _stamp(layout, sector, f"site-{site}", 1, 7 if sector in held else 0)
        for sector, site in scene.sites
    ]
    for realm in scene.realms:
        emblems = (
            _stamp(
                layout,
                sector,
                f"emblem-{realm.emblem}",
                *((0.55, -13) if sector in sites else (0.62, 0)),
            )
            for sector in sorted(realm.sectors)
        )
        parts.append(f'<g fill="{COLOURS[realm.colour].ink}">{"".join(emblems)}</g>')
    return "".join(parts)
