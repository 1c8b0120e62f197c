"""A PostgreSQL and a Redis on loopback that belong to one test, so that it may stop them."""

import os
import secrets
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.processes import GIVE_UP_SECONDS, free_port

# Debian keeps PostgreSQL's server programs off the path.
INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default="")
INSTALLED = bool(INITDB and shutil.which("redis-server"))
NOT_INSTALLED = "Needs PostgreSQL's initdb and redis-server"


class Postgres:
    def __enter__(self):
        # PostgreSQL refuses to run as root, and its own user may be unable to enter $TMPDIR.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="salient-postgres-", dir="/tmp"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self._run("initdb", "--username=salient", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [Path(INITDB).resolve().with_name(program), "-D", "data", *arguments],
            cwd=self.folder,
            user=self.user,
            env={"PATH": os.environ["PATH"], "LC_ALL": "C"},
            capture_output=True,
            encoding="utf-8",
            timeout=2 * GIVE_UP_SECONDS,
        )
        assert done.returncode == 0, done.stderr

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "-w", "-t", str(GIVE_UP_SECONDS), "-l", "log", "-o", options, "start")

    def crash(self):
        """No checkpoint and no goodbye: the next start has to recover from the log."""
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    def url(self, database):
        return f"postgres://salient@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of="template1"):
        name = f"salient_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
            # Or recovery from a crash would replay the copy, and wind its sequences back.
            server.execute("CHECKPOINT")
        return name


class Redis:
    """It saves nothing, so a restart loses every queued task."""

    def __enter__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.folder = tempfile.TemporaryDirectory()
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()
        self.folder.cleanup()

    def start(self):
        self.process = subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            cwd=self.folder.name,
            stdout=subprocess.DEVNULL,
        )
        give_up_at = time.monotonic() + GIVE_UP_SECONDS
        while self.process.poll() is None and time.monotonic() < give_up_at:
            with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
                client.ping()
                return
            time.sleep(0.05)
        raise AssertionError("Redis did not start.")

    def crash(self):
        self.process.kill()
        self.process.wait()


def family(pid):
    """A process and all that descend from it, on Linux."""
    found = [pid]
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(OSError):
            for child in (thread / "children").read_text().split():
                found += family(int(child))
    return found
