"""A library map's sketch: saved as it is drawn, and made into sectors when it is done."""

from functools import lru_cache

import msgspec
import numpy as np

from atlas import services
from atlas.models import LibraryMap, Picture
from mapgraph.native import Backdrop
from mapgraph.remarks import MapError
from mapgraph.sketch.growing import resistance
from mapgraph.sketch.marks import Grid, Sketch
from mapgraph.sketch.sectors import Shapes, sketched_map, sketched_shapes
from rulekit.text import gettext_noop

HEXES_ACROSS = 11


@lru_cache(maxsize=4)
def _ground(picture: bytes) -> np.ndarray:
    return resistance(picture)


def picture_of(kept: LibraryMap) -> Picture:
    if kept.picture is None or kept.sketch is None:
        raise MapError(gettext_noop("This map was not made from a picture."))
    return kept.picture


def sketch_of(kept: LibraryMap) -> Sketch:
    if kept.sketch:
        return msgspec.convert(kept.sketch, Sketch)
    picture = picture_of(kept)
    size = max(round((picture.width * picture.height) ** 0.5 / HEXES_ACROSS), 10)
    return Sketch(grid=Grid(size, size / 2, round(size * 0.58)))


def shapes_of(kept: LibraryMap, sketch: Sketch) -> Shapes:
    picture = picture_of(kept)
    size = Backdrop(picture.width, picture.height)
    return sketched_shapes(sketch, size, lambda: _ground(bytes(picture.data)))


def save_sketch(kept: LibraryMap, sketch: Sketch) -> None:
    picture_of(kept)
    kept.sketch = msgspec.to_builtins(sketch)
    kept.save(update_fields=["sketch", "changed_at"])


def use_sketch(kept: LibraryMap, sketch: Sketch) -> None:
    """The sketch is saved first, so a refusal loses none of it."""
    save_sketch(kept, sketch)
    services.replace_document(kept, sketched_map(shapes_of(kept, sketch), sketch, kept.native()))
