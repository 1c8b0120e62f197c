"""A map as a file of its own, with a title and a legend."""

import base64
import math
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape

import font_source_sans_pro
import resvg_py

from mapgraph.drawing.cards import Hand, draw_hands
from mapgraph.drawing.emoji import simplified
from mapgraph.drawing.ground import shortened
from mapgraph.drawing.heraldry import COLOURS
from mapgraph.drawing.layers import draw
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.palettes import PALETTES
from mapgraph.drawing.scene import Look, Scene
from mapgraph.drawing.symbols import ARTEFACT, EMBER, FIRE, INK, LAND, NOTE, PAPER, icon_badge
from mapgraph.site_kinds import SiteKey
from rulekit.capped import run_capped

WIDTH = 1200
TALLEST_MAP = 1400
HEAD = 84
PAD = 28
ROW = 30
COLUMNS = 4
LONGEST_ENTRY = 28
MOST_NOTES = 12
NOTE_LINE = 135
MOST_PIXELS = 9_000_000
MEGABYTES = 1024
SECONDS = 120
# A server may have no fonts of its own. Any that it has serve for other scripts.
FONT = "Source Sans Pro"
FONT_FILES = [
    font_source_sans_pro.font_files_ttf[f"SourceSansPro{weight}"]
    for weight in ("", "Semibold", "Bold")
]
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Captions:
    """The poster's words, in the reader's language."""

    title: str
    subtitle: str
    sites: Mapping[SiteKey, str]
    front: str
    isolated: str
    artefact: str = ""


@dataclass(frozen=True)
class Poster:
    svg: str
    height: int
    # How much to enlarge it, so that a sector's name can be read.
    zoom: float


def poster(layout: Layout, scene: Scene, captions: Captions, picture: bytes | None) -> Poster:
    """`picture` is the WebP behind a map that has a backdrop."""
    layers, palette = draw(layout, scene), PALETTES[scene.look.setting]
    drawing = "".join((layers.ground, *layers.realms, layers.labels, *layers.pieces))
    scale = min(WIDTH / layers.width, TALLEST_MAP / layers.height, 2.5)
    tall = math.ceil(layers.height * scale)
    legend, bottom = _legend(scene, captions, HEAD + tall + PAD)
    notes, bottom = _notes(layout, bottom)
    backdrop = ""
    if picture and layers.backdrop:
        data = base64.b64encode(picture).decode()
        backdrop = f'<image href="data:image/webp;base64,{data}" {layers.backdrop}/>'
    body = (
        f'<g transform="translate({(WIDTH - layers.width * scale) / 2:.1f} {HEAD})'
        f' scale({scale:.6g})">{backdrop}{drawing}</g>'
        f'<rect y="{HEAD + tall}" width="{WIDTH}" height="{bottom - HEAD - tall}" fill="{PAPER}"/>'
        f'<g class="legend" fill="{INK}" font-size="17">{legend}{notes}</g>'
    )
    svg = _sheet(captions.title, captions.subtitle, body, bottom, palette.sea, palette.band)
    return Poster(svg, bottom, max(1.5, 1.3 / scale))


def poster_of_cards(hands: Sequence[Hand], title: str, subtitle: str, look: Look) -> Poster:
    drawing, tall = draw_hands(hands, WIDTH - 2 * PAD)
    body = f'<g transform="translate({PAD} {HEAD + PAD // 2})">{drawing}</g>'
    bottom = HEAD + tall + PAD
    return Poster(
        _sheet(title, subtitle, body, bottom, LAND, PALETTES[look.setting].band), bottom, 1.5
    )


