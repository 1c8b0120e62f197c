import pytest

from mapgraph.readers import read_map
from mapgraph.remarks import MapError

CLEAN = 'id,name,site,neighbours\n1,Forêt,power_source,"2,3"\n2,Ford,,1\n3,Pass,hive,1\n'
FRENCH = (
    "Carte du club, été;;;\r\n;;;\r\n N° ;NOM;Site;Voisins\r\n"
    "1; Forêt ;Source d’énergie;2, 3\r\n\r\n2;Ford;aucun;1\r\n3;Pass;RUCHE;1\r\n"
)
SPREAD = "id|name|site|Neighbour 1|Neighbour 2\n1|Forêt|Power source|2|3\n2|Ford||1\n3|Pass|hive|1"


@pytest.mark.parametrize(
    "data",
    [
        FRENCH.encode("cp1252"),
        FRENCH.encode("utf-8-sig"),
        FRENCH.replace(";", "\t").encode("utf-16"),
        FRENCH.encode("utf-16-be"),
        f"sep=;\r\n{FRENCH}".encode(),
        SPREAD.encode(),
        f"```csv\n{CLEAN}Total,,,\n```".encode(),
        CLEAN.replace("\n2,", "\n2.0,").replace(",1\n", ",1.0\n").encode(),
        CLEAN.replace('"', "").encode(),
        CLEAN.replace('"2,3"', "2 3").encode(),
        CLEAN.replace("2,3", "ford\nPASS").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.partition("\n")[2].encode(),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(data):
    chart = read_map(data).chart
    assert chart == read_map(CLEAN.encode()).chart
    assert chart.borders == [("1", "2"), ("1", "3")]
    assert (chart.sectors[0].name, chart.sectors[0].site) == ("Forêt", "power_source")


@pytest.mark.parametrize(
    "header", ["", "from,to\n", "Borders\n\nSector 1,Sector 2\n", "De,Vers\n", "Ici,Ailleurs\n"]
)
def test_a_border_a_row_needs_no_list_of_sectors(header):
    chart = read_map(f"{header}Old Town,Bay\nbay,Cove\n".encode()).chart
    assert chart.borders == [("Old Town", "Bay"), ("Bay", "Cove")]
    assert len(chart.sectors) == 3


def test_a_border_listed_on_one_side_is_two_way_with_a_warning():
    reading = read_map(b"id,neighbours\nA,B\nB,\nC,A;B\n")
    assert reading.chart.borders == [("A", "B"), ("A", "C"), ("B", "C")]
    assert "two-way: A – B" in str(reading.warnings[0])


def test_one_way_borders_are_pointed_out_even_with_one_neighbour_a_sector():
    assert "two-way: A – B" in str(read_map(b"id,neighbours\nA,B\nB,\n").warnings[0])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4,Bay,,9", "Row 5: the neighbour “9”"),
        ("4,Bay,castle,1", "Row 5: “castle” is not a site"),
        ("2,Bay,,1", "Row 5: the sector “2” is already listed"),
        (",Bay,,1", "Row 5 needs a sector id"),
        ('4,"Bay,,1', "Row 5 has a quotation mark"),
    ],
)
def test_a_faulty_row_is_named(row, cause):
    with pytest.raises(MapError, match=cause):
        read_map((CLEAN + row).encode())


@pytest.mark.parametrize(
    "text",
    [
        'Territory,Continent,Adjacent territories\nA,N,"B, Old Town"\nB,N,A\nOld Town,S,A',
        "Country;Area km2;Bordering countries\nA;5;B, Old Town\nB;6;A\nOld Town;7;A",
        ",A,B,Old Town\nA,,1,1\nB,1,,\nOld Town,1,,",
        "Borders;;;\nid;A;B;Old Town\nA;0;1;1\nB;1;0;0\nOld Town;1;0;0",
        "\tA\tB\tOld Town\nA\tX\tx\tx\nB\tx\t-\nOld Town\toui",
        "A: B, Old Town\n\nB : A\nOld Town: a",
    ],
)
def test_other_layouts_give_the_same_borders(text):
    reading = read_map(text.encode())
    assert [sector.id for sector in reading.chart.sectors] == ["A", "B", "Old Town"]
    assert reading.chart.borders == [("A", "B"), ("A", "Old Town")]


@pytest.mark.parametrize(
    ("text", "borders"),
    [("1:1,1:2\n1:2,2:1", 2), ("0,1,2,3\n1,0\n2,0\n3,0", 3), ("1,2,3,4\n2,1,3\n3,1,2\n4,1", 4)],
)
def test_a_plain_list_is_not_taken_for_another_layout(text, borders):
    assert len(read_map(text.encode()).chart.borders) == borders
