"""Backups: a zip of the database and the secret key, which only its owner can read."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from web import disk

DATABASE, KEY = "salient.sqlite3", "secret_key"
# How many of each kind stay. Those made by hand are never removed.
KEPT = {"daily": 7, "before-migration": 5, "before-restore": 5}
ABANDONED_SECONDS = 24 * 3600


def on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def live_database() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_name(kind: str) -> Path:
    return folder() / file_name(kind)


def file_name(kind: str) -> str:
    return f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.zip"


@contextmanager
def workbench(within: Path | None = None) -> Iterator[Path]:
    """A private folder: by default on the site's own disk, since /tmp may be small."""
    for left in (settings.DATA_DIR / "backups").glob(".draft-*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(left)
    with TemporaryDirectory(prefix=".draft-", dir=within or folder()) as path:
        yield Path(path)


def copy_database(source: Path, target: Path) -> None:
    """In one step, so that the copy is of one instant and readers of `target` see all or none."""

    def give_up_if_busy(status: int, _remaining: int, _total: int) -> None:
        # Python would otherwise try again for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")

    with (
        closing(sqlite3.connect(source, timeout=60)) as reading,
        closing(sqlite3.connect(target, timeout=60)) as writing,
    ):
        reading.backup(writing, progress=give_up_if_busy)


def _copy_live_database(bench: Path) -> None:
    live = live_database()
    try:
        copy_database(live, bench / DATABASE)
    except sqlite3.OperationalError:
        if not disk.probe():
            raise
        # The first process to read a database must make a file beside it, and cannot. Nor can
        # any other be writing, then, so the files themselves are copied.
        files = [file for end in ("", "-wal") if (file := Path(f"{live}{end}")).exists()]
        before = [file.stat().st_mtime_ns for file in files]
        for file in files:
            shutil.copyfile(file, bench / file.name.replace(live.name, "raw"))
        if before != [file.stat().st_mtime_ns for file in files]:
            raise
        copy_database(bench / "raw", bench / DATABASE)


def damage(database: Path) -> str:
    """SQLite's first complaint about a file, or nothing."""
    with closing(sqlite3.connect(database)) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    return "" if verdict == "ok" else " ".join(verdict.split())


def write(target: Path) -> Path:
    """The file appears whole or not at all. Only the disk that it goes to needs room."""
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    with workbench(target.parent) as bench:
        _copy_live_database(bench)
        # A damaged copy must not push the sound ones out.
        if complaint := damage(bench / DATABASE):
            raise sqlite3.DatabaseError(complaint)
        try:
            with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                    archive.write(bench / DATABASE, DATABASE)
                    archive.writestr(KEY, settings.SECRET_KEY)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return target


def prune(kind: str, spare: Path | None = None) -> None:
    for old in sorted(folder().glob(f"{kind}-*.zip"))[: -KEPT[kind]]:
        if old != spare:
            old.unlink(missing_ok=True)


def newest_at() -> datetime | None:
    times = []
    for file in (settings.DATA_DIR / "backups").glob("[!.]*.zip"):
        # It may be pruned meanwhile.
        with suppress(FileNotFoundError):
            times.append(file.stat().st_mtime)
    return datetime.fromtimestamp(max(times), UTC) if times else None


def daily() -> None:
    """Asked often, so that a computer that is seldom on backs up on each day that it is."""
    target = folder() / f"daily-{timezone.now():%Y-%m-%d}.zip"
    if not target.exists():
        write(target)
        prune("daily")


def before_migration(plan: list[Any] | None = None, **signal: Any) -> None:
    """Hears `pre_migrate`, so that no way of migrating goes round it."""
    if not plan or not on_sqlite():
        return
    applied = len(MigrationRecorder(connection).applied_migrations())
    if not applied:
        return
    target = new_name("before-migration").with_suffix(f".at-{applied}.zip")
    try:
        write(target)
    except (OSError, sqlite3.Error) as error:
        message = _("Nothing was migrated, because the site could not be backed up first: %s")
        raise CommandError(message % error) from error
    # A failing upgrade, retried in a loop, must not push out the backup from before it began.
    for earlier in folder().glob(f"before-migration-*.at-{applied}.zip"):
        if earlier != target:
            earlier.unlink()
    prune("before-migration")
