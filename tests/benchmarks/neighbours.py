"""While one club does each heavy thing, another polls and moves, in both ways of running.

Only some: `python -m tests.benchmarks.neighbours photos map_png --way sqlite`.
"""

import argparse
import json
import tempfile
import time
from contextlib import ExitStack
from http.client import HTTPException
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

from tests import own_servers
from tests.benchmarks._heavy_club import HeavyClub
from tests.benchmarks._memory import Growth
from tests.benchmarks._wars import shell
from tests.processes import Installation
from tests.remote import Caller

AIM_SECONDS = 0.5
REST_SECONDS = 0.1
WAYS = {"sqlite": "One command, on SQLite", "server": "A server, on PostgreSQL and Redis"}
# The war, the players who deploy, and the map's polygons.
LARGEST, SMALL = ("120x160", 500, 10_000), ("12x16", 12, 1_000)
COLUMNS = ("While", "Lasting", "Requests", "Slowest poll", "Slowest move", "Errors", "Growth")


def play_next_door(caller, stop, pipe):
    """In a process of its own, so that the heavy club's client cannot slow it."""
    seen, etag = [], ""

    def poll():
        headers = {**caller.cookies, "X-Live": "1", "If-None-Match": etag}
        return caller.ask("GET", caller.page, headers=headers)

    poll()
    pipe.send("ready")
    # The moves that can be made for ever. They take the same lock as any other.
    for move in cycle(("pause", None, None, "resume", None, None)):
        if move == "pause" and seen and stop.is_set():
            break
        sent = time.perf_counter()
        try:
            reply = caller.move(move) if move else poll()
            status, etag = reply.status, etag if move else reply.headers.get("ETag", etag)
        except (OSError, HTTPException) as error:
            status = type(error).__name__
        seen.append((bool(move), time.perf_counter() - sent, status))
        time.sleep(REST_SECONDS)
    pipe.send(seen)


def beside(name, work, caller, server):
    """Prints the row, and returns the other club's errors."""
    processes = get_context("fork")
    stop, (ours, theirs) = processes.Event(), processes.Pipe()
    processes.Process(target=play_next_door, args=(caller, stop, theirs), daemon=True).start()
    theirs.close()
    ours.recv()
    growth, began = Growth(server), time.perf_counter()
    try:
        work()
    finally:
        stop.set()
    lasted, seen = time.perf_counter() - began, ours.recv()
    errors = [status for _, _, status in seen if status not in (200, 304)]
    worst = [max(wait for is_move, wait, _ in seen if is_move == kind) for kind in (False, True)]
    waits = [f"**{wait:.2f} s**" if wait > AIM_SECONDS else f"{wait:.2f} s" for wait in worst]
    cells = (name, f"{lasted:.1f} s", len(seen), *waits, len(errors), growth)
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
    return errors


def measure(way, things, scale):
    size, players, polygons = scale
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # The other club pauses far more often than a person may.
        environment = {"SALIENT_SWEEP_SECONDS": "15", "SALIENT_RATE_LIMITS": "repeats=off"}
        if way == "server":
            postgres = stack.enter_context(own_servers.Postgres())
            redis = stack.enter_context(own_servers.Redis())
            environment |= {"DATABASE_URL": postgres.url("postgres"), "REDIS_URL": redis.url}
        site = stack.enter_context(Installation(folder, **environment))
        site.run("migrate")
        script = f"from tests.benchmarks._neighbours_setup import *; print_clubs({players})"
        made = json.loads(shell(site, script))
        server, port = site.serve()
        if way == "server":
            for part in ("worker", "beat"):
                site.start("celery", "-A", "salient", part)
        heavy, quiet = HeavyClub(site, port, made, size, polygons), Caller(port, **made["quiet"])
        # Until each process has loaded its views and templates.
        for _ in range(4):
            heavy.together(*[quiet.look] * 6)
        print(f"\n{WAYS[way]}\n\n| {' | '.join(COLUMNS)} |\n" + "| --- " * len(COLUMNS) + "|")
        errors = beside("nothing", lambda: time.sleep(2), quiet, server)
        for name in things:
            errors += beside(name, getattr(heavy, name)(), quiet, server)
        assert not errors, (errors, [site.output(process)[-3000:] for process in site.logs])


def run(things=HeavyClub.THINGS, ways=tuple(WAYS), scale=LARGEST):
    for way in ways:
        if way == "server" and not own_servers.INSTALLED:
            print(f"\nA server was not measured. {own_servers.NOT_INSTALLED}.")
        else:
            measure(way, things, scale)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("things", nargs="*", help=", ".join(HeavyClub.THINGS))
    parser.add_argument("--way", choices=WAYS)
    parser.add_argument("--small", action="store_true", help="to check the benchmark itself")
    given = parser.parse_args()
    if unknown := set(given.things) - set(HeavyClub.THINGS):
        parser.error(f"there is no {unknown.pop()}")
    chosen = [thing for thing in HeavyClub.THINGS if thing in (given.things or [thing])]
    run(chosen, [given.way] if given.way else WAYS, SMALL if given.small else LARGEST)
