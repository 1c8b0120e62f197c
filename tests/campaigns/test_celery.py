"""A real Celery beat and worker, on Redis and PostgreSQL."""

import os

import psycopg
import pytest

from tests.processes import Installation
from tests.scratch_database import POSTGRES_URL, scratch_database

REDIS_URL = os.environ.get("SALIENT_TEST_REDIS_URL")

pytestmark = pytest.mark.skipif(
    not (POSTGRES_URL and REDIS_URL),
    reason="Needs PostgreSQL and Redis: set SALIENT_TEST_POSTGRES_URL and SALIENT_TEST_REDIS_URL",
)


@pytest.fixture
def database_url():
    with scratch_database() as url:
        yield url


def test_beat_and_a_worker_close_a_conquest_phase(tmp_path, database_url):
    with (
        Installation(tmp_path, DATABASE_URL=database_url, REDIS_URL=REDIS_URL) as site,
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
