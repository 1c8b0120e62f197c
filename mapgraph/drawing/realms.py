"""Realms as territories, and the badges that stand in their sectors."""

from functools import lru_cache

from mapgraph.drawing.ground import BADGE_RISE
from mapgraph.drawing.heraldry import COLOURS
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.paths import number, path_data
from mapgraph.drawing.scene import Realm
from mapgraph.sites import Site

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


def _marker(name: str, symbol: str, colour: str = "none") -> str:
    return (
        f'<marker id="stamp-{name}" overflow="visible">'
        f'<use href="#{symbol}" fill="{colour}"/></marker>'
    )


def _stamp(layout: Layout, sector: str, name: str, size: float, shift: float = 0) -> str:
    # A marker, scaled by an unpainted stroke. With a transformed `use` for each, Chromium has a
    # thousand paint chunks to sort into layers on every frame of a drag.
    spot = layout.spots[sector]
    x, y = spot.x + shift * spot.scale, spot.y - BADGE_RISE * spot.scale
    return (
        f'<path d="M{number(x)} {number(y)}h1" stroke-width="{size * spot.scale:.2f}"'
        f' marker-start="url(#stamp-{name})"/>'
    )


@lru_cache(maxsize=2048)
def _stamps(layout: Layout, realm: Realm, sites: tuple[tuple[str, Site], ...]) -> str:
    name, built = f"{realm.colour}-{realm.emblem}", dict(sites)
    emblems = (
        _stamp(layout, sector, name, *((0.55, -13) if sector in built else (0.62, 0)))
        for sector in sorted(realm.sectors)
    )
    return "".join((*(_stamp(layout, sector, site, 1, 7) for sector, site in sites), *emblems))


@lru_cache(maxsize=32)
def badges(layout: Layout, realms: tuple[Realm, ...], built: tuple[tuple[str, Site], ...]) -> str:
    """Each held sector carries its owner's emblem, so that colour is never the only sign."""
    sites = dict(built)
    held = {sector for realm in realms for sector in realm.sectors}
    markers = {str(site): _marker(site, f"site-{site}") for site in sorted(set(sites.values()))}
    stamps = [_stamp(layout, sector, site, 1) for sector, site in built if sector not in held]
    for realm in realms:
        name = f"{realm.colour}-{realm.emblem}"
        markers[name] = _marker(name, f"emblem-{realm.emblem}", COLOURS[realm.colour].ink)
        own = tuple((sector, sites[sector]) for sector in sorted(realm.sectors & sites.keys()))
        stamps.append(_stamps(layout, realm, own))
    return f"<defs>{''.join(markers.values())}</defs>{''.join(stamps)}"
