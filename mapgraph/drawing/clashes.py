"""Battles on the map: a glowing front, and an arrow."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapgraph.drawing.heraldry import COLOURS
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.paths import number, path_data
from mapgraph.drawing.scene import Clash
from mapgraph.drawing.symbols import EMBER, FIRE, PAPER
from mapgraph.icons import ICONS
from rulekit.setting import DEFAULT_SETTING, Setting

LONGEST_FLIGHT = 130
FLAME = "M12 0c0 6 8 8 8 15a8 8 0 01-16 0q0-5 4-9l1.5 4Q12 6 12 0zm0 13c-5 5-2 8 0 8s5-3 0-8z"


class Stretch(NamedTuple):
    """A part of a front line."""

    data: str
    points: np.ndarray
    bounds: tuple[float, float, float, float]


def _stretch(line: BaseGeometry) -> Stretch:
    return Stretch(path_data(line), shapely.get_coordinates(line), line.bounds)


@lru_cache(maxsize=32)
def _borders(layout: Layout) -> dict[tuple[str, str], Stretch]:
    """All at a map's first battle, since shapely is far quicker over many than over one."""
    return {pair: _stretch(line) for pair, line in layout.border_lines().items()}


def front_line(layout: Layout, clash: Clash) -> list[Stretch]:
    if clash.source is None:
        return [_stretch(layout.shapes[clash.target].boundary)]
    borders = {
        (min(own, other), max(own, other))
        for front, enemy in (
            (clash.attacker_front, clash.defender),
            (clash.defender_front, clash.attacker),
        )
        for own in front
        for other in layout.next_to[own] & enemy.sectors
    }
    return [_borders(layout)[pair] for pair in sorted(borders)]


@lru_cache(maxsize=512)
def front(layout: Layout, clash: Clash) -> str:
    data = "".join(stretch.data for stretch in front_line(layout, clash))
    # Wide, faint strokes make the glow: a blur filter would slow panning on a phone.
    strokes = "".join(
        f'<path d="{data}" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>'
        for colour, width, opacity in ((FIRE, 15, 0.3), (FIRE, 7.5, 0.85), (EMBER, 2.6, 1))
    )
    return (
        f'<g class="front" fill="none" stroke-linecap="round" stroke-linejoin="round">{strokes}</g>'
    )


@lru_cache(maxsize=512)
def arrow(layout: Layout, clash: Clash, setting: Setting = DEFAULT_SETTING) -> str:
    """From the staked sector. A distant attack comes in from the direction of the attacker."""
    target = layout.spots[clash.target]
    origins = [
        layout.spots[s] for s in ([clash.source] if clash.source else clash.attacker.sectors)
    ]
    x, y = min(
        ((spot.x, spot.y) for spot in origins),
        key=lambda at: (math.dist(at, (target.x, target.y)), at),
        default=(target.x - 70, target.y - 70),
    )
    span = math.dist((x, y), (target.x, target.y))
    angle = math.degrees(math.atan2(target.y - y, target.x - x))
    clear = min(13, span / 6)
    length = span - 2 * clear if clash.source else min(span - 2 * clear, LONGEST_FLIGHT)
    size = min(max(length / 42, 0.45), 1.1)
    ink, tail = COLOURS[clash.attacker.colour].ink, number(-length / size)
    if clash.source:
        body = f'<path d="M0 0l-17-14v7L{tail} -3v6L-17 7v7z"/>'
    else:
        body = _from_afar(setting, length / size, ink, angle)
    return (
        f'<g class="arrow" transform="translate({number(target.x)} {number(target.y)})'
        f' rotate({angle:.0f}) translate({number(-clear)} 0) scale({size:.2f})" fill="{ink}"'
        f' stroke="{PAPER}" stroke-width="2" stroke-linejoin="round">{body}</g>'
    )


def _from_afar(setting: Setting, length: float, ink: str, angle: float) -> str:
    """A flight path; a raid's tracks, from a fire; or a landing's waves, from a ship."""
    trail, dashes, head, sign = f"M-14 0H{number(-length)}", "7 8", "M0 0l-22-14 6 14-6 14z", ""
    if setting == "fantasy":
        dashes, head, sign = ".1 9", "M0 0q-10-3-22-15 7 11 2 15 5 4-2 15Q-10 3 0 0z", FLAME
    elif setting == "historical":
        trail = "M-14 0q-5-7-10 0" + "t-10 0" * int(max(length - 24, 0) / 10)
        dashes, head, sign = "none", "M0 0l-18-12v24z", ICONS["ship"].path
    line = f'd="{trail}" fill="none" stroke-dasharray="{dashes}" stroke-linecap="round"'
    body = (
        f'<path {line} stroke-width="7"/><path {line} stroke="{ink}" stroke-width="4"/>'
        f'<path d="{head}"/>'
    )
    if sign:
        # Upright, whichever way the attack comes.
        body += (
            f'<g transform="translate({number(-length * 0.6)} 0) rotate({-angle:.0f})">'
            f'<circle r="15"/><path d="{sign}" fill="{PAPER}" fill-rule="evenodd" stroke="none"'
            ' transform="scale(.85) translate(-12 -12)"/></g>'
        )
    return body
