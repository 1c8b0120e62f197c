import pytest

from mapgraph.readers.territories import read_territories
from mapgraph.remarks import MapError

NAMES = [("Old Mill", "", {}), ("Sector-7", "", {}), ("Chapel", "", {})]


def read(text, counters=()):
    return [(t.name, t.boon, t.income) for t in read_territories(text, counters)]


@pytest.mark.parametrize(
    "text",
    [
        "Old Mill\nSector-7\nChapel",
        "\n  Old Mill \n\nSector-7\n\nChapel\n",
        "Old Mill, Sector-7, Chapel",
        "Old Mill, Sector-7,\nChapel",
        "Old Mill; Sector-7; Chapel",
        "1. Old Mill\n2) Sector-7\n3 - Chapel",
        "•\tOld Mill\n•\tSector-7\n•\tChapel",
        "Territories:\n- Old Mill\n- **Sector-7**\n- Chapel",
        "1\tOld Mill\n2\tSector-7\n3\tChapel",
        "D6\tTerritoire\n1\tOld Mill\n2\tSector-7\n3\tChapel",
    ],
)
def test_names_are_read_however_they_are_listed(text):
    assert read(text) == NAMES


@pytest.mark.parametrize(
    ("text", "counter"),
    [
        ("Mill: +1 armour, once, 20 credits\nChapel", "credits"),
        ("Mill – +1 armour, once – 20 credits a turn\nChapel", "credits"),
        ("Mill: 20 credits, +1 armour, once\nChapel", "credits"),
        ("Mill : +1 armour, once (20 crédits)\nChapel", "crédits"),
        ("Mill, +1 armour, once, 20\nChapel", ""),
        ("Mill\t+1 armour, once\t20\nChapel\t\t", ""),
        ("Mill; +1 armour, once; 20 scrap\nChapel", "scrap"),
        ('Name,Boon,Gold\nMill,"+1 armour, once",20\nChapel,,', "Gold"),
        (
            "Our deck\nTerritory\tBoon\tCredits per turn\nMill\t+1 armour, once\t20\nChapel\t-",
            "Credits",
        ),
        ("Nom;Effet;Revenu\nMill;+1 armour, once;20\nChapel;;", ""),
        (
            "| Name | Boon | Ore |\n|---|---|---|\n| Mill | +1 armour, once | 20 |\n| Chapel |",
            "Ore",
        ),
    ],
)
def test_a_boon_and_an_income_are_told_from_the_name(text, counter):
    assert read(text, ["Scrap"]) == [("Mill", "+1 armour, once", {counter: 20}), ("Chapel", "", {})]


def test_a_boon_may_stand_under_its_name():
    text = "Mill\nRe-roll one die.\n20 credits\n\nChapel\nHeal one fighter."
    assert read(text) == [
        ("Mill", "Re-roll one die.", {"credits": 20}),
        ("Chapel", "Heal one fighter.", {}),
    ]


def test_what_is_no_number_and_any_other_column_join_the_boon():
    text = "Name\tCredits\tRecruit\nMill\tD6x10\tOne juve"
    assert read(text) == [("Mill", "Credits: D6x10\nRecruit: One juve", {})]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" \n", "one on each line"),
        ("Name\tBoon\nMill\tBread\n\tWater", "Line 3 has no name"),
        ('Mill\t"Bread\nChapel\tPeace', "Row 1 has a quotation mark"),
        ("Mill\n" * 501, "501 territories"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(text, said):
    with pytest.raises(MapError, match=said):
        read(text)
