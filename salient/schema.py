import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection


@contextmanager
def lock() -> Iterator[None]:
    """Commands that migrate or restore take turns."""
    if connection.vendor == "postgresql":
        # In the database, because processes on other machines share no folder.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(hashtext('salient.migrate'))")
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(hashtext('salient.migrate'))")
        return
    # An empty SQLite file makes a lock that works on every system and dies with its process.
    with closing(sqlite3.connect(settings.DATA_DIR / "migrate.lock", timeout=600)) as held:
        held.execute("BEGIN EXCLUSIVE")
        yield


def migrate() -> None:
    """Brings the database up to date, silently."""
    with lock():
        call_command("migrate", interactive=False, verbosity=0)
