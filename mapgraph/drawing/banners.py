"""Each realm's name, on a banner placed where it hides the least."""

from array import array
from collections.abc import Sequence
from functools import lru_cache, partial
from html import escape
from unicodedata import category, east_asian_width

import numpy as np
import shapely

from mapgraph.drawing.clashes import front_line
from mapgraph.drawing.emoji import simplified
from mapgraph.drawing.ground import BADGE_RISE, NOTE_RISE, label_of, label_top, shortened
from mapgraph.drawing.heraldry import COLOURS
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.paths import number
from mapgraph.drawing.scene import Clash, Realm, Scene

HEIGHT = 15
# Widths of bold letters. The name is fitted to their sum, whatever font the reader has.
NARROW, USUAL, CAPITAL, WIDE = 3.4, 6.2, 7.2, 9.8
LONGEST_NAME = 24
NEAREST_SECTORS = 10
KEPT_PLACES = 40
GLOW = 8
# For hiding a whole label, however short: a number is lost sooner than a name.
LABEL_COST = 12_000

Point = tuple[float, float]
# Every x, then every y: a list of points would take five times the memory.
Places = tuple[Sequence[float], Sequence[float]]


@lru_cache(maxsize=32)
def _lettering(layout: Layout) -> np.ndarray:
    """Left, top, right, bottom and the cost of covering it, for each label and badge."""
    boxes: list[tuple[float, ...]] = []
    for sector in layout.chart.sectors:
        spot = layout.spots[sector.id]
        lines, size = label_of(sector, spot, bool(layout.backdrop))
        half, top = 0.28 * size * max(map(len, lines)) + 3, label_top(spot) + 1
        tall = size * len(lines) + 1
        boxes.append((spot.x - half, top, spot.x + half, top + tall, LABEL_COST / 2 / half / tall))
        reach, y = 11 * spot.scale, spot.y - BADGE_RISE * spot.scale
        boxes.append((spot.x - reach, y - reach, spot.x + reach, y + reach, 1.5))
        if sector.note:
            reach, y = 6 * spot.scale, spot.y - NOTE_RISE * spot.scale
            boxes.append(
                (spot.x - reach, y - reach, spot.x + reach, y + reach, LABEL_COST / 4 / reach**2)
            )
    boxes += [(*words.bounds, LABEL_COST / (words.area + 1)) for words in layout.lettering.values()]
    return np.array(boxes)


def banners(layout: Layout, scene: Scene) -> str:
    marked = {*dict(scene.sites), *scene.artefacts}
    clash_of = {side: clash for clash in scene.clashes for side in (clash.attacker, clash.defender)}
    placed: list[tuple[float, float, float]] = []
    parts = []
    for realm in scene.realms:
        if realm.sectors:
            name = shortened(realm.name, LONGEST_NAME)
            half = (_width(name) + 27) / 2
            ranked = partial(_ranked, layout, realm, half, realm.sectors & marked)
            x, y = _first_clear(ranked(None), half, placed)
            # Most battles are fought well away from the banner, and need no second ranking.
            if (clash := clash_of.get(realm)) and _may_hide(layout, clash, x, y, half):
                x, y = _first_clear(ranked(clash), half, placed)
            placed.append((x, y, half))
            parts.append(_banner(realm, name, x, y, half))
    return f'<g class="banners" font-size="10.5" font-weight="700">{"".join(parts)}</g>'


@lru_cache(maxsize=1024)
def _width(name: str) -> float:
    def letter_width(letter: str) -> float:
        if category(letter) in ("Mn", "Me", "Cf"):
            return 0
        if letter in " '’.,:;!-()Iijlíìîïft":
            return NARROW
        if letter in "MWmwÆŒæœ@" or east_asian_width(letter) in "WF":
            return WIDE
        return CAPITAL if letter.isupper() else USUAL

    return sum(map(letter_width, simplified(name)))


def _first_clear(places: Places, half: float, placed: list[tuple[float, float, float]]) -> Point:
    for x, y in zip(*places, strict=True):
        if not any(abs(y - v) < HEIGHT and abs(x - u) < half + w for u, v, w in placed):
            return x, y
    return places[0][0], places[1][0]


@lru_cache(maxsize=1024)
def _may_hide(layout: Layout, clash: Clash, x: float, y: float, half: float) -> bool:
    arrow = _arrow_box(layout, clash)[:4]
    wide, tall = half + GLOW, HEIGHT / 2 + GLOW
    return any(
        left < x + wide and x - wide < right and top < y + tall and y - tall < bottom
        for left, top, right, bottom in (arrow, *(s.bounds for s in front_line(layout, clash)))
    )


