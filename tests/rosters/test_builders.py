import json
import os
import random
import struct
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from django.core.management import CommandError, call_command

from rosters.readers.builders import MAX_BYTES, is_builder_file, read_builder_list
from rulekit.refusal import Illegal
from tests.rosters.builder_files import army_file, force, roster, selection, zipped
from web.words import word

SAMPLES = os.environ.get("SALIENT_SAMPLES", "")
XML = roster(
    force(
        selection("Battle size", kind="upgrade", CP=900),
        selection("Pikes", selection("Banner", kind="upgrade", pts=0.2), pts=0.1, CP=1),
        inner=force(selection("Captain", kind="upgrade", pts="40.0")),
    ),
    CP=901,
    pts=40.3,
)
PIKES = {"name": "Pikes", "selections": [{"costs": [{"name": "pts", "value": 0.3}]}]}
CAPTAIN = {"name": "Captain", "costs": {"cost": {"name": "pts", "value": "40"}}}
FORCES = [{"selections": [PIKES], "forces": [{"selections": [CAPTAIN]}]}]
JSON = json.dumps({"roster": {"name": "Héron host", "forces": FORCES}}).encode()
FORMS = {
    "xml": XML,
    "json": JSON,
    "bom": b"\xef\xbb\xbf" + XML,
    "utf-16": XML.decode().encode("utf-16"),
    "prefixed": XML.replace(b"<roster", b'<b:roster xmlns:b="b"').replace(
        b"/roster>", b"/b:roster>"
    ),
    "zip": zipped({"a.ros": XML}),
    "zipped again on a Mac": zipped({"a.rosz": zipped({"a": XML}), "__MACOSX/._a.rosz": b"x"}),
}


def lines(data):
    return [(unit.name, unit.points) for unit in read_builder_list(data).units]


def cause(data):
    with pytest.raises(Illegal) as refusal:
        read_builder_list(data)
    return word(refusal.value.rule)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_list_gives_the_same_names_and_points(form):
    army = read_builder_list(FORMS[form])
    assert is_builder_file(FORMS[form])
    assert (army.name, army.points, army.warnings) == ("Héron host", 40.3, ())
    assert lines(FORMS[form]) == [("Pikes", 0.3), ("Captain", 40)]


@pytest.mark.parametrize(
    "data", [b"", b"Name;Points\nPikes;3", zipped({"[Content_Types].xml": "x"})]
)
def test_a_spreadsheet_is_not_a_builders_file(data):
    assert not is_builder_file(data)


def test_a_cost_of_another_name_is_used_and_named():
    army = read_builder_list(roster(force(selection("Gang", Rep=2, Credits=90)), Rep=2, Credits=90))
    assert army.points == 90
    assert "Credits" in word(army.warnings[0])


def test_a_game_with_no_points_gets_a_warning():
    army = read_builder_list(roster(force(selection("Scout", kind="model"))))
    assert (army.points, len(army.units), len(army.warnings)) == (0, 1, 1)


def test_a_forces_cost_counts_only_if_the_total_includes_it():
    wing = force(selection("Pikes", pts=50), pts=50)
    assert lines(roster(wing, pts=50)) == [("Pikes", 50)]
    assert lines(roster(wing, pts=100)) == [("Pikes", 50), ("Wing", 50)]


def test_a_total_that_the_units_miss_is_made_up_with_a_warning():
    data = roster(force(selection("Pikes", pts=50)), pts=70)
    assert lines(data) == [("Pikes", 50), ("…", 20)]
    assert "total is 70" in word(read_builder_list(data).warnings[0])


REFUSED = {
    "empty": b" ",
    "over the limit of 10 MB": b" " * (MAX_BYTES + 1),
    "unpacks to more": zipped({"a.ros": b" " * (MAX_BYTES + 1)}),
    "100 files": zipped({str(n): "" for n in range(101)}),
    "exactly one": zipped({"a.ros": XML, "b.ros": XML}),
    "unusual compression": zipped({"a.ros": XML}, ZIP_BZIP2),
    "damaged": FORMS["zip"][:-30],
    "XML is broken": XML[:-5],
    "JSON is broken": JSON[:-5],
    "not a BattleScribe": b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>',
    "data file": b"<catalogue/>",
    "no units": roster(""),
    "“Pikes” has a cost that cannot be read: “NaN”": roster(force(selection("Pikes", pts="NaN"))),
    "64 levels": roster("<force><forces>" * 70 + "</forces></force>" * 70),
    "200000 elements": roster("<a/>" * 200_001),
    "1000 units": roster(force(selection("Pikes") * 1001)),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_its_cause(words):
    assert words in cause(REFUSED[words])


def test_a_zip_that_understates_its_size_is_not_unpacked_past_it():
    data = bytearray(REFUSED["unpacks to more"])
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    assert "damaged" in cause(bytes(data))


@pytest.mark.parametrize(
    "source", [XML, JSON, FORMS["zip"], zipped({"a": XML}, ZIP_STORED)], ids=len
)
def test_a_mangled_file_adds_up_or_is_refused_in_words(source):
    dice = random.Random(5)
    scraps = [b"", b"-", b"e999", b"null", b"[]", b"{}", b'"', b"<", b"\0", b"\xff", b"\\ud800"]
    for _ in range(1000):
        at = dice.randrange(len(source))
        scrap = dice.choice([*scraps, *(dice.randbytes(1) for _ in range(10))])
        data = source[:at] + scrap + source[at + dice.choice([0, len(scrap), 5]) :]
        try:
            army = read_builder_list(data)
        except Illegal as refusal:
            assert word(refusal.rule)
        else:
            assert sum(unit.points for unit in army.units) == pytest.approx(army.points)


def test_the_command_prints_a_list_or_one_line_of_refusal(tmp_path, capsys):
    (path := tmp_path / "list").write_bytes(army_file(Pikes=5))
    call_command("roster", path)
    printed = {"name": "Héron host", "points": 5, "units": [{"name": "Pikes", "points": 5}]}
    assert json.loads(capsys.readouterr().out) == printed
    path.write_bytes(b"")
    with pytest.raises(CommandError, match="empty"):
        call_command("roster", path)


@pytest.mark.skipif(not SAMPLES, reason="SALIENT_SAMPLES is not set")
@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("Necrons_10e.rosz", 1205),
        ("NotZipped.rosz", 1315),
        ("Belakor_and_Fiends.rosz", 1680),
        ("MESBGMordor750WithTroll.rosz", 749),
        ("Warcry_Tzeentch_Test.ros", 970),
        ("Ork_Test_-_KT21.rosz", 0),
        ("houndpack.newrecruit.json", 485),
    ],
)
def test_real_lists_add_up_to_their_totals(name, points):
    army = read_builder_list((Path(SAMPLES) / "rosters" / name).read_bytes())
    assert army.points == sum(unit.points for unit in army.units) == points
    assert bool(army.warnings) == (points == 0)


@pytest.mark.parametrize("shift", ["", " "])
def test_a_long_file_full_of_accents_is_a_builders(shift):
    assert is_builder_file(f'{shift}<roster name="{"Íé" * 3000}"/>'.encode())
