import io
from functools import partial
from itertools import permutations
from random import Random
from xml.etree import ElementTree

import pytest
import resvg_py
import shapely
from PIL import Image

from mapgraph.drawing.banners import banners
from mapgraph.drawing.ground import labels
from mapgraph.drawing.layout import Layout
from mapgraph.drawing.poster import Poster, png
from mapgraph.drawing.scene import Clash, Realm, Scene
from mapgraph.generators.hexes import hex_map
from mapgraph.native import Map, Sector

NAMES = ["The Most Serene Republic of the West", "Iron Wolves", "Ii", "Légion d’Été"]


def grown(layout, size, rng):
    """Four realms of up to this size, side by side."""
    owners = dict(zip(rng.sample(sorted(layout.index), len(NAMES)), NAMES, strict=True))
    for name in NAMES * (size - 1):
        beside = {n for s, owner in owners.items() if owner == name for n in layout.next_to[s]}
        if free := sorted(beside - owners.keys()):
            owners[rng.choice(free)] = name
    lands = {name: frozenset(s for s in owners if owners[s] == name) for name in NAMES}
    return Scene(tuple(Realm(name, "crimson", "star", land) for name, land in lands.items()))


def banner_boxes(svg):
    for banner in ElementTree.fromstring(svg):
        x, y = map(float, banner.get("transform").removeprefix("translate(")[:-1].split())
        width, height = (float(banner.find("rect").get(side)) for side in ("width", "height"))
        yield shapely.box(x, y - height / 2, x + width, y + height / 2)


def number_boxes(layout):
    """In a wide font, such as DejaVu Sans Bold."""
    for label in ElementTree.fromstring(labels(layout)):
        x, y, size = (float(label.get(name)) for name in ("x", "y", "font-size"))
        half = 0.35 * size * len(label.text)
        yield label.text, shapely.box(x - half, y - 0.75 * size, x + half, y)


@pytest.mark.parametrize("size", [1, 2, 5, 9])
def test_no_banner_touches_a_number_on_a_hex_map(size):
    for seed in range(5):
        layout = Layout(hex_map(4, seed))
        boxes = list(banner_boxes(banners(layout, grown(layout, size, Random(seed)))))
        # With its white edge.
        covered = shapely.union_all(boxes).buffer(0.5)
        assert len(boxes) == len(NAMES)
        assert [text for text, box in number_boxes(layout) if box.intersects(covered)] == []


def test_banners_make_way_for_a_battle_as_if_every_one_were_ranked_again(monkeypatch):
    layout, scenes = Layout(hex_map(4, 1)), []
    for seed in range(8):
        realms = grown(layout, 3 + seed, Random(seed)).realms
        for one, other in permutations(realms, 2):
            fronts = one.sectors, other.sectors
            for target in sorted(other.sectors):
                source = min(layout.next_to[target] & one.sectors, default=None)
                scenes.append(Scene(realms, clashes=(Clash(one, other, source, target, *fronts),)))
    drawn = [banners(layout, scene) for scene in scenes]
    assert drawn != [banners(layout, Scene(scene.realms)) for scene in scenes]
    monkeypatch.setattr("mapgraph.drawing.banners._may_hide", lambda *place: True)
    assert drawn == [banners(layout, scene) for scene in scenes]


def banner_of(name):
    realm = Realm(name, "crimson", "star", frozenset("1"))
    return banners(Layout(Map(sectors=[Sector("1")])), Scene((realm,)))


@pytest.mark.parametrize(
    ("joined", "plain"),
    [
        ("👨\u200d👩\u200d👧", "👨"),
        ("👍🏽", "👍"),
        ("⚡\ufe0f", "⚡"),
        ("e\u0301", "é"),
        ("กั", "ก"),
    ],
)
def test_what_is_written_as_one_sign_is_given_the_room_of_one(joined, plain):
    first, second = (next(banner_boxes(banner_of(name))) for name in (joined, plain))
    assert first.area == pytest.approx(second.area)


@pytest.mark.parametrize("name", ["Clan 👨\u200d👩\u200d👧\u200d👦", "🇫🇷🇧🇪🇨🇭🇨🇦", "👍🏽👍🏽👍🏽"])
def test_a_name_stays_on_its_banner_in_a_png(name, monkeypatch):
    own_fonts_only = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", own_fonts_only)
    banner = banner_of(name)
    sheet = 'xmlns="http://www.w3.org/2000/svg" width="1200" height="200" font-family="sans-serif"'
    svg = f"<svg {sheet}>{banner}</svg>"
    right = Image.open(io.BytesIO(png(Poster(svg, 200, 1)))).getbbox()[2]
    assert right == pytest.approx(next(banner_boxes(banner)).bounds[2], abs=2)
