"""Many campaigns fall due at once, and one Celery worker closes them, then two.

Another size: `python -m tests.benchmarks.deadlines CAMPAIGNS`.
"""

import sys
import tempfile
from pathlib import Path

import psycopg

from tests import own_servers
from tests.benchmarks._memory import peaks
from tests.processes import Installation

STILL_OPEN = "SELECT id FROM campaigns_campaign WHERE phase = 'conquest' LIMIT 1"
CLOSES = """
    SELECT count(*), count(DISTINCT campaign_id) FROM campaigns_journalentry WHERE kind = 'clock'
"""


def measure(url, campaigns, workers):
    with (
        tempfile.TemporaryDirectory() as folder,
        own_servers.Redis() as redis,
        Installation(Path(folder), DATABASE_URL=url, REDIS_URL=redis.url) as site,
        psycopg.connect(url, autocommit=True) as database,
    ):
        command = ("celery", "-A", "salient", "worker", "-c", "1", "-l", "info", "-n")
        started = [site.start(*command, f"worker{number}") for number in range(workers)]
        site.wait_until(lambda: all(" ready." in site.output(worker) for worker in started))
        database.execute("ANALYZE")
        site.run("shell", "-c", "from campaigns.tasks import sweep; sweep.delay()")
        site.wait_until(lambda: not database.execute(STILL_OPEN).fetchall())
        [(took,)] = database.execute("SELECT now() - at FROM campaigns_heartbeat")
        [(closes, closed)] = database.execute(CLOSES)
        assert closes == closed == campaigns, f"{closes} closes in {closed} campaigns"
        seconds, memory = took.total_seconds(), "; ".join(map(peaks, started))
        print(f"| {workers} | {closes:,} | {seconds:.1f} s | {closes / seconds:.0f} | {memory} |")


def run(campaigns=1000):
    if not own_servers.INSTALLED:
        print(f"Not measured. {own_servers.NOT_INSTALLED}.")
        return
    with tempfile.TemporaryDirectory() as folder, own_servers.Postgres() as postgres:
        seed = postgres.new_database()
        site = Installation(Path(folder), DATABASE_URL=postgres.url(seed))
        site.run("migrate")
        site.add_overdue_campaign()
        script = f"from tests.benchmarks._crowd_setup import *; copy_the_campaign({campaigns})"
        site.run("shell", "-c", script)
        print("| Workers | Closed, once each | Time | A second | Peak memory of each process |")
        print("| --- " * 5 + "|", flush=True)
        for workers in (1, 2):
            measure(postgres.url(postgres.new_database(copy_of=seed)), campaigns, workers)


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
