import pytest

from rulekit.decoding import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize(
    "name", ["Boyz", "Île", "Îlot", "Cœur d’Été", "Château", "Größe", "5 €", "Guard™", "Boyz ×2"]
)
@pytest.mark.parametrize("rows", [1, 2, 300])
def test_western_text_is_read_as_written(encoding, name, rows):
    text = "Nom;Points\n" + f"{name};100\n" * rows
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Орки", "戦士", "Łódź", "🐉 Wyrm", "■ Boyz", "Boyz\u200b"])
def test_other_scripts_and_signs_are_read_as_written(encoding, name):
    text = f"name,points\n{name},100\n"
    assert decode(text.encode(encoding)) == text


def test_one_accent_far_into_a_file_is_enough():
    text = "name,points\n" + "Boyz,100\n" * 5000 + "Épée,5\n"
    assert decode(text.encode("cp1252")) == decode(text.encode()) == text


def test_a_declaration_left_over_from_another_encoding_is_not_believed():
    text = '<?xml version="1.0" encoding="windows-1252"?><svg id="Forêt"/>'
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"\xef\xbb\xbf", ""),
        (b"a,b\r\nc,d\re,f\n", "a,b\nc,d\ne,f\n"),
        (b"name,points\r\nBoyz,100\r\n\x1a", "name,points\nBoyz,100\n"),
        (b"\xef\xbb\xbf\xef\xbb\xbfname,points\n", "name,points\n"),
        (b"```csv\r\nname,points\r\n```\r\n", "\nname,points\n\n"),
    ],
)
def test_marks_line_ends_and_code_fences_go(data, text):
    assert decode(data) == text


def test_what_is_not_text_is_not_taken_for_an_empty_file():
    assert decode(bytes(range(255))) == "\0"
