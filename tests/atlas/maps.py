"""Small maps and files for the library's tests."""

import json

from PIL import Image

from atlas import files, services, sketching
from atlas.pictures import start_sketch
from mapgraph.native import Backdrop, Map, Sector
from mapgraph.readers import Choices
from mapgraph.sketch.marks import Sketch
from tests.mapgraph.sketch.paintings import encoded

CSV = b"id,neighbours\nFord,Keep\nKeep,Ford\n"


def square(x, y=0):
    return [[[(x, y), (x + 10, y), (x + 10, y + 10), (x, y + 10), (x, y)]]]


def coast():
    """a, b and c in a row, and then the islands d and e."""
    places = {"a": 0, "b": 10, "c": 20, "d": 40, "e": 55}
    sectors = [Sector(id, shape=square(x)) for id, x in places.items()]
    return Map(sectors=sectors, borders=[("a", "b"), ("b", "c")], backdrop=Backdrop(70, 10))


def geojson(cells=12):
    """Cells in a row, which make six duchies."""
    features = [
        {
            "type": "Feature",
            "properties": {"name": f"Cell {n}", "duchy": f"Duchy {n * 6 // cells}"},
            "geometry": {"type": "MultiPolygon", "coordinates": square(1000 + 10 * n, 1000)},
        }
        for n in range(cells)
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def library_arguments(organiser):
    """For the tables of routes: a map with one change to undo, and an unfinished import."""
    kept = start_sketch(organiser, encoded(Image.new("RGB", (70, 50))), "Coast")
    sketching.use_sketch(kept, Sketch("outlines", outlines=[square(0)[0][0]]))
    services.replace_document(kept, coast())
    return {"number": kept.pk, "upload": files.receive(organiser, CSV, "a.csv", Choices()).pk}
