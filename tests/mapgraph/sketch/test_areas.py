from shapely import Point, box

from mapgraph import geometry
from mapgraph.drawing.ground import labels
from mapgraph.drawing.layout import Layout
from mapgraph.editing import SetSector, apply
from mapgraph.native import Backdrop, Map
from mapgraph.sketch.growing import resistance
from mapgraph.sketch.lettering import with_lettering
from mapgraph.sketch.marks import Seed, Sketch
from mapgraph.sketch.redrawing import Redrawing
from mapgraph.sketch.sectors import drawing_of
from tests.mapgraph.finding import atelier
from tests.mapgraph.sketch.paintings import CLICKS, REGIONS, likeness, painted

SIZE = Backdrop(900, 600)


def drawn(areas, seeds, size=SIZE, **more):
    shapes = [geometry.to_shape(area) for area in areas]
    sketch = Sketch(seeds=seeds, areas=shapes, use_areas=True, **more)
    return drawing_of(sketch, size, lambda: resistance(painted()))


def test_a_second_tap_in_a_region_divides_it_along_the_painted_line():
    shapes = drawn([REGIONS[0] | REGIONS[1], *REGIONS[2:]], [Seed(at) for at in CLICKS]).shapes
    assert min(map(likeness, shapes.values(), REGIONS)) > 0.97


def test_a_tap_finds_a_region_that_was_taken_for_sea():
    drawing = drawn(REGIONS[:3], [Seed(at) for at in CLICKS])
    assert likeness(drawing.shapes["4"], REGIONS[3]) > 0.95
    assert len(drawing.contacts.borders) == 5


def test_a_region_with_no_mark_joins_its_closest_neighbour_unless_it_is_sea():
    seeds = [Seed(CLICKS[0]), Seed(CLICKS[3]), Seed(CLICKS[2], sea=True)]
    shapes = drawn(REGIONS, seeds).shapes
    assert shapes["1"].equals(REGIONS[0] | REGIONS[1])
    assert shapes["2"].equals(REGIONS[3])


def test_short_contacts_and_narrow_gaps_are_doubtful_until_ruled_on():
    areas = [box(0, 0, 200, 200), box(200, 195, 400, 400), box(0, 203, 150, 400)]
    seeds = [Seed.inside(area) for area in areas]
    assert list(drawn(areas, seeds).contacts.doubts) == [("1", "2"), ("1", "3")]
    assert drawn(areas, seeds).contacts.borders == [("1", "2")]
    ruled = drawn(areas, seeds, rulings=[("1", "2", False), ("3", "1", True)])
    assert Redrawing(Map(sectors=[]), None, ruled).chart().borders == [("1", "3")]


def test_badges_keep_off_painted_names_and_no_name_is_written_twice():
    size, regions = Backdrop(*atelier.SIZE), [box(100, 100, 400, 300), box(400, 100, 700, 300)]
    seeds = [Seed((x, 150)) for x in (200, 500, 800)]
    drawing = drawn([*regions, box(700, 100, 1000, 300)], seeds, size)
    chart = Redrawing(Map(sectors=[], backdrop=size), None, drawing).chart()
    chart = with_lettering(chart, resistance(atelier.picture(regions, letters=24)))
    for sector, name in zip("123", atelier.NAMES, strict=False):
        chart = apply(chart, SetSector(sector, name=name), dict)
    layout = Layout(chart)
    name, spot = box(*layout.point(180, 190), *layout.point(320, 212)), layout.spots["1"]
    # The far edge of a site's icon, when an emblem stands beside it.
    assert name.distance(Point(spot.x, spot.y)) > 21.5 * spot.scale
    assert [name in labels(layout) for name in atelier.NAMES[:3]] == [False, False, True]
    shown = apply(chart, SetSector("1", name_painted=False), dict)
    assert "Westermarch" in labels(Layout(shown))
