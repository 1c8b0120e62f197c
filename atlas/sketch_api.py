"""Making a map from a picture, through the API."""

from django.db import transaction
from django.urls import path
from msgspec import Struct

from atlas import sketching
from atlas.api import LibraryEndpoint, MapName
from atlas.models import LibraryMap
from atlas.pictures import start_sketch
from mapgraph import geometry
from mapgraph.native import Shape
from mapgraph.sketch.marks import Sketch
from web.api.endpoint import operation
from web.guards.limits import FILE_BYTES, limits


class NewPicture(MapName, frozen=True):
    """`data` is the PNG, JPEG or WebP file, in base64."""

    data: bytes


class Sketched(Struct, frozen=True):
    """Marks and shapes are in the pixels of the picture as it is kept, `width` by `height`."""

    map: int
    width: int
    height: int
    sketch: Sketch
    shapes: dict[str, Shape]


def _sketched(kept: LibraryMap) -> Sketched:
    picture, sketch = sketching.picture_of(kept), sketching.sketch_of(kept)
    shapes = {n: geometry.to_shape(s, 1) for n, s in sketching.shapes_of(kept, sketch).items()}
    return Sketched(kept.pk, picture.width, picture.height, sketch, shapes)


@limits(most_bytes=FILE_BYTES)
class PicturesView(LibraryEndpoint):
    @operation(status=201)
    def post(self, body: NewPicture) -> Sketched:
        """Adds a map that is only a picture, ready to be sketched on."""
        return _sketched(start_sketch(self.organiser, body.data, body.name))


@limits(most_bytes=FILE_BYTES)
class SketchView(LibraryEndpoint):
    @operation(login=True)
    def get(self, number: int) -> Sketched:
        """What is drawn on a map's picture, and the shapes that it gives."""
        return _sketched(self.own_map(number))

    @operation()
    def put(self, number: int, body: Sketch) -> Sketched:
        """Saves a sketch without changing the map's sectors."""
        kept = self.own_map(number)
        with transaction.atomic():
            sketching.save_sketch(kept, body)
            return _sketched(kept)

    @operation()
    def post(self, number: int) -> None:
        """Makes the map's sectors and borders from its saved sketch."""
        kept = self.own_map(number)
        sketching.use_sketch(kept, sketching.sketch_of(kept))


urlpatterns = [
    path("map-pictures/", PicturesView.as_view(), name="map-pictures"),
    path("maps/<int:number>/sketch/", SketchView.as_view(), name="map-sketch"),
]
