import msgspec
import pytest

from mapgraph import native
from mapgraph.native import Map, Sector, checked
from mapgraph.remarks import MapError
from tests.factories import case


def chart(ids, *borders):
    return Map(sectors=[Sector(name) for name in ids], borders=[tuple(b) for b in borders])


def test_a_sector_needs_only_an_id():
    read = checked(msgspec.convert({"sectors": [{"id": "6"}]}, Map))
    assert read.sectors == [Sector("6", name=None, site=None, value=1, shape=None)]


def test_a_map_survives_being_written_and_read():
    example = checked(msgspec.convert(case("example-map"), Map))
    assert checked(msgspec.json.decode(msgspec.json.encode(example), type=Map)) == example


def test_each_border_is_kept_once_and_none_joins_a_sector_to_itself():
    assert checked(chart("abc", "ba", "ab", "cc", "bc")).borders == [("a", "b"), ("b", "c")]


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        (chart(""), "no sectors"),
        (chart("aba"), "Two sectors have the id “a”"),
        (chart("ab", "ax"), "unknown sector, “x”"),
    ],
)
def test_a_faulty_map_is_refused_with_its_cause(faulty, cause):
    with pytest.raises(MapError, match=cause):
        checked(faulty)


@pytest.mark.parametrize("limit", ["MAX_SECTORS", "MAX_BORDERS"])
def test_a_map_over_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(native, limit, 2)
    with pytest.raises(MapError, match="the limit is 2"):
        checked(chart("abc", "ab", "bc", "ca"))


@pytest.mark.parametrize(
    "sector",
    [
        {"id": 5},
        {"id": " "},
        {"id": "5", "site": "two words"},
        {"id": "5", "value": -1},
        {"id": "5", "centre": [float("nan"), 0]},
        {"id": "5", "shape": [[[[0, 0], [1, 1]]]]},
    ],
)
def test_a_malformed_sector_is_refused(sector):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"sectors": [sector]}, Map)
