"""A mission's set-up as SVG. Its colours are in brief.css, and no meaning rests on them."""

from html import escape
from math import atan2, degrees, dist
from textwrap import wrap

from missions.rules.mission import Diagram, Mark, Point

# Every table is drawn this wide, so that lettering is one size whatever the game's unit.
WIDTH = 600
MARGIN = 8
LETTER_WIDTH = 10.4
LINE_HEIGHT = 21
MARKER_RADIUS = 11
# From the bottom up.
LAYERS = ("zone", "line", "spot", "arrow", "measure", "label")
PATTERNS = (
    '<defs><pattern id="diagram-a" width="10" height="10" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><path class="texture a" d="M5 0V10"/></pattern>'
    '<pattern id="diagram-b" width="10" height="10" patternUnits="userSpaceOnUse">'
    '<circle class="texture b" cx="5" cy="5" r=".8"/></pattern>'
    '<pattern id="diagram-water" width="20" height="10" patternUnits="userSpaceOnUse">'
    '<path class="texture water" d="M0 5q5-4 10 0t10 0"/></pattern>'
    '<pattern id="diagram-terrain" width="16" height="14" patternUnits="userSpaceOnUse">'
    '<path class="texture terrain" d="M4 10l4-5 4 5"/></pattern></defs>'
)

Box = tuple[float, float, float, float]


def draw(diagram: Diagram) -> str:
    scale = WIDTH / diagram.width
    height = diagram.height * scale
    marks = [
        Mark(m.kind, tuple((x * scale, y * scale) for x, y in m.points), m.label, m.tone, r)
        for m in sorted(diagram.marks, key=lambda mark: LAYERS.index(mark.kind))
        for r in [m.radius * scale]
    ]
    shapes = "".join(f'<g class="d-{m.kind} tone-{m.tone}">{_shape(m)}</g>' for m in marks)
    # A zone's label has the most room to give way, so it is placed last.
    taken = [_spot_box(m) for m in marks if m.kind == "spot" and m.radius <= 2 * MARKER_RADIUS]
    labels = "".join(_label(m, height, taken) for m in reversed(marks) if m.label)
    description = ". ".join(dict.fromkeys(mark.label for mark in marks if mark.label))
    return (
        f'<svg class="diagram" role="img" aria-label="{escape(description or diagram.caption)}" '
        f'viewBox="{-MARGIN} {-MARGIN} {WIDTH + 2 * MARGIN} {height + 2 * MARGIN:.0f}">{PATTERNS}'
        f'<rect class="ground" width="{WIDTH}" height="{height:.1f}"/>{shapes}'
        f'<rect class="rim" width="{WIDTH}" height="{height:.1f}" rx="2"/>{labels}</svg>'
    )


def _shape(mark: Mark) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in mark.points)
    line = f'<polyline points="{points}"/>'
    match mark.kind:
        case "zone":
            return _area(f'polygon points="{points}"', mark)
        case "spot":
            x, y = mark.points[0]
            circle = f'circle cx="{x:.1f}" cy="{y:.1f}"'
            return _area(f'{circle} r="{mark.radius or MARKER_RADIUS:.1f}"', mark)
        case "arrow":
            return line + _head(mark.points[-2], mark.points[-1], "M4 0l-17-8v16z")
        case "measure":
            start, end, head = mark.points[0], mark.points[-1], "M0-6v12M0 0l-8-3v6z"
            return line + _head(start, end, head) + _head(end, start, head)
        case "line":
            return line
    return ""


def _area(outline: str, mark: Mark) -> str:
    area = f'<{outline} class="area"/>'
    if mark.tone in ("neutral", "objective"):
        return area
    return f'{area}<{outline} fill="url(#diagram-{mark.tone})"/>'


def _head(tail: Point, tip: Point, path: str) -> str:
    angle = degrees(atan2(tip[1] - tail[1], tip[0] - tail[0]))
    place = f"translate({tip[0]:.1f} {tip[1]:.1f}) rotate({angle:.0f})"
    return f'<path class="head" d="{path}" transform="{place}"/>'


def _label(mark: Mark, height: float, taken: list[Box]) -> str:
    """Goes in the first of the mark's places that is clear, or else the least crowded."""
    xs = [x for x, _ in mark.points]
    room = max(xs) - min(xs) if mark.kind == "zone" else WIDTH / 2
    lines = wrap(mark.label, max(9, int(room / LETTER_WIDTH)), break_long_words=False) or [""]
    across, down = max(map(len, lines)) * LETTER_WIDTH / 2, len(lines) * LINE_HEIGHT / 2
    boxes = []
    for x, y in _places(mark, across, down):
        x = min(max(x, across + 3), WIDTH - across - 3)
        y = min(max(y, down + 2), height - down - 2)
        boxes.append((x - across, y - down, x + across, y + down))
    box = min(boxes, key=lambda box: sum(_overlap(box, other) for other in taken))
    taken.append(box)
    return "".join(
        f'<text class="d-{mark.kind}" x="{box[0] + across:.1f}" '
        f'y="{box[1] + (row + 0.78) * LINE_HEIGHT:.1f}">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )


def _places(mark: Mark, across: float, down: float) -> list[Point]:
    xs, ys = zip(*mark.points, strict=True)
    x, y = sum(xs) / len(xs), sum(ys) / len(ys)
    if mark.kind == "label":
        return [(x, y)]
    if mark.kind == "zone":
        wide, tall = (max(xs) - min(xs)) / 2 - across - 4, (max(ys) - min(ys)) / 2 - down - 2
        steps = (0, -0.5, 0.5, -1, 1)
        return [(x + i * max(wide, 0), y + j * max(tall, 0)) for i in steps for j in steps]
    gap = (mark.radius or MARKER_RADIUS) + 3 if mark.kind == "spot" else 6
    level = [(x, y - down - gap), (x, y + down + gap)]
    beside = [(x + across + gap, y), (x - across - gap, y)]
    if mark.kind == "spot":
        inside = dist((0, 0), (across, down)) <= mark.radius + 4
        return [(x, y)] if inside else level[::-1] + beside
    return level + beside if max(xs) - min(xs) > max(ys) - min(ys) else beside + level


def _spot_box(mark: Mark) -> Box:
    (x, y), radius = mark.points[0], mark.radius or MARKER_RADIUS
    return x - radius, y - radius, x + radius, y + radius


def _overlap(one: Box, other: Box) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    down = min(one[3], other[3]) - max(one[1], other[1])
    return max(across, 0) * max(down, 0)
