"""A real Celery beat and worker, on Redis and PostgreSQL."""

import os
import secrets
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.processes import Site

POSTGRES_URL = os.environ.get("SALIENT_TEST_POSTGRES_URL")
REDIS_URL = os.environ.get("SALIENT_TEST_REDIS_URL")

pytestmark = pytest.mark.skipif(
    not (POSTGRES_URL and REDIS_URL),
    reason="Needs PostgreSQL and Redis: set SALIENT_TEST_POSTGRES_URL and SALIENT_TEST_REDIS_URL",
)


@pytest.fixture
def database_url():
    name = f"salient_celery_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_beat_and_a_worker_close_a_conquest_phase(tmp_path, database_url):
    with (
        Site(tmp_path, DATABASE_URL=database_url, REDIS_URL=REDIS_URL) as site,
        psycopg.connect(database_url, autocommit=True) as database,
    ):

        def query(sql):
            return database.execute(sql).fetchall()

        site.run("migrate")
        site.add_overdue_campaign()
        site.start("celery", "-A", "salient", "beat")
        worker = site.start("celery", "-A", "salient", "worker", "-c", "2", "-l", "info")

        site.wait_until(lambda: query("SELECT phase FROM campaigns_campaign") == [("combat",)])

        assert "campaigns.tasks.settle[" in site.output(worker)
        assert query("SELECT phase FROM campaigns_journalentry WHERE kind = 'clock'") == [
            ("conquest",)
        ]
