"""Where the graph of points puts its lines, for `campaigns/chronicle/graph.html`."""

from itertools import count

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.features.chronicle.history import Frame
from campaigns.selectors.situation import Situation
from campaigns.views.guards import Context
from mapgraph.drawing.heraldry import COLOURS

WIDTH, LEFT, RIGHT, TOP, FOOT = 620, 40, 400, 18, 34
LABEL_HEIGHT = 24
# Five dashes and four markers give twenty pairs, so no line needs its colour to be told apart.
DASHES = ("none", "9 5", "1 6", "12 5 1 5", "4 5")
MARKERS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "m-4-4h8v8h-8z",
    "m0-5l5 9h-10z",
    "m0-5l5 5l-5 5l-5-5z",
)


def word_frame(frame: Frame, is_series: bool) -> str:
    if frame.moment == "turn":
        turn = _("After battle %(turn)s") if is_series else _("After turn %(turn)s")
        return turn % {"turn": frame.turn}
    start = _("Start") if is_series else _("Deployment")
    return {"deployment": start, "today": _("Today"), "end": _("The end")}[frame.moment]


def points_graph(situation: Situation, past: list[Frame], only: int | None = None) -> Context:
    """With `only`, the others' lines are faint and unnamed. Empty until there is a line to draw."""
    if len(past) < 2:
        return {}
    named = [number for number in situation.players if only in (None, number)]
    named.sort(key=past[-1].points.__getitem__)
    bottom = TOP + max(240 if only else 320, LABEL_HEIGHT * len(named))
    ticks = _ticks([points for frame in past for points in frame.points.values()])
    xs = [LEFT + (RIGHT - LEFT) * at // (len(past) - 1) for at in range(len(past))]

    def height(points: int) -> int:
        return bottom - (bottom - TOP) * (points - ticks[0]) // (ticks[-1] - ticks[0])

    ends = _spread([height(past[-1].points[number]) for number in named], bottom)
    label_at = dict(zip(named, ends, strict=True))
    lines = []
    for at, (number, player) in enumerate(situation.players.items()):
        values = [frame.points[number] for frame in past]
        spots = [f"{x} {height(value)}" for x, value in zip(xs, values, strict=True)]
        lines.append(
            {
                "player": player,
                "name": Truncator(player.name).chars(19),
                "colour": COLOURS[player.shown_colour],
                "dash": DASHES[at % len(DASHES)],
                "marker": MARKERS[at % len(MARKERS)],
                "spots": spots,
                "label_at": label_at.get(number),
            }
        )
    every = len(past) // 10 + 1
    short = {"deployment": _("Start"), "today": _("Now"), "end": _("End")}
    return {
        "width": WIDTH,
        "height": bottom + FOOT,
        "left": LEFT,
        "right": RIGHT,
        "foot": bottom + FOOT - 10,
        "levels": [(tick, height(tick)) for tick in ticks],
        "columns": [
            (short.get(frame.moment, frame.turn), x)
            for at, (frame, x) in enumerate(zip(past, xs, strict=True))
            if at == len(past) - 1 or (at % every == 0 and at + every < len(past))
        ],
        "figures": [
            (
                word_frame(frame, situation.campaign.is_series),
                [frame.points[n] for n in sorted(named)],
            )
            for frame in past
        ],
        "lines": [line for line in lines if line["label_at"] is not None],
        "others": [line for line in lines if line["label_at"] is None],
    }


def _ticks(values: list[int]) -> range:
    """Round numbers from zero or below, to the highest value or above."""
    low, high = min(0, *values), max(1, *values)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * 6 >= high - low)
    return range(low // step * step, high + step, step)


def _spread(heights: list[int], bottom: int) -> list[int]:
    """Moves labels apart. They are given from the lowest on the page to the highest."""
    placed: list[int] = []
    for at, height in enumerate(heights):
        room_above = TOP + LABEL_HEIGHT * (len(heights) - 1 - at)
        placed.append(max(room_above, min(height, placed[-1] - LABEL_HEIGHT if placed else bottom)))
    return placed
