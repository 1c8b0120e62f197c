"""docs/data.md's commands for PostgreSQL, run as printed."""

import os
import shutil
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest
import yaml

from tests.processes import GIVE_UP_SECONDS, ROOT
from tests.recipes import recipes
from tests.scratch_database import POSTGRES_URL, scratch_database

pytestmark = pytest.mark.skipif(
    not (POSTGRES_URL and shutil.which("pg_restore")),
    reason="Needs pg_restore and SALIENT_TEST_POSTGRES_URL",
)

# A container shares nothing but its standard streams. "salient" is the scratch user and database.
DOCKER = """
docker() {
  if [ "$1 $2 $3 $4" = "compose exec -T postgres" ]; then
    shift 4
    for word; do
      shift
      case $word in -U | salient) ;; *) set -- "$@" "$word" ;; esac
    done
    (cd container && "$@")
  else
    echo "$@" >> asked
  fi
}
"""
FIRST_RELEASE = """
CREATE TABLE campaign (id serial PRIMARY KEY, name text);
INSERT INTO campaign (name) VALUES ('Autumn war');
"""
NEXT_RELEASE = """
CREATE TABLE news (campaign integer REFERENCES campaign);
UPDATE campaign SET name = 'Spoilt';
"""


@pytest.mark.parametrize("way", ["by hand", "compose"])
def test_a_dump_replaces_a_later_releases_tables_and_a_damaged_one_changes_nothing(tmp_path, way):
    printed = recipes("data.md", "PostgreSQL")
    back_up, restore = printed[2:] if way == "compose" else printed[:2]
    dump = tmp_path / "salient.dump"
    (tmp_path / "container").mkdir()
    with scratch_database() as url, psycopg.connect(url, autocommit=True) as database:
        parts = urlsplit(url)
        inside = {
            "PGHOST": parts.hostname,
            "PGPORT": parts.port,
            "PGUSER": parts.username,
            "PGPASSWORD": parts.password,
            "PGDATABASE": parts.path[1:],
        }
        environment = {**os.environ, "DATABASE_URL": url}
        environment |= {name: str(value) for name, value in inside.items() if value}

        def run(recipe):
            command = ["sh", "-c", DOCKER + recipe]
            subprocess.run(command, cwd=tmp_path, env=environment, timeout=GIVE_UP_SECONDS)
            tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"
            rows = [*database.execute(tables), *database.execute("SELECT name FROM campaign")]
            return [value for (value,) in rows]

        database.execute(FIRST_RELEASE)
        # The second time, the dump is of a database that was itself restored.
        for _ in range(2):
            run(back_up)
            database.execute(NEXT_RELEASE)
            dump.write_bytes((whole := dump.read_bytes())[:-20])
            assert run(restore) == ["campaign", "news", "Spoilt"]

            dump.write_bytes(whole)
            assert run(restore) == ["campaign", "Autumn war"]

    if way == "compose":
        services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
        stop, *_, start = (tmp_path / "asked").read_text().splitlines()
        assert set(stop.split()[2:]) == set(services) - {"postgres", "caddy"}
        assert start == "compose up -d"
