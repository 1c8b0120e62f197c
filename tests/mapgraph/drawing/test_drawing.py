import io
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from mapgraph.drawing.clashes import front
from mapgraph.drawing.layers import draw, spotlight
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.poster import MOST_PIXELS, Captions, png, poster
from mapgraph.drawing.scene import Clash, Realm, Scene
from mapgraph.generators.hexes import hex_map
from mapgraph.native import Backdrop, Map, Sector, checked
from mapgraph.sites import Site

CAPTIONS = Captions("War", "Turn 1", {site: site.value for site in Site}, "Front", "Isolated")


def square(x, y, side):
    return [[[(x, y), (x + side, y), (x + side, y + side), (x, y + side)]]]


def chain(*shapes, **fields):
    sectors = [Sector(str(n), shape=shape) for n, shape in enumerate(shapes)]
    return Map(
        sectors=sectors, borders=[(str(n - 1), str(n)) for n in range(1, len(shapes))], **fields
    )


def at_war(chart, name="Red"):
    """Everything that can stand on a map."""
    ids = [sector.id for sector in chart.sectors]
    red = Realm(name, "crimson", "star", frozenset(ids[::2]), frozenset(ids[2:3]))
    blue = Realm("Blue", "cobalt", "moon", frozenset(ids[1::2]), reserved=frozenset(ids[:1]))
    clashes = [
        Clash(red, blue, source, ids[-1], red.sectors, blue.sectors) for source in (ids[0], None)
    ]
    return Scene((red, blue), ((ids[0], Site.HIVE),), tuple(clashes))


def check_drawn(chart):
    layout = Layout(chart)
    sheet = poster(layout, at_war(chart), CAPTIONS, None)
    drawn = ElementTree.fromstring(sheet.svg).findall(".//*[@data-sector]")
    assert [path.get("data-sector") for path in drawn] == [s.id for s in chart.sectors]
    assert all(path.get("d") for path in drawn)
    marks = sheet.svg + spotlight(layout, frozenset(layout.shapes))
    assert "nan" not in marks and "inf" not in marks
    return sheet


ODD = {
    "one sector": chain(square(0, 0, 10)),
    "one node": chain(None),
    "nodes": chain(*[None] * 6),
    "shapes and nodes": chain(square(0, 0, 10), None, square(10, 0, 10), None),
    "a line": chain([[[(0, 0), (1, 1), (2, 2)]]], square(0, 0, 5)),
    "a point": chain([[[(1, 1)] * 3]], [[[(1, 1)] * 4]]),
    "a bow tie": chain([[[(0, 0), (9, 9), (9, 0), (0, 9)]]], square(9, 0, 9)),
    "huge": chain(square(-1e9, -1e9, 1e9), square(0, -1e9, 1e9)),
    "tiny": chain(square(0, 0, 1e-30), square(1e-30, 0, 1e-30)),
    "a speck by a giant": chain(square(0, 0, 1e9), square(-1e-6, 0, 1e-6)),
    "specks far apart": chain(square(0, 0, 1e-6), square(1e9 - 1, 1e9 - 1, 1e-6)),
    "one on top of another": chain(square(0, 0, 5), square(0, 0, 5)),
    "a hair beside a node": chain([[[(0, 0), (0, 1), (1e-200, 26466)]]], None),
}


@pytest.mark.parametrize("name", ODD)
def test_an_odd_map_is_drawn_whole(name):
    assert png(check_drawn(ODD[name])).startswith(b"\x89PNG")


coordinates = st.integers(0, 6).map(float) | st.floats(-1e9, 1e9) | st.floats(-1e-6, 1e-6)
points = st.tuples(coordinates, coordinates)
rings = st.lists(points, min_size=3, max_size=6)
shapes = st.lists(st.lists(rings, min_size=1, max_size=2), max_size=2)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.none() | shapes, st.none() | points), min_size=1, max_size=5))
def test_any_valid_map_can_be_drawn(parts):
    sectors = [Sector(str(n), shape=shape, centre=at) for n, (shape, at) in enumerate(parts)]
    check_drawn(checked(Map(sectors=sectors, borders=[("0", s.id) for s in sectors])))


def test_only_a_border_that_the_shapes_do_not_show_is_drawn_as_a_link():
    chart = chain(square(0, 0, 10), square(10, 0, 10), square(40, 0, 10))
    assert Layout(chart).links == [("1", "2")]
    assert 'class="links"' in draw(Layout(chart), Scene()).ground


def test_names_stay_text_on_a_poster():
    chart = Map(sectors=[Sector('"><b>', name="<i>&\x0b")])
    root = ElementTree.fromstring(poster(Layout(chart), at_war(chart, "<u>"), CAPTIONS, None).svg)
    assert {"<i>&", "<u>"} <= set(root.itertext())


def test_a_poster_shows_the_picture_behind_the_map():
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "#ff00ff").save(picture, "WEBP", lossless=True)
    layout = Layout(chain(square(0, 0, 5), backdrop=Backdrop(40, 40)))
    image = Image.open(io.BytesIO(png(poster(layout, Scene(), CAPTIONS, picture.getvalue()))))
    assert image.getpixel((image.width // 2, image.height // 2))[:3] == (255, 0, 255)


def test_the_png_of_a_large_map_is_bounded():
    image = Image.open(io.BytesIO(png(poster(Layout(hex_map(110, 1)), Scene(), CAPTIONS, None))))
    assert MOST_PIXELS * 0.9 < image.width * image.height <= MOST_PIXELS


@pytest.mark.parametrize(
    "chart",
    [chain(None, None), chain(square(0, 0, 10), square(40, 0, 10))],
    ids=["no shapes", "a sea lane"],
)
def test_a_front_glows_along_a_link(chart):
    layout, scene = Layout(chart), at_war(chart)
    lane = ElementTree.fromstring(f"<g>{draw(layout, scene).ground}</g>").find("*[@class='links']/")
    glow = ElementTree.fromstring(front(layout, scene.clashes[0]))
    assert {path.get("d") for path in glow} == {lane.get("d")}
