"""Site icons and terrain textures. Colours are attributes, since pictures have no style sheet."""

from mapgraph.drawing.heraldry import EMBLEMS
from mapgraph.drawing.palettes import PALETTES
from mapgraph.drawing.scene import Look
from mapgraph.icons import ICONS, Icon
from mapgraph.native import Terrain
from mapgraph.site_kinds import SiteKey
from mapgraph.sites import standard_kinds
from rulekit.setting import DEFAULT_SETTING, Setting

INK = "#2a251b"
PAPER = "#fbf5e3"
LAND, SEA = PALETTES[DEFAULT_SETTING].land, PALETTES[DEFAULT_SETTING].sea
FIRE = "#ff5a1f"
GOLD = "#f3c75e"
EMBER = "#ffe9a3"

SITE_ICONS = {site: ICONS[kind.icon].path for site, kind in standard_kinds().items()}
# A gem, centred on the origin and as large as a site's badge.
ARTEFACT = (
    f'<path d="M-6-9H6l5 7L0 11-11-2z" fill="#8a3fd1" stroke="{PAPER}" stroke-width="1.6"'
    ' stroke-linejoin="round"/><path d="M-10-2h20M-2-8l-2.5 6L0 10 4.5-2 2-8" fill="none"'
    ' stroke="#e6ccff" stroke-width=".9"/>'
)
# A leaf of paper, for a sector that has a note.
NOTE = (
    f'<path d="M-8-10H4l4 4v16H-8z" fill="{PAPER}" stroke="{INK}" stroke-width="1.8"'
    f' stroke-linejoin="round"/><path d="M-4-4h6M-4 .5h8M-4 5h8" stroke="#a3281d"'
    ' stroke-width="1.8"/>'
)

# A tint, the colour of the marks on it, and the marks in a 44-unit tile.
TERRAINS: dict[Terrain, tuple[str, str, str]] = {
    "plain": (LAND, "#c9bd92", "M8 12l-1-3m3 3v-4m2 4l1-3M30 34l-1-3m3 3v-4m2 4l1-3"),
    "forest": (
        "#cfd6a9",
        "#9fae78",
        "M6 15l4-9 4 9zm4 0v3M27 22l4-9 4 9zm4 0v3M14 38l4-9 4 9zm4 0v3",
    ),
    "hills": ("#e2d2a8", "#bda874", "M3 14q7-9 14 0M24 35q8-10 16 0M12 17q5-5 9 0"),
    "mountains": ("#d5cab4", "#a2957b", "M2 18l8-13 8 13M10 5l1 8M22 40l9-15 9 15M31 25l1 9"),
    "desert": ("#f1dfae", "#d6bd7c", "M4 12q5-4 10 0t9 0M22 34q5-4 10 0t9 0"),
    "marsh": ("#cdd8bd", "#9bb192", "M4 14h13m-7 0v-5m3 5l2-4M25 35h13m-7 0v-5m-3 5l-2-4"),
    "tundra": ("#e6e7dc", "#bcc3bb", "M8 8v7m-3-5l6 3m0-3l-6 3M31 29v7m-3-5l6 3m0-3l-6 3"),
}


def icon_badge(icon: Icon) -> str:
    """Centred on the origin, 24 units across."""
    drawing = ICONS[icon]
    disc, mark = (GOLD, INK) if drawing.is_gilded else (INK, PAPER)
    return (
        f'<circle r="11.5" fill="{disc}" stroke="{mark}" stroke-width="1.2"/>'
        f'<path d="{drawing.path}" fill="{mark}" fill-rule="evenodd"'
        ' transform="scale(.68) translate(-12 -12)"/>'
    )


def site_badge(site: SiteKey) -> str:
    return icon_badge(Look().icon(site))


def definitions(setting: Setting = DEFAULT_SETTING) -> str:
    palette = PALETTES[setting]
    textures = (
        f'<pattern id="terrain-{name}" width="44" height="44" patternUnits="userSpaceOnUse">'
        '<rect x="-1" y="-1" width="46" height="46"'
        f' fill="{palette.land if tint == LAND else palette.washed(tint)}"/>'
        f'<path d="{marks}" fill="none" stroke="{stroke}" stroke-linecap="round"'
        ' stroke-linejoin="round"/></pattern>'
        for name, (tint, stroke, marks) in TERRAINS.items()
    )
    emblems = (
        f'<path id="emblem-{name}" d="{emblem.path}" fill-rule="evenodd"'
        ' transform="translate(-12 -12)"/>'
        for name, emblem in EMBLEMS.items()
    )
    hatch = (
        '<pattern id="hatch" width="8" height="8" patternUnits="userSpaceOnUse"'
        f' patternTransform="rotate(45)"><rect width="2.6" height="8" fill="{INK}"'
        ' opacity=".38"/></pattern>'
    )
    return "<defs>" + "".join((*textures, *emblems, hatch)) + "</defs>"
