import sqlite3
from contextlib import closing

from django.conf import settings
from django.core.management import call_command


def migrate() -> None:
    """Brings the database up to date, silently. Commands that start together take turns."""
    # An empty SQLite file makes a lock that works on every system and dies with its process.
    with closing(sqlite3.connect(settings.DATA_DIR / "migrate.lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        call_command("migrate", interactive=False, verbosity=0)
