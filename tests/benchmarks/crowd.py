"""Open pages poll while players move, in both ways of running.

Another size: `python -m tests.benchmarks.crowd PAGES MOVERS SECONDS`.
"""

import html
import json
import math
import random
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from pathlib import Path

from tests import own_servers
from tests.benchmarks._memory import peaks
from tests.processes import Installation
from tests.remote import Caller

PLAYERS = 12
POLL_SECONDS = 3
MOVE_SECONDS = 5
# As static/js/live.js does.
GIVE_UP_SECONDS = 30
UNCHANGED, CHANGED, MOVE = "Unchanged poll", "Changed page", "Move"


class Crowd:
    def __init__(self, seconds):
        self.seconds = seconds
        self.began = time.monotonic() + 1
        self.latencies = {UNCHANGED: [], CHANGED: [], MOVE: []}
        self.errors = []

    def ticks(self, offset, period):
        """A tick that comes while a request is under way is missed, as it is in a browser."""
        for tick in range(math.ceil((self.seconds - offset) / period)):
            wait = self.began + offset + tick * period - time.monotonic()
            if wait > 0 or tick == 0:
                time.sleep(max(wait, 0))
                yield time.perf_counter()

    def record(self, kinds, status, sent):
        if status in kinds:
            self.latencies[kinds[status]].append(1000 * (time.perf_counter() - sent))
        else:
            self.errors.append(status)

    def poll(self, reader, etag, offset):
        headers = {**reader.cookies, "X-Live": "1", "Accept-Encoding": "gzip"}
        with closing(reader.connect()) as connection:
            connection.timeout = GIVE_UP_SECONDS
            for sent in self.ticks(offset, POLL_SECONDS):
                try:
                    connection.request("GET", reader.page, None, {**headers, "If-None-Match": etag})
                    reply = connection.getresponse()
                    reply.read()
                    status, etag = reply.status, reply.headers.get("ETag", etag)
                except (OSError, HTTPException) as error:
                    status = type(error).__name__
                    connection.close()
                self.record({304: UNCHANGED, 200: CHANGED}, status, sent)

    def move(self, seats, offset):
        for player, sent in zip(seats, self.ticks(offset, MOVE_SECONDS), strict=False):
            try:
                status = player.move("alert").status
            except (OSError, HTTPException) as error:
                status = type(error).__name__
            self.record({200: MOVE}, status, sent)


def open_page(reader):
    reply = reader.look()
    assert reply.status == 200, reply.status
    return html.unescape(re.search(r'data-etag="([^"]+)"', reply.text)[1])


def in_order_of_play(seats):
    state = seats[0].ask("GET", f"/api/v1{seats[0].page}", headers=seats[0].cookies)
    return [seats[number - 1] for number in json.loads(state.text)["order"]]


def measure(way, site, pages, movers, seconds):
    processes = {}
    site.run("migrate")
    processes["Server"], port = site.serve()
    if "REDIS_URL" in site.environment:
        processes["Worker"] = site.start("celery", "-A", "salient", "worker")
        processes["Beat"] = site.start("celery", "-A", "salient", "beat")
    count = max(math.ceil(pages / PLAYERS), movers)
    script = f"from tests.benchmarks._crowd_setup import *; print_clubs({count}, {PLAYERS})"
    made = json.loads(site.run("shell", "-c", script).stdout.splitlines()[-1])
    clubs = [[Caller(port, **keys) for keys in seats] for seats in made["clubs"]]
    readers = [reader for seats in clubs for reader in seats][:pages]
    playing = [in_order_of_play(seats) for seats in clubs[:movers]]
    with ThreadPoolExecutor(4) as pool:
        etags = list(pool.map(open_page, readers))

    crowd, spread = Crowd(seconds), random.Random(1)
    with ThreadPoolExecutor(pages + movers) as pool:
        jobs = [
            pool.submit(crowd.poll, reader, etag, spread.uniform(0, POLL_SECONDS))
            for reader, etag in zip(readers, etags, strict=True)
        ]
        jobs += [pool.submit(crowd.move, s, spread.uniform(0, MOVE_SECONDS)) for s in playing]
    for job in jobs:
        job.result()

    print(
        f"\n{way}: {pages} pages and {movers} moving for {seconds} s, in {count} campaigns of "
        f"{made['sectors']} sectors. Errors: {dict(Counter(crowd.errors)) or 0}.\n"
    )
    print("| Request | Count | Median | 95th percentile | Worst |\n" + "| --- " * 5 + "|")
    for kind, times in crowd.latencies.items():
        times.sort()
        ranks = (len(times) // 2, len(times) * 95 // 100, -1)
        figures = [f"{times[rank]:,.0f} ms" if times else "" for rank in ranks]
        print(f"| {kind} | {len(times):,} | {' | '.join(figures)} |")
    memory = "; ".join(f"{name.lower()} {peaks(process)}" for name, process in processes.items())
    print(f"\nPeak memory of each process: {memory}.", flush=True)
    assert not crowd.errors, "\n".join(site.output(process)[-3000:] for process in site.logs)


def run(pages=500, movers=20, seconds=20):
    usual = {"SALIENT_SWEEP_SECONDS": "15"}
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder), **usual) as site:
        measure("One command, on SQLite", site, pages, movers, seconds)
    if not own_servers.INSTALLED:
        print(f"\nA server was not measured. {own_servers.NOT_INSTALLED}.")
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        own_servers.Postgres() as postgres,
        own_servers.Redis() as redis,
        Installation(
            Path(folder), DATABASE_URL=postgres.url("postgres"), REDIS_URL=redis.url, **usual
        ) as site,
    ):
        measure("A server, on PostgreSQL and Redis", site, pages, movers, seconds)


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
