"""No test here may use the database: the command must not need one."""

import json
import subprocess
import sys

import pytest
from django.core.management import call_command

from atlas.management.commands.map import Command
from tests.mapgraph.sketch.paintings import painted


def test_the_map_is_printed_and_warnings_go_to_standard_error(tmp_path, capsys):
    (tmp_path / "vale.csv").write_text("id,site,neighbours\nA,hive,B\nB,,\n")
    call_command("map", tmp_path / "vale.csv")
    out, err = capsys.readouterr()
    assert json.loads(out) == {
        "format": 1,
        "name": "vale",
        "sectors": [{"id": "A", "site": "hive"}, {"id": "B"}],
        "borders": [["A", "B"]],
    }
    assert "two-way" in err


@pytest.mark.parametrize(("tolerance", "borders"), [("1", []), ("6", [["1", "2"]])])
def test_the_layer_and_tolerance_are_obeyed(tmp_path, capsys, tolerance, borders):
    squares = '<rect width="50" height="50"/><rect x="55" width="50" height="50"/>'
    (tmp_path / "m.svg").write_text(f'<svg><g id="land">{squares}</g><circle r="9"/></svg>')
    call_command("map", tmp_path / "m.svg", "--layer", "land", "--tolerance", tolerance)
    assert json.loads(capsys.readouterr().out)["borders"] == borders


@pytest.mark.parametrize(("name", "cause"), [("bad.json", "broken"), ("absent", "Cannot read")])
def test_a_refusal_is_one_line_and_exit_status_1(tmp_path, capsys, name, cause):
    (tmp_path / "bad.json").write_text("{")
    with pytest.raises(SystemExit, match="1"):
        Command().run_from_argv(["salient", "map", str(tmp_path / name)])
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_flag_that_the_file_has_no_use_for_is_named(tmp_path, capsys):
    (tmp_path / "vale.csv").write_text("id,neighbours\nA,B\nB,A\n")
    call_command("map", tmp_path / "vale.csv", "--group-by", "province")
    assert capsys.readouterr().err.startswith("--group-by does not apply")


def test_a_picture_is_printed_as_the_regions_found_in_it(tmp_path, capsys):
    (tmp_path / "board.jpg").write_bytes(painted())
    call_command("map", tmp_path / "board.jpg")
    chart = json.loads(capsys.readouterr().out)
    assert (chart["name"], len(chart["sectors"]), len(chart["borders"])) == ("board", 4, 5)


def test_a_server_loads_no_image_library():
    code = "import sys, mapgraph.finding.reading; sys.exit('scipy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
