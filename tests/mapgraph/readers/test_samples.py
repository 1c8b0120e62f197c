"""Other people's files, which are not in the repository."""

import json
import os
from pathlib import Path

import pytest

from mapgraph.readers import Choices, read_map

SAMPLES = os.environ.get("SALIENT_SAMPLES", "")
pytestmark = pytest.mark.skipif(not SAMPLES, reason="SALIENT_SAMPLES is not set")


def sample(name):
    return (Path(SAMPLES) / "maps" / name).read_bytes()


@pytest.mark.parametrize("name", ["fr-departements.geojson", "france.departments.svg"])
def test_france_has_its_true_borders(name):
    found = {tuple(sorted(border)) for border in read_map(sample(name)).chart.borders}
    true = {tuple(border) for border in json.loads(sample("fr-departements.borders.json"))}
    # The Seine's estuary is too narrow to tell from a border.
    assert found - {("14", "76")} == true


@pytest.mark.parametrize(
    ("name", "borders"), [("ne-us-states.geojson", 109), ("us-neighbours.csv", 111)]
)
def test_the_united_states_have_their_borders(name, borders):
    chart = read_map(sample(name)).chart
    assert (len(chart.sectors), len(chart.borders)) == (51, borders)


@pytest.mark.parametrize(
    ("name", "group_by", "sectors"),
    [("azgaar-cells.geojson", "province", 22), ("threekingdoms.svg", None, 42)],
)
def test_provinces_are_found_among_cells_and_decoration(name, group_by, sectors):
    assert len(read_map(sample(name), name, Choices(group_by)).chart.sectors) == sectors


def test_a_real_drawings_lettering_names_every_province():
    chart = read_map(sample("threekingdoms.svg")).chart
    names = {sector.id: sector.name for sector in chart.sectors}
    assert (names["yon"], names["ecs"], len(chart.borders)) == ("Yongchang", "EAST CHINA SEA", 112)
    assert all(names.values())
