"""Realms as territories, and the badges that stand in their sectors."""

from functools import lru_cache

from mapgraph.drawing.ground import BADGE_RISE
from mapgraph.drawing.heraldry import COLOURS
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.paths import number, path_data
from mapgraph.drawing.scene import USUAL_LOOK, Look, Realm
from mapgraph.drawing.symbols import icon_badge
from mapgraph.icons import Icon
from mapgraph.site_kinds import SiteKey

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


def _marker(name: str, drawing: str) -> str:
    return f'<marker id="stamp-{name}" overflow="visible">{drawing}</marker>'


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
def _stamps(layout: Layout, realm: Realm, icons: tuple[tuple[str, Icon], ...]) -> str:
    name, built = f"{realm.colour}-{realm.emblem}", dict(icons)
    emblems = (
        _stamp(layout, sector, name, *((0.55, -13) if sector in built else (0.62, 0)))
        for sector in sorted(realm.sectors)
    )
    return "".join((*(_stamp(layout, sector, icon, 1, 7) for sector, icon in icons), *emblems))


@lru_cache(maxsize=32)
def badges(
    layout: Layout,
    realms: tuple[Realm, ...],
    built: tuple[tuple[str, SiteKey], ...],
    look: Look = USUAL_LOOK,
) -> str:
    """Each held sector carries its owner's emblem, so that colour is never the only sign."""
    icons = {sector: look.icon(site) for sector, site in built}
    held = {sector for realm in realms for sector in realm.sectors}
    markers = {icon: _marker(icon, icon_badge(icon)) for icon in sorted(set(icons.values()))}
    stamps = [_stamp(layout, s, icon, 1) for s, icon in icons.items() if s not in held]
    for realm in realms:
        name, ink = f"{realm.colour}-{realm.emblem}", COLOURS[realm.colour].ink
        markers[name] = _marker(name, f'<use href="#emblem-{realm.emblem}" fill="{ink}"/>')
        own = tuple((sector, icons[sector]) for sector in sorted(realm.sectors & icons.keys()))
        stamps.append(_stamps(layout, realm, own))
    return f"<defs>{''.join(markers.values())}</defs>{''.join(stamps)}"