def _sheet(title: str, subtitle: str, body: str, bottom: int, ground: str, band: str) -> str:
    title_size = min(34, (WIDTH - 2 * PAD) / (0.62 * len(title) or 1))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom}"'
        f' viewBox="0 0 {WIDTH} {bottom}" font-family="{FONT}, system-ui, sans-serif">'
        f"<title>{escape(title)}</title>"
        f'<rect width="{WIDTH}" height="{bottom}" fill="{ground}"/>{body}'
        f'<rect width="{WIDTH}" height="{HEAD}" fill="{band}"/><g fill="{PAPER}">'
        f'<text x="{PAD}" y="43" font-size="{title_size:.0f}" font-weight="700">'
        f"{escape(title)}</text>"
        f'<text x="{PAD}" y="68" font-size="17">{escape(subtitle)}</text></g></svg>'
    )
    return NOT_XML.sub("", svg)


def png(sheet: Poster) -> bytes:
    return _drawing(sheet)()


def png_apart(sheet: Poster) -> bytes:
    """In a child process, for a server: resvg lets no other thread run while it draws."""
    return run_capped(_drawing(sheet), megabytes=MEGABYTES, seconds=SECONDS)


def _drawing(sheet: Poster) -> Callable[[], bytes]:
    zoom = min(sheet.zoom, math.sqrt(MOST_PIXELS / (WIDTH * (sheet.height + 1))))
    return partial(
        resvg_py.svg_to_bytes,
        # resvg has boxes for a joined emoji in any font, and runs them off their banner.
        svg_string=simplified(sheet.svg),
        width=int(WIDTH * zoom),
        font_files=FONT_FILES,
        sans_serif_family=FONT,
    )


def _notes(layout: Layout, top: int) -> tuple[str, int]:
    """The first few, each on two lines at most. Returns them, and where the poster ends."""
    parts = []
    for sector in [sector for sector in layout.chart.sectors if sector.note][:MOST_NOTES]:
        said = f"{sector.name or sector.id} · {sector.note}"
        lines = textwrap.wrap(said, NOTE_LINE, max_lines=2, placeholder="…")
        texts = (f'<text x="21" y="{6 + 22 * n}">{escape(t)}</text>' for n, t in enumerate(lines))
        parts.append(f'<g transform="translate({PAD + 12} {top + 4})">{NOTE}{"".join(texts)}</g>')
        top += 8 + 22 * len(lines)
    return "".join(parts), top


def _legend(scene: Scene, captions: Captions, top: int) -> tuple[str, int]:
    """The realms, then the signs. Returns the legend, and where the poster ends."""
    realms = [
        (
            f'<rect x="-12" y="-12" width="24" height="24" rx="4" fill="{COLOURS[r.colour].ink}"'
            f' stroke="{COLOURS[r.colour].fill}" stroke-width="3"/>'
            f'<use href="#emblem-{r.emblem}" fill="#fff" transform="scale(.62)"/>',
            r.name,
        )
        for r in scene.realms
    ]
    present = {site for _, site in scene.sites}
    signs = [
        (icon_badge(scene.look.icon(site)), name)
        for site, name in captions.sites.items()
        if site in present
    ]
    if scene.artefacts:
        signs.append((ARTEFACT, captions.artefact))
    if any(realm.sectors for realm in scene.realms):
        line = 'd="M-9 0H9" stroke-linecap="round"'
        square = 'x="-12" y="-10" width="24" height="20"'
        signs += [
            (
                f'<path {line} stroke="{FIRE}" stroke-width="8"/>'
                f'<path {line} stroke="{EMBER}" stroke-width="3"/>',
                captions.front,
            ),
            (
                f'<rect {square} fill="{LAND}"/><rect {square} fill="url(#hatch)"/>',
                captions.isolated,
            ),
        ]
    parts = []
    for entries in filter(None, (realms, signs)):
        for index, (mark, text) in enumerate(entries):
            row, column = divmod(index, COLUMNS)
            x = PAD + 12 + column * (WIDTH - 2 * PAD) // COLUMNS
            parts.append(
                f'<g transform="translate({x} {top + row * ROW})">{mark}'
                f'<text x="21" y="6">{escape(shortened(text, LONGEST_ENTRY))}</text></g>'
            )
        top += math.ceil(len(entries) / COLUMNS) * ROW + 12
    return "".join(parts), top - 14
