"""Territories with no map, as cards grouped by who holds them."""

import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice

from msgspec import Struct

from mapgraph.drawing.ground import shortened
from mapgraph.drawing.heraldry import COLOURS, EMBLEMS
from mapgraph.drawing.scene import Realm
from mapgraph.drawing.symbols import INK, PAPER, icon_badge
from mapgraph.icons import Icon

COLUMNS = 4
GAP, INSET = 14, 12
HEADING, TITLE, LINE = 44, 44, 19
LETTERS_A_LINE, LONGEST_NAME, MOST_LINES = 35, 21, 10
FREE = "#8d8873"


class Card(Struct, frozen=True):
    id: str
    name: str
    value: int = 1
    icon: Icon | None = None
    site: str = ""
    # What it gives: rules in words, then figures.
    boons: tuple[str, ...] = ()
    gains: tuple[str, ...] = ()
    # What is happening to it.
    tags: tuple[str, ...] = ()


class Hand(Struct, frozen=True):
    """One realm's cards. With no realm, the free ones."""

    title: str
    realm: Realm | None
    cards: tuple[Card, ...]

    @property
    def fill(self) -> str:
        return COLOURS[self.realm.colour].fill if self.realm else FREE


def draw_hands(hands: Sequence[Hand], width: int) -> tuple[str, int]:
    """Small hands share a shelf. Returns the drawing and its height."""
    step, parts = (width + GAP) / COLUMNS, []
    column = top = bottom = 0
    for hand in hands:
        across = min(len(hand.cards), COLUMNS)
        if column + across > COLUMNS:
            column, top = 0, bottom
        drawing, height = _hand(hand, across, step)
        parts.append(f'<g transform="translate({column * step:.0f} {top})">{drawing}</g>')
        column, bottom = column + across, max(bottom, top + height)
    return "".join(parts), bottom


def _hand(hand: Hand, across: int, step: float) -> tuple[str, int]:
    title = escape(shortened(hand.title, LONGEST_NAME * across))
    parts = [
        _crest(hand.realm) if hand.realm else "",
        f'<text x="{34 if hand.realm else 0}" y="31" font-size="21" font-weight="700"'
        f' fill="{INK}">{title}</text>',
    ]
    top, cards = HEADING, iter(hand.cards)
    while row := [(card, list(islice(_lines(card), MOST_LINES))) for card in islice(cards, across)]:
        height = TITLE + LINE * max(len(lines) for _, lines in row) + INSET // 2
        for at, (card, lines) in enumerate(row):
            face = _card(card, lines, hand.fill, step - GAP, height)
            parts.append(f'<g transform="translate({at * step:.0f} {top})">{face}</g>')
        top += height + GAP
    return "".join(parts), top


def _crest(realm: Realm) -> str:
    colour = COLOURS[realm.colour]
    return (
        f'<rect x="1" y="11" width="25" height="25" rx="4" fill="{colour.ink}"'
        f' stroke="{colour.fill}" stroke-width="3"/><path d="{EMBLEMS[realm.emblem].path}"'
        ' fill="#fff" fill-rule="evenodd" transform="translate(5.7 15.7) scale(.65)"/>'
    )


def _lines(card: Card) -> Iterator[tuple[str, int]]:
    """Each with its weight. The boons come last, since they are what may be cut short."""
    texts = [(text, 700) for text in (card.site, *card.tags, *card.gains)]
    for text, weight in (*texts, (" ".join(card.boons), 400)):
        for line in textwrap.wrap(text, LETTERS_A_LINE, max_lines=MOST_LINES - 3, placeholder="…"):
            yield line, weight


def _card(card: Card, lines: list[tuple[str, int]], fill: str, width: float, height: int) -> str:
    name = card.name + (f" ★{card.value}" if card.value != 1 else "")
    name = shortened(name, 2 * LONGEST_NAME)
    size = 19 * min(1, LONGEST_NAME / len(name))
    badge = (
        card.icon and f'<g transform="translate({width - 22:.0f} 27)">{icon_badge(card.icon)}</g>'
    )
    text = "".join(
        f'<text x="{INSET}" y="{TITLE + 11 + at * LINE}" font-size="15" font-weight="{weight}">'
        f"{escape(line)}</text>"
        for at, (line, weight) in enumerate(lines)
    )
    return (
        f'<rect width="{width:.0f}" height="{height}" rx="6" fill="{PAPER}" stroke="{fill}"'
        f' stroke-width="2"/><rect width="{width:.0f}" height="9" rx="4" fill="{fill}"/>'
        f'{badge or ""}<g fill="{INK}"><text x="{INSET}" y="34" font-size="{size:.1f}"'
        f' font-weight="700">{escape(name)}</text>{text}</g>'
    )