@lru_cache(maxsize=2048)
def _ranked(
    layout: Layout, realm: Realm, half: float, marked: frozenset[str], clash: Clash | None
) -> Places:
    """Best first. It depends on this realm alone, so a move elsewhere costs it nothing."""
    places, cost = _peacetime_places(layout, realm.sectors - realm.isolated, half, marked)
    if clash:
        cost = cost + _covered(places, half, _battle_boxes(layout, clash))
    xs, ys = places[np.argsort(cost, kind="stable")[:KEPT_PLACES]].T.tolist()
    return array("d", xs), array("d", ys)


@lru_cache(maxsize=2048)
def _peacetime_places(
    layout: Layout, homeland: frozenset[str], half: float, marked: frozenset[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The best places and their costs, with enough to spare for a battle to cover some."""
    taken = [_box(*_middle(layout, sector, sector), 20, 16, 3) for sector in marked]
    places, cost = _places(layout, homeland, half)
    cost += _covered(places, half, _near(places, half, np.vstack([_lettering(layout), *taken])))
    best = np.argsort(cost, kind="stable")[: 3 * KEPT_PLACES]
    return places[best], cost[best]


@lru_cache(maxsize=8)
def _battle_boxes(layout: Layout, clash: Clash) -> np.ndarray:
    points = (point for stretch in front_line(layout, clash) for point in stretch.points.tolist())
    cells = {(x // GLOW * GLOW, y // GLOW * GLOW) for x, y in points}
    glow = [(x, y, x + GLOW, y + GLOW, 4) for x, y in sorted(cells)]
    return np.array([_arrow_box(layout, clash), *glow])


def _arrow_box(layout: Layout, clash: Clash) -> list[float]:
    return _box(*_middle(layout, clash.source or clash.target, clash.target), 26, 26, 4)


def _near(places: np.ndarray, half: float, boxes: np.ndarray) -> np.ndarray:
    """The boxes that a banner at one of these places might hide."""
    reach = half, HEIGHT / 2
    inside = (boxes[:, :2] < places.max(0) + reach) & (boxes[:, 2:4] > places.min(0) - reach)
    return np.asarray(boxes[inside.all(axis=1)])


def _covered(places: np.ndarray, half: float, boxes: np.ndarray) -> np.ndarray:
    """What a banner at each place would cost for the parts of these boxes that it hides."""
    x, y = places[:, :1], places[:, 1:]
    left, top, right, bottom, cost = boxes.T
    across = np.minimum(x + half, right) - np.maximum(x - half, left)
    down = np.minimum(y + HEIGHT / 2, bottom) - np.maximum(y - HEIGHT / 2, top)
    return np.asarray((np.maximum(across, 0) * np.maximum(down, 0) * cost).sum(axis=1))


def _middle(layout: Layout, a: str, b: str) -> tuple[float, float]:
    p, q = layout.spots[a], layout.spots[b]
    return (p.x + q.x) / 2, (p.y + q.y) / 2 - BADGE_RISE


def _box(x: float, y: float, half_width: float, half_height: float, cost: float) -> list[float]:
    return [x - half_width, y - half_height, x + half_width, y + half_height, cost]


def _places(layout: Layout, homeland: frozenset[str], half: float) -> tuple[np.ndarray, np.ndarray]:
    """Places for a banner, and what each costs for straying off the land or from its middle."""
    land = layout.land(homeland)
    spots = np.array([(layout.spots[s].x, layout.spots[s].y) for s in sorted(homeland)])
    middle = spots.mean(axis=0)
    nearest = spots[np.argsort(np.linalg.norm(spots - middle, axis=1))[:NEAREST_SECTORS]]
    shifts = np.array(
        [(dx, dy) for dx in (-40, -20, 0, 20, 40) for dy in (-42, -34, -27, -7, 28, 33, 41)]
    )
    places = (nearest[:, None] + shifts[None]).reshape(-1, 2)
    places[:, 0] = places[:, 0].clip(half, max(layout.width - half, half))
    along = places[:, :1] + np.linspace(-half, half, 7)
    astray = 1 - shapely.contains_xy(land, along, places[:, 1:]).mean(axis=1)
    return places, astray * half * HEIGHT * 2 + np.linalg.norm(places - middle, axis=1)


@lru_cache(maxsize=1024)
def _banner(realm: Realm, name: str, x: float, y: float, half: float) -> str:
    return (
        f'<g transform="translate({number(x - half)} {number(y)})" fill="#fff">'
        f'<rect y="{-HEIGHT / 2}" width="{number(2 * half)}" height="{HEIGHT}" rx="3"'
        f' fill="{COLOURS[realm.colour].ink}" stroke="#fbf5e3" stroke-width=".8"/>'
        f'<use href="#emblem-{realm.emblem}" transform="translate(11 0) scale(.46)"/>'
        f'<text x="20.5" y="3.7" textLength="{number(_width(name))}"'
        f' lengthAdjust="spacingAndGlyphs">{escape(name)}</text></g>'
    )
