import json

import msgspec
import pytest

from mapgraph import editing
from mapgraph.native import Map, Sector, carrying, checked
from mapgraph.readers import read_map
from mapgraph.remarks import MapError
from mapgraph.site_kinds import SiteKind
from mapgraph.sites import Site

MILL = SiteKind("Old mill", "wheat", "One more unit.", support=50, supplies=True)
MILLS = Map(sectors=[Sector("a", site="mill"), Sector("b", note="Mud.")], site_kinds={"mill": MILL})


def csv(*rows, **more):
    return read_map("\n".join(rows).encode(), "map.csv", **more).chart


def test_only_a_map_that_uses_something_new_is_format_2():
    plain = Map(format=2, sectors=[Sector("a", site="hive")], site_kinds={"mill": MILL})
    written = json.loads(msgspec.json.encode(checked(carrying(plain, {}))))
    assert written == {
        "format": 1,
        "name": "",
        "sectors": [{"id": "a", "site": "hive"}],
        "borders": [],
    }
    assert plain.sectors[0].site is Site.HIVE
    assert checked(Map(sectors=[Sector("a", note="Mud.")])).format == 2
    assert read_map(msgspec.json.encode(MILLS)).chart == msgspec.structs.replace(MILLS, format=2)


def test_a_files_own_key_comes_before_a_standard_sites_alias():
    chart = Map(sectors=[Sector("a", site="fort")], site_kinds={"fort": MILL})
    assert read_map(msgspec.json.encode(chart)).chart.sectors[0].site == "fort"


@pytest.mark.parametrize(
    "file", [b'{"sectors": [{"id": "a", "site": "Old mill"}]}', b"id,neighbours,site\na,,Old mill"]
)
def test_a_site_of_an_unknown_kind_is_refused_by_name(file):
    with pytest.raises(MapError, match="“Old mill” is not a site"):
        read_map(file)


def test_a_csv_names_a_known_kind_by_key_or_name_and_carries_only_those():
    rows = "id,neighbours,site,note", "a,b,MILL,", "b,a,old mill,Mud.", "c,,Port,-"
    chart = csv(*rows, kinds={"mill": MILL, "mine": SiteKind("Mine")})
    assert [(s.site, s.note) for s in chart.sectors] == [
        ("mill", None),
        ("mill", "Mud."),
        ("spaceport", None),
    ]
    assert chart.site_kinds == {"mill": MILL}


@pytest.mark.parametrize(
    "header",
    [
        "id;neighbours;site;site icon;site text;site support;site supplies",
        "id;voisins;site;Icône du site;Texte du site;Soutien du site;Ravitaillement du site",
    ],
)
def test_a_csv_defines_a_kind_on_any_one_of_its_rows(header):
    chart = csv(
        header, "a;b;Old mill", "b;a;Old mill;Wheat;One more unit.;50;oui", "c;;hive;;;0;no"
    )
    assert [sector.site for sector in chart.sectors] == ["old_mill", "old_mill", "hive"]
    assert chart.site_kinds == {"old_mill": MILL}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["a;;Mill;lots"], "Row 2: “lots” cannot go in the column “site support”"),
        (["a;;Mill;1,000"], "“1,000” cannot go"),
        (["a;;Mill;5", "b;;Mill;6"], "Row 3: “Mill” is already described"),
        (["a;;Hive;5"], "needs a name of your own"),
    ],
)
def test_a_kind_that_cannot_be_read_is_refused_with_its_row(rows, cause):
    with pytest.raises(MapError, match=cause):
        csv("id;neighbours;site;site support", *rows)


def test_editing_keeps_notes_and_a_kind_in_use():
    merged = editing.apply(MILLS, editing.MergeSectors("a", ["b"]), dict)
    assert merged.sectors == [Sector("a", site="mill", note="Mud.")]
    with pytest.raises(MapError, match="“Old mill” cannot be removed while these have it: a"):
        editing.apply(merged, editing.SetSiteKind("mill", None), dict)
    bare = editing.apply(merged, editing.SetSector("a", site=None, note=" "), dict)
    assert editing.apply(bare, editing.SetSiteKind("mill", None), dict) == Map(
        sectors=[Sector("a")]
    )
