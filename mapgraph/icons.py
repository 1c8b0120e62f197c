"""The icons that a kind of site can have. Each is one even-odd path in a square of 24 units."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from rulekit.text import gettext_noop


class Drawing(NamedTuple):
    name: str
    path: str
    # A great prize, drawn on gold.
    is_gilded: bool = False
    # Offered only in science fiction.
    is_futuristic: bool = False


PLAIN_MARK = "mark"
ICONS = {
    PLAIN_MARK: Drawing(gettext_noop("Plain mark"), "M12 3l9 9-9 9-9-9zm0 6l-3 3 3 3 3-3z"),
    "flag": Drawing(gettext_noop("Pennant"), "M5 1h2.5v2H22l-4.5 5.5L22 14H7.5v9H5z"),
    "tower": Drawing(
        gettext_noop("Tower"),
        "M5 3h3.2v3h2.2V3h3.2v3h2.2V3H19v6l-2 2v7l2 1v2h-5v-4a2 2 0 00-4 0v4H5v-2l2-1v-7L5 9z",
    ),
    "castle": Drawing(
        gettext_noop("Castle"),
        "M2 21V8l3-6 3 6v3h1.5V9H11v2h2V9h1.5v2H16V8l3-6 3 6v13h-7.5v-4a2.5 2.5 0 00-5 0v4z",
    ),
    "fort": Drawing(
        gettext_noop("Star fort"),
        "M1.5 1.5L9 3v2.5h6V3l7.5-1.5L21 9h-2.5v6H21l1.5 7.5L15 21v-2.5H9V21"
        "l-7.5 1.5L3 15h2.5V9H3zM9 9v6h6V9z",
    ),
    "beacon": Drawing(
        gettext_noop("Beacon"),
        "M12 0c0 2.5 3.5 3.5 3.5 6.5q0 1.5-1 2.5h-5Q7 6 10 3l.8 2Q12 3 12 0z"
        "M6 10h12l-3 3.5 1.5 9.5h-3v-4h-3v4h-3L9 13.5z",
    ),
    "tent": Drawing(gettext_noop("Tent"), "M11 1h6l-4 3v2l10 15H1L11 6zm1 11l-3.5 9h7z"),
    "house": Drawing(gettext_noop("House"), "M12 2l5 4.5V3h3v6.2l3 2.8h-3v9h-6v-7h-4v7H4v-9H1z"),
    "church": Drawing(
        gettext_noop("Chapel"),
        "M11 0h2v2h2v2h-2v2l3 4v3l5 3v6h-7v-4a2 2 0 00-4 0v4H3v-6l5-3v-3l3-4V4H9V2h2z",
    ),
    "temple": Drawing(
        gettext_noop("Temple"),
        "M12 1l10 6v2H2V7zM4 10h3v8H4zm6.5 0h3v8h-3zm6.5 0h3v8h-3zM2 19h20v3H2z",
    ),
    "bridge": Drawing(
        gettext_noop("Bridge"),
        "M1 5h3v3q8-3 16 0V5h3v14h-5a6 7 0 00-12 0H1z",
    ),
    "factory": Drawing(gettext_noop("Factory"), "M3 21V11l5 3v-3l5 3v-3l3 1.8V3h4v18z"),
    "anvil": Drawing(
        gettext_noop("Anvil"), "M0 7h7V5h16v4q-6 1-6 4t4 4v3h-5q-2.5-2-5 0H6v-3q4-1 4-4.5Q2 12 0 7z"
    ),
    "pick": Drawing(
        gettext_noop("Pickaxe"),
        "M5 3q7-2 11.5 2L18 3.5 20.5 6 19 7.5Q23 12 21 19q-1.5-5.5-5-8.5L4.5 22 2 19.5"
        " 13.5 8Q10.5 4.5 5 3z",
    ),
    "wheat": Drawing(
        gettext_noop("Wheat"),
        "M12 0q3.5 3.5 0 7-3.5-3.5 0-7zM5 5q6 .5 6 6-6-.5-6-6zm14 0q0 5.5-6 6 0-5.5 6-6z"
        "M5 11q6 .5 6 6-6-.5-6-6zm14 0q0 5.5-6 6 0-5.5 6-6zM11 17h2v7h-2z",
    ),
    "tree": Drawing(
        gettext_noop("Tree"), "M12 0l5.5 7H15l5 6h-3l4.5 6h-8v4h-3v-4h-8L7 13H4l5-6H6.5z"
    ),
    "mountain": Drawing(
        gettext_noop("Mountain"), "M9.5 2l6 10.5L18 9l5 11H1zm0 4.5L7 11.5l2.5-1 2.5 1z"
    ),
    "drop": Drawing(
        gettext_noop("Drop of water"),
        "M12 1q7.5 9 7.5 14a7.5 7.5 0 01-15 0Q4.5 10 12 1zM7 15q0 5 5 5v-2q-3 0-3-3z",
    ),
    "anchor": Drawing(
        gettext_noop("Anchor"),
        "M12 0a3.3 3.3 0 011.3 6.3V8H17v2.4h-3.7v9q4-.6 5.2-3.4L16.5 15l5.5-3v6"
        "l-1.4-.8Q18.5 22 12 23.5 5.5 22 3.4 17.2L2 18v-6l5.5 3-2 1q1.2 2.8 5.2 3.4"
        "v-9H7V8h3.7V6.3A3.3 3.3 0 0112 0zm0 2a1.3 1.3 0 100 2.6A1.3 1.3 0 0012 2z",
    ),
    "ship": Drawing(gettext_noop("Ship"), "M12 0q8 6 8 14h-8zM10.5 4v10H3zM1 16h22l-5 6H6z"),
    "swords": Drawing(
        gettext_noop("Crossed swords"),
        "M2 2l4 .5 6 6.5 6-6.5 4-.5-.5 4-7 6 3.5 3.5 2-2 1.5 1.5-2 2 3 3-2.5 2.5-3-3"
        "-2 2-1.5-1.5 2-2-3.5-3.5L8.5 18l2 2L9 21.5l-2-2-3 3L1.5 20l3-3-2-2L4 13.5l2 2"
        "L9.5 12l-7-6z",
    ),
    "shield": Drawing(
        gettext_noop("Shield"),
        "M12 1q4 3 9 3 .5 14-9 19Q2.5 18 3 4q5 0 9-3zm0 4v14.5q6-4 6.2-12.8Q15 6.4 12 5z",
    ),
    "crosshair": Drawing(
        gettext_noop("Crosshairs"),
        "M12 2a10 10 0 100 20 10 10 0 000-20zm1.2 2.6v4.4h-2.4V4.6a7.5 7.5 0 00-6.2 6.2"
        "H9v2.4H4.6a7.5 7.5 0 006.2 6.2V15h2.4v4.4a7.5 7.5 0 006.2-6.2H15v-2.4"
        "h4.4a7.5 7.5 0 00-6.2-6.2z",
    ),
    "skull": Drawing(
        gettext_noop("Skull"),
        "M12 1c6 0 9.5 4 9.5 9q0 5-4 7v5H15v-3h-1.8v3h-2.4v-3H9v3H6.5v-5q-4-2-4-7C2.5 5 6 1 12 1z"
        "M8 9a2.5 2.5 0 100 5 2.5 2.5 0 000-5zm8 0a2.5 2.5 0 100 5 2.5 2.5 0 000-5z"
        "m-4 4.5l-1.5 3h3z",
    ),
    "coins": Drawing(
        gettext_noop("Coins"),
        "M3 6a9 4 0 0118 0A9 4 0 013 6zm0 3q9 5.5 18 0v3q-9 6.5-18 0zm0 5.5q9 6 18 0V18q-9 7-18 0z",
    ),
    "cross": Drawing(gettext_noop("First aid"), "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z"),
    "book": Drawing(
        gettext_noop("Book"), "M1 4q6-1.5 10 2v15q-4-3-10-2zm22 0v15q-6-1-10 2V6q4-3.5 10-2z"
    ),
    "flask": Drawing(
        gettext_noop("Flask"),
        "M8 1h8v2h-1v5l6 11q1 3-2 3H5q-3 0-2-3L9 8V3H8zm3 2v5.5L8.5 13h7L13 8.5V3z",
    ),
    "stones": Drawing(
        gettext_noop("Standing stones"),
        "M2 4l19-1.5L22 7 2.5 8zM5 9.5l5-.3L9.5 21H3.5zM14 9l5-.3L20.5 21h-6z",
    ),
    "portal": Drawing(
        gettext_noop("Portal"),
        "M3 22V12q0-8 9-12 9 4 9 12v10h-3.5V12q0-5.5-5.5-8.2Q6.5 6.5 6.5 12v10z"
        "M12 8l1.2 4.8L16 14.5l-2.8 1.7L12 21l-1.2-4.8L8 14.5l2.8-1.7z",
    ),
    "bolt": Drawing(gettext_noop("Lightning"), "M14 1L4.5 13.5h6L9 23l10.5-13.5h-6.5z"),
    "mast": Drawing(
        gettext_noop("Radio mast"),
        "M12 5a2.3 2.3 0 011.2 4.2L17.5 23h-3L12 14l-2.5 9h-3l4.3-13.8A2.3 2.3 0 0112 5z"
        "M6 1l1.8 1.8q-3.6 4.5 0 9L6 13.5Q.5 7.3 6 1zm12 0q5.5 6.3 0 12.5l-1.8-1.7"
        "q3.6-4.5 0-9z",
    ),
    "rocket": Drawing(
        gettext_noop("Rocket"),
        "M12 1c3 3 4 7 3.6 12L19 17v4l-4.5-2.5h-5L5 21v-4l3.4-4C8 8 9 4 12 1zm-1.5 19h3L12 23.5z",
        is_futuristic=True,
    ),
    "spires": Drawing(
        gettext_noop("Spires"),
        "M12 0l2 6v5l1.5-1V7l2.5 3v5l3 1v5H3v-5l3-1v-5l2.5-3v3l1.5 1V6z",
        True,
    ),
    "crown": Drawing(gettext_noop("Crown"), "M1 5l6 6 5-9 5 9 6-6-3 12H4zm3 13.5h16V21H4z", True),
    "dome": Drawing(
        gettext_noop("Dome"),
        "M11 0h2v3q5.5 1.5 5.5 7h-13q0-5.5 5.5-7zM3 11h18v2h-1.5v6H22v2.5H2V19h2.5v-6H3z"
        "m4 2v6h2v-6zm4 0v6h2v-6zm4 0v6h2v-6z",
        True,
    ),
}

if TYPE_CHECKING:
    Icon = str
else:
    Icon = Literal[tuple(ICONS)]
