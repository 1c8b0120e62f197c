"""Site icons and terrain textures. Colours are attributes, since pictures have no style sheet."""

from mapgraph.drawing.heraldry import EMBLEMS
from mapgraph.native import Terrain
from mapgraph.sites import Site

INK = "#2a251b"
PAPER = "#fbf5e3"
LAND = "#e9dfc1"
SEA = "#a7c3c4"
FIRE = "#ff5a1f"
EMBER = "#ffe9a3"

SITE_ICONS = {
    Site.MANUFACTORUM: "M3 21V11l5 3v-3l5 3v-3l3 1.8V3h4v18z",
    Site.BASTION: (
        "M5 3h3.2v3h2.2V3h3.2v3h2.2V3H19v6l-2 2v7l2 1v2h-5v-4a2 2 0 00-4 0v4H5v-2l2-1v-7L5 9z"
    ),
    Site.SPACEPORT: (
        "M12 1c3 3 4 7 3.6 12L19 17v4l-4.5-2.5h-5L5 21v-4l3.4-4C8 8 9 4 12 1zm-1.5 19h3L12 23.5z"
    ),
    Site.POWER_SOURCE: "M14 1L4.5 13.5h6L9 23l10.5-13.5h-6.5z",
    Site.HIVE: "M12 0l2 6v5l1.5-1V7l2.5 3v5l3 1v5H3v-5l3-1v-5l2.5-3v3l1.5 1V6z",
}
# A gem, centred on the origin and as large as a site's badge.
ARTEFACT = (
    f'<path d="M-6-9H6l5 7L0 11-11-2z" fill="#8a3fd1" stroke="{PAPER}" stroke-width="1.6"'
    ' stroke-linejoin="round"/><path d="M-10-2h20M-2-8l-2.5 6L0 10 4.5-2 2-8" fill="none"'
    ' stroke="#e6ccff" stroke-width=".9"/>'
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


def site_badge(site: Site) -> str:
    """Centred on the origin, 24 units across."""
    disc, mark = ("#f3c75e", INK) if site == Site.HIVE else (INK, PAPER)
    return (
        f'<circle r="11.5" fill="{disc}" stroke="{mark}" stroke-width="1.2"/>'
        f'<path d="{SITE_ICONS[site]}" fill="{mark}" transform="scale(.68) translate(-12 -12)"/>'
    )


def definitions() -> str:
    textures = (
        f'<pattern id="terrain-{name}" width="44" height="44" patternUnits="userSpaceOnUse">'
        f'<rect x="-1" y="-1" width="46" height="46" fill="{tint}"/>'
        f'<path d="{marks}" fill="none" stroke="{stroke}" stroke-linecap="round"'
        ' stroke-linejoin="round"/></pattern>'
        for name, (tint, stroke, marks) in TERRAINS.items()
    )
    sites = (f'<g id="site-{site}">{site_badge(site)}</g>' for site in Site)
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
    return "<defs>" + "".join((*textures, *sites, *emblems, hatch)) + "</defs>"
