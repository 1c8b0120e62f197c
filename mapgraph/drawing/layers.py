from dataclasses import dataclass
from functools import lru_cache

from mapgraph.drawing import clashes, realms
from mapgraph.drawing.banners import banners
from mapgraph.drawing.ground import BADGE_RISE, ground, labels
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.paths import path_data
from mapgraph.drawing.scene import Scene
from mapgraph.drawing.symbols import ARTEFACT
from rulekit.setting import DEFAULT_SETTING, Setting


@dataclass(frozen=True)
class Layers:
    """A map's SVG, bottom to top. `ground` and `labels` are the same in every scene."""

    width: int
    height: int
    ground: str
    # In pieces, of which a move changes few.
    realms: tuple[str, ...]
    labels: str
    pieces: tuple[str, ...]
    # The attributes that place the picture behind it all, if the map has one.
    backdrop: str
    setting: Setting = DEFAULT_SETTING
    has_notes: bool = False


@lru_cache(maxsize=32)
def draw(layout: Layout, scene: Scene) -> Layers:
    setting = scene.look.setting
    territories = [realms.territory(layout, realm) for realm in scene.realms]
    fronts = [clashes.front(layout, clash) for clash in scene.clashes]
    arrows = "".join(clashes.arrow(layout, clash, setting) for clash in scene.clashes)
    return Layers(
        width=layout.width,
        height=layout.height,
        ground=ground(layout, setting),
        # Arrows go under the names, which say where the battle is.
        realms=(*territories, *fronts, arrows),
        labels=labels(layout),
        pieces=(
            realms.badges(layout, scene.realms, scene.sites, scene.look),
            banners(layout, scene),
            _artefacts(layout, scene),
        ),
        backdrop=_box(*layout.backdrop) if layout.backdrop else "",
        setting=setting,
        has_notes=any(sector.note for sector in layout.chart.sectors),
    )


def _artefacts(layout: Layout, scene: Scene) -> str:
    """Where a sector's badge goes, or beside the badge that is there."""
    badged = {s for s, _ in scene.sites}.union(*(r.sectors | r.reserved for r in scene.realms))
    gems = []
    for sector in scene.artefacts:
        spot = layout.spots[sector]
        x, y = spot.x + 19 * spot.scale * (sector in badged), spot.y - BADGE_RISE * spot.scale
        place = f"translate({x:.1f} {y:.1f}) scale({0.9 * spot.scale:.2f})"
        gems.append(f'<g class="artefact" transform="{place}">{ARTEFACT}</g>')
    return "".join(gems)


def _box(x: float, y: float, width: float, height: float) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'x="{x:.1f}" y="{y:.1f}" {size} preserveAspectRatio="none"'


def spotlight(layout: Layout, sectors: frozenset[str]) -> str:
    """A veil over everything but these sectors."""
    far = 4 * max(layout.width, layout.height)
    everything = f"M{-far} {-far}H{far}V{far}H{-far}z"
    return f'<path class="veil" d="{everything}{path_data(layout.land(sectors))}"/>'


def marked(layout: Layout, sectors: list[str], kind: str) -> str:
    """The shapes of these sectors again, for a page's style sheet to colour."""
    uses = "".join(f'<use href="#s{layout.index[sector]}"/>' for sector in sectors)
    return f'<g class="mark {kind}">{uses}</g>'
