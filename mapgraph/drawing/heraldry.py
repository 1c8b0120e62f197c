"""The colours and emblems of realms. Emblems are paths on a 24-unit square."""

from typing import NamedTuple

from rulekit.text import gettext_noop


class Colour(NamedTuple):
    name: str
    fill: str
    # Dark enough to carry white text, and to outline the fill.
    ink: str


class Emblem(NamedTuple):
    name: str
    path: str


COLOURS = {
    "crimson": Colour(gettext_noop("Crimson"), "#d8453e", "#861d19"),
    "cobalt": Colour(gettext_noop("Cobalt"), "#3f78d6", "#1a3f85"),
    "gold": Colour(gettext_noop("Gold"), "#f0bd24", "#715400"),
    "forest": Colour(gettext_noop("Forest green"), "#3a9a52", "#17572a"),
    "violet": Colour(gettext_noop("Violet"), "#9460d0", "#4f2682"),
    "orange": Colour(gettext_noop("Orange"), "#f0802b", "#8a3d00"),
    "teal": Colour(gettext_noop("Teal"), "#1fb3ae", "#075c5a"),
    "rose": Colour(gettext_noop("Rose"), "#ee7fb4", "#8f2559"),
    "slate": Colour(gettext_noop("Slate"), "#667385", "#2b3440"),
    "lime": Colour(gettext_noop("Lime"), "#a6c92f", "#4a5e05"),
    "umber": Colour(gettext_noop("Umber"), "#96613a", "#4f2d12"),
    "sky": Colour(gettext_noop("Sky blue"), "#79c3f0", "#16587f"),
    "plum": Colour(gettext_noop("Plum"), "#9b3070", "#56123b"),
    "mint": Colour(gettext_noop("Mint"), "#7fdcae", "#1b6342"),
    "navy": Colour(gettext_noop("Navy"), "#39448f", "#1a2052"),
    "black": Colour(gettext_noop("Black"), "#38342f", "#14120f"),
}

EMBLEMS = {
    "star": Emblem(
        gettext_noop("Star"),
        "M12 1l3.2 7.3 7.8.8-5.9 5.3 1.7 7.8-6.8-4-6.8 4 1.7-7.8L1 9.1l7.8-.8z",
    ),
    "crown": Emblem(gettext_noop("Crown"), "M1 6l6 5 5-8 5 8 6-5-2.5 12h-17zM3.5 19.5h17V22h-17z"),
    "skull": Emblem(
        gettext_noop("Skull"),
        "M12 1.5C6.5 1.5 3 5 3 10c0 3 1.4 5.2 3.5 6.5V22H9v-3h1.7v3h2.6v-3H15v3h2.5v-5.5"
        "C19.6 15.2 21 13 21 10c0-5-3.5-8.5-9-8.5zM8.2 8.5a2.4 2.4 0 100 4.8 2.4 2.4 0 000-4.8z"
        "m7.6 0a2.4 2.4 0 100 4.8 2.4 2.4 0 000-4.8z",
    ),
    "moon": Emblem(gettext_noop("Crescent"), "M14 1.5A10.5 10.5 0 1022.5 16 8.6 8.6 0 0114 1.5z"),
    "sword": Emblem(
        gettext_noop("Sword"), "M12 0l3 4v11h5v3h-6.4v3.5L15 24H9l1.4-2.5V18H4v-3h5V4z"
    ),
    "flame": Emblem(
        gettext_noop("Flame"),
        "M12 0c1 5 8 8 8 15a8 8 0 01-16 0c0-3 1.5-5 3.5-7 .2 2 1 3 2 3.5C9 7 10 3 12 0z",
    ),
    "eye": Emblem(
        gettext_noop("Eye"),
        "M0 12Q12-3 24 12 12 27 0 12zm12-5a5 5 0 100 10 5 5 0 000-10zm0 2.5a2.5 2.5 0 110 5 "
        "2.5 2.5 0 010-5z",
    ),
    "cross": Emblem(
        gettext_noop("Cross"), "M7 1h10l-3.2 9.2L23 7v10l-9.2-3.2L17 23H7l3.2-9.2L1 17V7l9.2 3.2z"
    ),
    "wings": Emblem(
        gettext_noop("Wings"),
        "M0 4l9.5 4L12 4l2.5 4L24 4l-2 6-3 1 1 3-4 .5-1 2L17 21l-5-2-5 2 2-4.5-1-2L4 14l1-3-3-1z",
    ),
    "anchor": Emblem(
        gettext_noop("Anchor"),
        "M12 0a3 3 0 011.6 5.5V7H18v3h-4.4v9.5c2.4-.4 4-1.8 4.9-3.5L16 15l6.5-3c0 7-4 10-10.5 "
        "12C5.5 22 1.5 19 1.5 12L8 15l-2.5 1c.9 1.7 2.5 3.1 4.9 3.5V10H6V7h4.4V5.5A3 3 0 0112 0z",
    ),
    "diamond": Emblem(
        gettext_noop("Diamond"), "M12 0l10 12-10 12L2 12zm0 7.5L8.3 12l3.7 4.5 3.7-4.5z"
    ),
    "claw": Emblem(
        gettext_noop("Claws"),
        "M9 1Q8 12 1 20 0 9 9 1zm7 0q-1 13-8 22Q7 10 16 1zm7 3q-1 11-8 19-1-11 8-19z",
    ),
    "sun": Emblem(
        gettext_noop("Sunburst"),  # Not "Sun", whose translation would replace Sunday's in dates.
        "M12 0l2.4 6.2 6.1-2.7-2.7 6.1L24 12l-6.2 2.4 2.7 6.1-6.1-2.7L12 24l-2.4-6.2-6.1 "
        "2.7 2.7-6.1L0 12l6.2-2.4-2.7-6.1 6.1 2.7zm0 9a3 3 0 100 6 3 3 0 000-6z",
    ),
    "chevrons": Emblem(
        gettext_noop("Chevrons"), "M12 1l10 7v5.5l-10-7-10 7V8zm0 9.5l10 7V23l-10-7-10 7v-5.5z"
    ),
    "hammer": Emblem(gettext_noop("Hammer"), "M2 2h20v9h-7.8v13H9.8V11H2z"),
    "tree": Emblem(gettext_noop("Tree"), "M12 0l7 9h-3l6 10h-8v5h-4v-5H2L8 9H5z"),
    "ring": Emblem(
        gettext_noop("Ring"),
        "M12 1a11 11 0 100 22 11 11 0 000-22zm0 5.5a5.5 5.5 0 110 11 5.5 5.5 0 010-11z",
    ),
    "hourglass": Emblem(gettext_noop("Hourglass"), "M3 1h18v3l-7 8 7 8v3H3v-3l7-8-7-8z"),
    "trident": Emblem(
        gettext_noop("Trident"),
        "M12 0l3 5h-1.4v7H18V6l-1.5-.5L21 1v14h-7.4v9h-3.2v-9H3V1l4.5 4.5L6 6v6h4.4V5H9z",
    ),
}
