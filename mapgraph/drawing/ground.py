"""The parts of a map that play never changes: drawn once for each map."""

from functools import lru_cache
from html import escape

from mapgraph.drawing.layout import Layout, Spot
from mapgraph.drawing.palettes import PALETTES
from mapgraph.drawing.paths import number, path_data
from mapgraph.drawing.symbols import INK, NOTE, PAPER, definitions
from mapgraph.native import Sector
from rulekit.setting import DEFAULT_SETTING, Setting

LABEL_DROP = 18
BADGE_RISE = 7
NOTE_RISE = 22
LONGEST_LABEL = 28
LONGEST_LINE = 10
NAME_SIZE = 11.5


@lru_cache(maxsize=32)
def ground(layout: Layout, setting: Setting = DEFAULT_SETTING) -> str:
    """The coast, each sector's shape (`#s0`, `#s1`…) and the links between distant sectors."""
    sectors = "".join(_sector(layout, sector) for sector in layout.chart.sectors)
    if layout.backdrop:
        # The picture is the land and the sea.
        return (
            f'{definitions()}<g class="sectors" fill="none" fill-rule="evenodd" stroke="{INK}"'
            f' stroke-opacity=".55" stroke-linejoin="round">{sectors}</g>{_links(layout)}'
        )
    coast = path_data(layout.land(frozenset(layout.shapes)))
    palette = PALETTES[setting]
    shallows = "".join(
        f'<use href="#coast" stroke="{ink}" stroke-width="{width:g}" stroke-opacity="{opacity}"/>'
        for ink, width, opacity in palette.shallows
    )
    return (
        f'{definitions(setting)}<defs><path id="coast" d="{coast}"/></defs>'
        f'<g class="shallows" fill="none" stroke-linejoin="round">{shallows}</g>'
        f'<g class="sectors" fill="{palette.land}" fill-rule="evenodd" stroke="{palette.border}"'
        f' stroke-opacity=".7" stroke-width="1" stroke-linejoin="round">{sectors}</g>'
        f'<use href="#coast" fill="none" stroke="{palette.coast}" stroke-width="1.6"'
        f' stroke-linejoin="round"/>{_links(layout)}'
    )


def _sector(layout: Layout, sector: Sector) -> str:
    spot = layout.spots[sector.id]
    texture = f' fill="url(#terrain-{sector.terrain})"' if sector.terrain else ""
    title = "\n".join(filter(None, (sector.name or sector.id, sector.note)))
    # The texture is on a wrapper, so that a `use` of the shape can take another fill.
    return (
        f'<g{texture}><path id="s{layout.index[sector.id]}" data-sector="{escape(sector.id)}"'
        f' data-at="{spot.x:.0f} {spot.y:.0f}" d="{path_data(layout.shapes[sector.id])}">'
        f"<title>{escape(title)}</title></path></g>"
    )


def _links(layout: Layout) -> str:
    if not layout.links:
        return ""
    lines = "".join(path_data(layout.lane(a, b)) for a, b in layout.links)
    return (
        f'<g class="links" fill="none" stroke-linecap="round" stroke-dasharray=".1 6">'
        f'<path d="{lines}" stroke="{PAPER}" stroke-width="5"/>'
        f'<path d="{lines}" stroke="{INK}" stroke-width="2.8"/></g>'
    )


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def label_of(sector: Sector, spot: Spot, on_picture: bool = False) -> tuple[list[str], float]:
    """The lines of a sector's label, and the font size at which they roughly fit."""
    text = shortened(sector.name or sector.id, LONGEST_LABEL)
    if on_picture and sector.name and sector.name_painted:
        text = ""
    if sector.value != 1:
        text = f"{text} ★{sector.value}".lstrip()
    lines = _wrapped(text)
    fitting = spot.radius * 2.2 / (0.56 * max(1, *map(len, lines)))
    # Names look calmest at one size. A number has room to be larger.
    largest = 14 * spot.scale if len(text) < 4 else min(13 * spot.scale, NAME_SIZE) - len(lines) + 1
    return lines, max(min(largest, fitting), 7 * spot.scale, 4)


def _wrapped(text: str) -> list[str]:
    """A long name takes two lines, broken at the space or hyphen nearest to its middle."""
    breaks = [index + 1 for index, letter in enumerate(text[:-1]) if letter in " -"]
    if len(text) <= LONGEST_LINE or not breaks:
        return [text]
    cut = min(breaks, key=lambda index: abs(index - len(text) / 2))
    return [text[:cut].rstrip(), text[cut:]]


def label_top(spot: Spot) -> float:
    return spot.y + (LABEL_DROP - 14) * spot.scale


@lru_cache(maxsize=32)
def labels(layout: Layout) -> str:
    texts = []
    for sector in layout.chart.sectors:
        spot = layout.spots[sector.id]
        lines, size = label_of(sector, spot, bool(layout.backdrop))
        texts += [
            f'<text x="{spot.x:.0f}" y="{label_top(spot) + row * size:.0f}"'
            f' font-size="{number(size)}">{escape(line)}</text>'
            for row, line in enumerate(lines, start=1)
            if line
        ]
    return (
        f'<g class="labels" text-anchor="middle" fill="{INK}" font-weight="600" stroke="{PAPER}"'
        ' stroke-opacity=".55" stroke-width="2.2" stroke-linejoin="round" paint-order="stroke">'
        f"{''.join(texts)}</g>{_note_marks(layout)}"
    )


def _note_marks(layout: Layout) -> str:
    spots = (layout.spots[sector.id] for sector in layout.chart.sectors if sector.note)
    return "".join(
        f'<g class="noted" transform="translate({spot.x:.0f} {spot.y - NOTE_RISE * spot.scale:.0f})'
        f' scale({0.55 * spot.scale:.2f})">{NOTE}</g>'
        for spot in spots
    )
