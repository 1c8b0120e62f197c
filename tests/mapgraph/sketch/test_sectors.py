from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image
from shapely import box

from mapgraph.native import Backdrop, Map, Sector
from mapgraph.remarks import MapError
from mapgraph.sketch.growing import resistance
from mapgraph.sketch.marks import Grid, Seed, Sketch
from mapgraph.sketch.regions import nearest_regions
from mapgraph.sketch.sectors import sketched_map, sketched_shapes
from tests.mapgraph.sketch.paintings import CLICKS, REGIONS, encoded, likeness, painted

SIZE = Backdrop(900, 600)
BLANK = Map(sectors=[], backdrop=SIZE)
TAPPED = Sketch(seeds=[Seed(at) for at in CLICKS])


def shapes(sketch, picture=None):
    return sketched_shapes(sketch, SIZE, lambda: resistance(picture or painted()))


def chart(sketch, before=BLANK):
    return sketched_map(shapes(sketch), sketch, before)


@pytest.mark.parametrize("grain", [0, 6, 20])
def test_regions_grow_to_the_painted_lines_and_leave_the_sea(grain):
    grown = shapes(TAPPED, painted(grain=grain))
    assert list(grown) == ["1", "2", "3", "4"]
    assert min(map(likeness, grown.values(), REGIONS)) > 0.95


def test_grown_regions_have_the_painted_borders():
    assert chart(TAPPED).borders == [("1", "2"), ("1", "3"), ("1", "4"), ("2", "4"), ("3", "4")]


@pytest.mark.parametrize("line", [2, 5, 12])
def test_regions_that_meet_where_two_lines_cross_share_no_border(line):
    cells = [box(x, y, x + 130, y + 120) for y in range(60, 540, 120) for x in range(60, 840, 130)]
    clicks = [(c.centroid.x + at % 5 * 9, c.centroid.y - at % 3 * 9) for at, c in enumerate(cells)]
    sketch = Sketch(seeds=[Seed(at) for at in clicks])
    made = sketched_map(shapes(sketch, painted(cells, clicks, line=line)), sketch, BLANK)
    across = {(n, n + 1) for n in range(1, 25) if n % 6}
    down = {(n, n + 6) for n in range(1, 19)}
    assert {(int(a), int(b)) for a, b in made.borders} == across | down


def test_a_region_marked_as_sea_is_no_sector_and_takes_no_number():
    seeds = [Seed(at, sea=index == 1) for index, at in enumerate(CLICKS)]
    grown = shapes(Sketch(seeds=seeds, first_number=10))
    assert list(grown) == ["10", "11", "12"]
    assert likeness(grown["11"], REGIONS[2]) > 0.95


@pytest.mark.parametrize("follow_lines", [True, False])
def test_with_no_lines_each_click_takes_what_is_nearest(follow_lines):
    sketch = Sketch(seeds=[Seed((200, 300)), Seed((700, 300))], follow_lines=follow_lines)
    halves = shapes(sketch, encoded(Image.new("RGB", (900, 600), "tan")))
    assert [round(shape.area / (900 * 600), 1) for shape in halves.values()] == [0.5, 0.5]


def test_a_grid_takes_every_hex_on_the_picture_row_by_row():
    grid = Grid(size=100, x=50, y=58, angle=-2)
    made = sketched_shapes(Sketch("hexes", grid=grid), Backdrop(400, 200), None)
    places = [(round(s.centroid.x, -1), s.centroid.y > 100) for s in made.values()]
    assert places == [(x, False) for x in (50, 150, 250, 350)] + [
        (x, True) for x in (100, 200, 300)
    ]


def test_tapped_hexes_are_numbered_in_the_order_tapped():
    made = chart(Sketch("hexes", grid=Grid(100, 200, 200, 30), cells=[(2, 0), (0, 0), (1, 0)]))
    assert made.borders == [("1", "3"), ("2", "3")]


def test_a_grid_past_the_limit_is_refused():
    with pytest.raises(MapError, match="the limit is 10000"):
        sketched_shapes(Sketch("hexes", grid=Grid(size=8)), Backdrop(2800, 2800), None)


def test_traced_outlines_share_a_border_whether_they_overlap_or_fall_short():
    def square(left, right):
        return [(left, 0), (right, 0), (right, 200), (left, 200)]

    sketch = Sketch("outlines", outlines=[square(0, 200), square(150, 400), square(403, 600)])
    assert shapes(sketch)["2"].bounds == (200, 0, 400, 200)
    assert chart(sketch).borders == [("1", "2"), ("2", "3")]


def test_redrawing_keeps_names_and_sites():
    before = replace(BLANK, sectors=[Sector("2", name="Ford", site="hive", value=3)])
    ford = chart(TAPPED, before).sectors[1]
    assert (ford.name, ford.site, ford.value) == ("Ford", "hive", 3)


@pytest.mark.parametrize(
    ("sketch", "message"),
    [
        (Sketch(), "no sector yet"),
        (Sketch(seeds=[Seed((9, 9)), Seed((9, 9))], follow_lines=False), "Sector 2 has no room"),
        (Sketch("outlines", outlines=[[(0, 0), (5, 5), (9, 9)]]), "Sector 1 has no room"),
    ],
)
def test_a_sketch_that_makes_no_map_says_why(sketch, message):
    with pytest.raises(MapError, match=message):
        chart(sketch)


@pytest.mark.parametrize("step", [1e-6, 0.1, 0.3, 33.3])
def test_taps_on_a_lattice_share_out_the_whole_picture(step):
    rng = Random(1)
    for _ in range(200):
        taps = [
            (rng.randint(0, 4) * step + 100.1, rng.randint(0, 4) * step + 200.7) for _ in range(9)
        ]
        regions = nearest_regions([Seed(at) for at in taps], 900, 600)
        assert sum(region.area for region in regions) == pytest.approx(900 * 600)
