"""From a laptop's SQLite to a server's PostgreSQL, with the commands that an operator types."""

import json
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest

from tests.processes import GIVE_UP_SECONDS, ROOT, Installation
from tests.releases.__main__ import rich_archive
from tests.releases.test_archives import WARS
from tests.scratch_database import POSTGRES_URL, scratch_database


def test_an_empty_site_imports_from_standard_input_and_refuses_in_one_line(tmp_path):
    site = Installation(tmp_path)
    done = subprocess.run(
        [sys.executable, "-m", "salient", "import", "-"],
        cwd=ROOT,
        env=site.environment,
        input=WARS[0].read_text(),
        capture_output=True,
        encoding="utf-8",
        timeout=GIVE_UP_SECONDS,
    )
    assert done.stdout.splitlines()[-1] == "autumn-war"
    assert "no organiser yet" in done.stdout
    refused = site.run("import", "README.md", check=False)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)


@pytest.mark.skipif(not POSTGRES_URL, reason="Needs PostgreSQL: set SALIENT_TEST_POSTGRES_URL")
def test_a_campaign_moves_to_postgresql_where_people_reclaim_their_seats(tmp_path):
    file = tmp_path / "war.json"
    file.write_text(rich_archive(Installation(tmp_path / "laptop")))
    with scratch_database() as url, Installation(tmp_path, DATABASE_URL=url) as server:
        tokens = {
            name: server.run("adduser", name, "--token", *flags).stdout.split()[-1]
            for name, *flags in (["olga", "--organiser"], ["ann"], ["bob"])
        }
        told = server.run("import", str(file)).stdout
        *_, invitation, slug = told.split()
        assert "Its organiser is olga." in told
        _, port = server.serve()

        def post(who, path, **body):
            headers = {"Authorization": f"Token {tokens[who]}", "Content-Type": "application/json"}
            url = f"http://127.0.0.1:{port}/api/v1/{path}"
            with urlopen(Request(url, json.dumps(body).encode(), headers)) as reply:
                return json.load(reply)

        for number, who in enumerate(["ann", "bob"], 1):
            post(who, f"invitations/{invitation.split('/')[2]}/claim/", player=number)
        moves, score = f"campaigns/{slug}/moves/", {"victory_points": [5, 2]}
        post("olga", moves, type="force_defaults", battle=2)
        post("ann", moves, type="report", battle=2, result="attacker", score=score)
        state = post("bob", moves, type="confirm", battle=2)
    assert state["turn"] == 3
    assert "8" in state["players"][0]["sectors"]
