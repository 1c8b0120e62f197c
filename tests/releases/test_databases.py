from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.processes import ROOT, Installation

SITES = sorted(Path(__file__).parent.glob("*/site.zip"))


def test_there_is_a_site_to_open_and_none_names_the_computer_that_made_it():
    assert SITES
    for file in SITES:
        with ZipFile(file) as archive:
            database = archive.read("salient.sqlite3")
        for path in (f"{ROOT}/", "/tmp/", "/home/", "/Users/"):
            assert path.encode() not in database


@pytest.mark.parametrize("file", SITES, ids=lambda file: file.parent.name)
def test_a_site_of_any_release_opens_and_plays_a_turn(file, tmp_path):
    site = Installation(tmp_path)
    site.run("restore", str(file))
    site.run("migrate", "--check")
    script = f"from tests.releases.visit import visit; visit({str(file.parent)!r})"
    done = site.run("shell", "-v0", "-c", script)
    assert done.stdout.splitlines() == ["old-series 1", "old-war 1"]
