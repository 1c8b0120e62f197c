"""A library map's sketch: saved as it is drawn, and made into sectors when it is done."""

from functools import lru_cache

import msgspec
import numpy as np
from django.db import transaction
from django.shortcuts import get_object_or_404

from atlas import services
from atlas.models import LibraryMap, Picture
from mapgraph.native import Backdrop
from mapgraph.pictures import decoding
from mapgraph.remarks import MapError
from mapgraph.sketch.growing import resistance
from mapgraph.sketch.marks import Grid, Sketch
from mapgraph.sketch.sectors import Shapes, sketched_map, sketched_shapes
from rulekit.text import gettext_noop
from web.seen import is_stale

HEXES_ACROSS = 11


@lru_cache(maxsize=4)
def _ground(picture: bytes) -> np.ndarray:
    return decoding(resistance, picture)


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


class Overtaken(Exception):
    """Other marks have been saved since the sender's page saw them."""


def as_seen(sketch: Sketch) -> bytes:
    """Through its types, so that 2 and 2.0 are alike."""
    return msgspec.json.encode(msgspec.convert(msgspec.to_builtins(sketch), Sketch))


def save_sketch(kept: LibraryMap, sketch: Sketch, seen: str | None = None) -> None:
    picture_of(kept)
    with transaction.atomic():
        row = get_object_or_404(LibraryMap.objects.select_for_update().only("sketch"), pk=kept.pk)
        kept.sketch = row.sketch
        if is_stale(seen, as_seen(sketch_of(kept)), as_seen(sketch)):
            raise Overtaken
        kept.sketch = msgspec.to_builtins(sketch)
        kept.save(update_fields=["sketch", "changed_at"])


def use_sketch(kept: LibraryMap, sketch: Sketch, seen: str | None = None) -> None:
    """The sketch is saved first, so a refusal loses none of it."""
    save_sketch(kept, sketch, seen)
    services.replace_document(kept, sketched_map(shapes_of(kept, sketch), sketch, kept.native()))
