import json
import re
from random import Random

import msgspec
import pytest
from PIL import Image

from mapgraph.native import Map, checked
from mapgraph.readers import MAX_BYTES, Choices, read_map
from mapgraph.remarks import MapError
from tests.mapgraph.sketch.paintings import encoded

RING = "[[[1.5,2],[3,2],[3,4],[1.5,4],[1.5,2]]]"
FEATURE = '{"properties":{"name":"É"},"geometry":{"type":"Polygon","coordinates":' + RING + "}}"
FILES = {
    "native": '{"sectors":[{"id":"1","shape":[' + RING + ']},{"id":"2"}],"borders":[["1","2"]]}',
    "geojson": '{"type":"FeatureCollection",\n"features":['
    + f"{FEATURE},{FEATURE.replace('1.5', '5')}]}}",
    "svg": '<svg viewBox="0 0 9 9">\n<g id="g" transform="rotate(3)"><rect id="a" width="9" '
    'height="9"/><path d="M9 0h9c1 2 1 3 0 9a5 5 0 0 1 -9 0zm2 2h2v2z"/></g>'
    '<use href="#a" y="9"/><circle r="3"/></svg>',
    "csv": 'id,name,site,value,x,y,neighbours\n1,É,hive,2,0,0,"2,3"\n2,B,,1,5,5,1\n3,C,,,,,1\n',
}
ODDITIES = ["", "0", "-1", "1e999", "1e-300", "9e11", "NaN", "null", "[]", "{}", '"', "\n", "\0"]
ODDITIES += ["\\ud800", "x" * 200, "%s", ";", "true", "7", "[[1]]"]


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_format_is_told_from_the_content_however_it_was_saved(kind, encoding):
    reading = read_map(FILES[kind].replace("\n", "\r\n").encode(encoding), "map.txt")
    assert reading.kind == kind
    assert reading.chart == read_map(FILES[kind].encode(), "map").chart


@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_gives_a_sound_map_or_a_message(kind, rounds=250):
    rng = Random(kind)
    for _ in range(rounds):
        tokens = re.findall(r"[\d.]+|[^\W\d]+|.", FILES[kind], re.DOTALL)
        words = [at for at, token in enumerate(tokens) if token[0].isalnum()]
        for _ in range(rng.randint(1, 3)):
            at = rng.choice(words if rng.random() < 0.8 else range(len(tokens)))
            tokens[at] = rng.choice(rng.choice([ODDITIES, tokens]))
        try:
            chart = read_map("".join(tokens).encode()).chart
        except MapError as error:
            assert str(error)
        else:
            assert checked(msgspec.json.decode(msgspec.json.encode(chart), type=Map)) == chart


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b" " * (MAX_BYTES + 1), "20 MB"),
        (lambda: b"[" * 100_000, "64 levels"),
        (lambda: b"".join(b"%d,0\n" % n for n in range(10_001)), "limit is 10000"),
        (lambda: b"\x89PNG\r\n", "picture"),
        (lambda: b"PK\x03\x04", "workbook"),
        (lambda: b"\n", "empty"),
        (lambda: b'{"sectors":\n[}', "line 2"),
    ],
)
def test_what_is_no_map_or_over_a_limit_is_refused(data, cause):
    with pytest.raises(MapError, match=cause):
        read_map(data())


@pytest.mark.parametrize("tolerance", [-1, float("nan"), float("inf")])
def test_a_senseless_tolerance_is_refused(tolerance):
    with pytest.raises(MapError, match="tolerance"):
        read_map(FILES["svg"].encode(), "", Choices(tolerance=tolerance))


def test_a_backdrop_is_kept_only_with_its_picture():
    document = {"sectors": [{"id": "1"}], "backdrop": {"width": 5, "height": 5}}
    assert read_map(json.dumps(document).encode()).chart.backdrop is msgspec.UNSET
    reading = read_map(json.dumps(document | {"picture": "data:image/png;base64,YWJj"}).encode())
    assert (reading.picture, reading.chart.backdrop.width) == (b"abc", 5)


def test_a_native_map_typed_by_hand_is_read_kindly():
    text = '```json\n// Ours\n{"sectors": [{"id": "1", "site": "Power Source", "value": 2.0}]}\n```'
    (sector,) = read_map(text.encode()).chart.sectors
    assert (sector.site, sector.value) == ("power_source", 2)


@pytest.mark.parametrize("kind", ["GIF", "TIFF", "BMP"])
def test_a_picture_of_another_kind_is_told_what_to_be_saved_as(kind):
    with pytest.raises(MapError, match="Save it as PNG, JPEG or WebP"):
        read_map(encoded(Image.new("RGB", (60, 60)), kind))
