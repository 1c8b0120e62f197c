import json

import pytest
from shapely import box

from mapgraph.geometry import from_shape
from mapgraph.readers import Choices, read_map
from mapgraph.remarks import MapError


def feature(geometry, **properties):
    geometry = getattr(geometry, "__geo_interface__", geometry)
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def read(*features, **choices):
    document = {"type": "FeatureCollection", "features": features}
    return read_map(json.dumps(document).encode("utf-8-sig"), "club.txt", Choices(**choices))


def test_names_are_guessed_and_can_be_changed():
    features = [feature(box(x, 5, x + 1, 6), code=f"0{x}", nom=f"N{x}", alt="Z") for x in (1, 2)]
    reading = read(*features)
    assert [(s.id, s.name) for s in reading.chart.sectors] == [("01", "N1"), ("02", "N2")]
    assert (reading.chart.name, reading.choices.name_property) == ("club", "nom")
    assert read(*features, name_property="ALT").chart.sectors[0].name == "Z"


@pytest.mark.parametrize("area", [box(10, 59.5, 12, 60.5), box(5e5, 6e6, 6e5, 6.1e6)])
def test_land_that_is_square_is_drawn_square(area):
    left, top, right, bottom = from_shape(read(feature(area)).chart.sectors[0].shape).bounds
    assert right - left == pytest.approx(bottom - top, rel=0.01)


def test_north_is_up():
    south, north = read(feature(box(5, 5, 6, 6)), feature(box(5, 6, 6, 7))).chart.sectors
    assert north.centre[1] < south.centre[1]


@pytest.mark.parametrize("seam", [(180, -180), (-179, -179)])
def test_a_border_can_lie_across_the_antimeridian(seam):
    chart = read(feature(box(175, 5, seam[0], 9)), feature(box(seam[1], 5, -175, 9))).chart
    assert chart.borders == [("1", "2")]


def test_cells_are_grouped_and_zero_is_nobodys():
    cells = [feature(box(x, 5, x + 1, 6), realm=r) for x, r in enumerate([0, 2, 2, 1, None])]
    reading = read(*cells, group_by="realm")
    assert [len(sector.shape) for sector in reading.chart.sectors] == [1, 1]
    assert reading.chart.borders == [("1", "2")]


def test_faults_that_can_be_mended_are_warned_of():
    bow = {"type": "Polygon", "coordinates": [[[5, 5], [6, 6], [6, 5], [5, 6]]]}
    reading = read(
        feature(bow, id="a"), feature(None, name="Lost"), feature(box(7, 5, 8, 6), id="a")
    )
    assert [sector.id for sector in reading.chart.sectors] == ["a", "a-2"]
    assert from_shape(reading.chart.sectors[0].shape).is_valid
    assert [w.params["names"] for w in reading.warnings] == ["1", "2 (Lost)", "a"]


def test_a_malformed_feature_is_named():
    with pytest.raises(MapError, match=r"Feature 2 \(Bay\)"):
        read(feature(box(0, 0, 1, 1)), feature({"type": "Polygon", "coordinates": [3]}, name="Bay"))


def test_an_unknown_property_is_refused_with_those_there_are():
    with pytest.raises(MapError, match="The file has: realm"):
        read(feature(box(0, 0, 1, 1), realm=1), group_by="state")


def test_a_web_maps_script_is_read_like_the_data_in_it():
    data = json.dumps({"type": "FeatureCollection", "features": [feature(box(5, 5, 6, 6))]})
    assert read_map(f"var states = {data};\n".encode()).chart == read_map(data.encode()).chart


def test_an_unknown_site_is_named_in_a_warning():
    sites = ["Hive", "castle", "", None, "none"]
    reading = read(*(feature(box(x, 5, x + 1, 6), site=site) for x, site in enumerate(sites)))
    assert [sector.site for sector in reading.chart.sectors] == ["hive", None, None, None, None]
    assert [str(w) for w in reading.warnings] == ["These are not sites, and were left out: castle."]
