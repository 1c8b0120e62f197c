import json
import sys
from contextlib import contextmanager

import psycopg
import pytest

from tests import own_servers
from tests.processes import Installation
from tests.remote import Caller

# A has challenged B, and it is C's go.
CAMPAIGN = """
import json
from tests.factories import Club
from tests.remote import keys_of

club = Club(schedule={"conquest": "PT2H", "combat": "PT6H"}, options={"go_clock": False})
club.challenge()
people = {**club.accounts, "organiser": club.organiser}
print(json.dumps({name: {"slug": club.slug, **keys_of(who)} for name, who in people.items()}))
"""
SECRET_KEY = "the same in every copy, so that sessions stay valid"
TABLES = ("campaign", "player", "sector", "challenge", "journalentry", "receipt", "notice")
AT_THE_JOURNAL = """
    SELECT pid FROM pg_stat_activity WHERE datname = current_database()
    AND wait_event_type = 'Lock' AND query LIKE 'INSERT INTO %campaigns_journalentry%'
"""


class Hosted:
    """A site on PostgreSQL and Redis, and a view of its database from outside."""

    def __init__(self, site, postgres, redis, keys):
        self.site, self.postgres, self.redis, self.keys = site, postgres, redis, keys
        self.url = site.environment["DATABASE_URL"]

    def serve(self):
        _, port = self.site.serve()
        return {name: Caller(port, **keys) for name, keys in self.keys.items()}

    def start_beat(self):
        return self.site.start("celery", "-A", "salient", "beat")

    def start_worker(self, processes=1):
        return self.site.start(
            "celery", "-A", "salient", "worker", "-c", str(processes), "--without-mingle"
        )

    def query(self, sql):
        with psycopg.connect(self.url, autocommit=True) as database:
            return [row[0] for row in database.execute(sql)]

    def every_row(self):
        return {t: self.query(f"SELECT t::text FROM campaigns_{t} t ORDER BY id") for t in TABLES}

    def journalled(self, kind):
        """The phase in which each entry of this kind was made."""
        sql = f"SELECT phase FROM campaigns_journalentry WHERE kind = '{kind}' ORDER BY number"
        return self.query(sql)

    def reach_the_deadline(self):
        self.query("UPDATE campaigns_campaign SET deadline = now(), wake_at = now() RETURNING id")

    def wait_for_sweeps(self, count=1):
        for _ in range(count):
            [now] = self.query("SELECT now()")
            sql = f"SELECT id FROM campaigns_heartbeat WHERE at > '{now}'"
            self.site.wait_until(lambda sql=sql: self.query(sql))

    def wait_for_phase(self, phase):
        """And for two more sweeps, which would have the chance to close it again."""
        self.site.wait_until(lambda: self.query("SELECT phase FROM campaigns_campaign") == [phase])
        self.wait_for_sweeps(2)

    @contextmanager
    def journal_locked(self):
        """A change writes its entry last, so it stops here with its other rows written."""
        with psycopg.connect(self.url) as database:
            database.execute("LOCK TABLE campaigns_journalentry IN SHARE MODE")
            yield database

    def wait_for_a_half_made_change(self):
        self.site.wait_until(lambda: self.query(AT_THE_JOURNAL))

    def drop_the_waiting_connection(self):
        assert self.query(f"SELECT pg_terminate_backend(pid, 60000) FROM ({AT_THE_JOURNAL}) w")


@pytest.fixture(scope="session")
def seeded_postgres(tmp_path_factory):
    if not own_servers.INSTALLED or sys.platform != "linux":
        pytest.skip(f"{own_servers.NOT_INSTALLED}, on Linux")
    with own_servers.Postgres() as postgres:
        name = postgres.new_database()
        folder = tmp_path_factory.mktemp("seed")
        site = Installation(folder, DATABASE_URL=postgres.url(name), SALIENT_SECRET_KEY=SECRET_KEY)
        site.run("migrate")
        keys = json.loads(site.run("shell", "-c", CAMPAIGN).stdout.splitlines()[-1])
        yield postgres, name, keys


@pytest.fixture
def hosted(seeded_postgres, tmp_path):
    postgres, seed, keys = seeded_postgres
    url = postgres.url(postgres.new_database(copy_of=seed))
    with (
        own_servers.Redis() as redis,
        Installation(
            tmp_path, DATABASE_URL=url, REDIS_URL=redis.url, SALIENT_SECRET_KEY=SECRET_KEY
        ) as site,
    ):
        yield Hosted(site, postgres, redis, keys)
