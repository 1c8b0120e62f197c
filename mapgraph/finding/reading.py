"""A picture as a map, with nobody to correct it."""

from mapgraph.finding.capped import found_marks
from mapgraph.native import Backdrop, Map
from mapgraph.pictures import reencoded
from mapgraph.readers.reading import Reading, warn
from mapgraph.remarks import MapError, Remark
from mapgraph.sketch.growing import resistance
from mapgraph.sketch.redrawing import Redrawing
from mapgraph.sketch.sectors import drawing_of
from rulekit.text import gettext_noop


def read_picture(data: bytes, name: str) -> Reading:
    picture, width, height = reencoded(data)
    size = Backdrop(width, height)
    sketch = found_marks(picture, size)
    if sketch.finding == "nothing":
        raise MapError(
            gettext_noop("No regions were found in this picture. Upload it, and mark them on it.")
        )
    drawing = drawing_of(sketch, size, lambda: resistance(picture))
    chart = Redrawing(Map(name=name, sectors=[], backdrop=size), None, drawing).chart()
    warnings = []
    if sketch.finding == "unsure":
        warnings.append(Remark(gettext_noop("Some of these regions may be wrong. Check them.")))
    doubts = [f"{a}–{b}" for a, b in drawing.contacts.doubts]
    warn(warnings, gettext_noop("These may or may not share a border: %(names)s."), doubts)
    return Reading(chart, "native", warnings, picture=picture)
