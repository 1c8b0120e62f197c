"""Making a map from a picture, through the API."""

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
    borders: list[tuple[str, str]]
    # Sectors that barely touch, or nearly do. The sketch's `rulings` settle them.
    doubts: list[tuple[str, str]]


def _sketched(kept: LibraryMap, sketch: Sketch | None = None) -> Sketched:
    redrawn = sketching.redrawing(kept, sketch or sketching.sketch_of(kept))
    new = redrawn.new
    shapes = {mark: geometry.to_shape(shape, 1) for mark, shape in new.shapes.items()}
    width, height = round(new.size.width), round(new.size.height)
    doubts = list(new.contacts.doubts)
    return Sketched(kept.pk, width, height, new.sketch, shapes, redrawn.borders, doubts)


@limits(most_bytes=FILE_BYTES)
class PicturesView(LibraryEndpoint):
    @operation(status=201)
    def post(self, body: NewPicture) -> Sketched:
        """Adds a map that is only a picture, with the marks of the regions found in it."""
        return _sketched(start_sketch(self.organiser, body.data, body.name, find=True))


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
        sketched = _sketched(kept, body)
        sketching.save_sketch(kept, body)
        return sketched

    @operation()
    def post(self, number: int) -> None:
        """Makes the map's sectors and borders from its saved sketch."""
        kept = self.own_map(number)
        sketching.use_sketch(kept, sketching.sketch_of(kept))


urlpatterns = [
    path("map-pictures/", PicturesView.as_view(), name="map-pictures"),
    path("maps/<int:number>/sketch/", SketchView.as_view(), name="map-sketch"),
]
