from mapgraph.remarks import MapError
from rulekit.text import gettext_noop

MAX_BYTES = 20 * 1024 * 1024
MAX_DEPTH = 64
MAX_SHAPES = 100_000
MAX_POINTS = 2_000_000


def check_bytes(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise MapError(gettext_noop("This file is over the limit of 20 MB."))


def too_deep() -> MapError:
    return MapError(
        gettext_noop("This file is nested deeper than the limit of %(limit)s levels."),
        limit=MAX_DEPTH,
    )


def check_shapes(shapes: int, points: int = 0) -> None:
    if shapes > MAX_SHAPES or points > MAX_POINTS:
        raise MapError(
            gettext_noop("This file is over the limit of %(shapes)s shapes or %(points)s points."),
            shapes=MAX_SHAPES,
            points=MAX_POINTS,
        )
