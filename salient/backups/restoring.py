"""Putting a backup back. It is checked and migrated aside, so a refusal changes nothing."""

import os
import secrets
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from salient import schema
from salient.backups import making
from salient.backups.making import DATABASE, KEY
from web import restore_mark


@dataclass(frozen=True)
class Restored:
    migrated: bool
    replaced: Path | None
    was_damaged: bool
    key: str


def restore(file: Path) -> Restored:
    with making.workbench() as bench, schema.lock():
        key = _unpack(file, bench)
        if older := _is_older(bench / DATABASE):
            _migrate(bench)
        _restamp_campaigns(bench / DATABASE)
        connection.close()
        replaced, was_damaged = _keep_what_is_there(bench / DATABASE)
        making.copy_database(bench / DATABASE, making.live_database())
        (bench / restore_mark.MARK).write_text(secrets.token_hex(8))
        # The mark goes last: on seeing it, a server reads the key.
        for name in (KEY, restore_mark.MARK):
            (bench / name).chmod(0o600)
            (bench / name).replace(settings.DATA_DIR / name)
    making.prune("before-restore", spare=file.resolve())
    return Restored(older, replaced, was_damaged, key)


def _unpack(file: Path, bench: Path) -> str:
    try:
        with ZipFile(file) as archive:
            archive.extractall(bench, [DATABASE, KEY])
        key = (bench / KEY).read_text().strip()
        complaint = making.damage(bench / DATABASE) if key else _("it has no secret key")
    except KeyError as error:
        message = _("%s is not a backup of a site. For one campaign, use “salient import”.")
        raise CommandError(message % file) from error
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, sqlite3.Error) as error:
        complaint = str(error)
    if complaint:
        message = _("%(file)s is damaged, or is not a backup (%(reason)s). Nothing was changed.")
        raise CommandError(message % {"file": file, "reason": complaint})
    return key


def _is_older(database: Path) -> bool:
    applied = set()
    with closing(sqlite3.connect(database)) as db:
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone():
            applied = set(db.execute("SELECT app, name FROM django_migrations"))
    if not any(app == "campaigns" for app, _name in applied):
        raise CommandError(_("The database in this file is not a Salient site’s."))
    loader = MigrationLoader(None)
    squashed = {old for migration in loader.disk_migrations.values() for old in migration.replaces}
    if unknown := applied - set(loader.disk_migrations) - squashed:
        message = _("This backup is from a newer Salient (it has %s). Upgrade, then restore it.")
        raise CommandError(message % ".".join(min(unknown)))
    return bool(set(loader.disk_migrations) - applied)


def _migrate(bench: Path) -> None:
    """In a process whose site is the copy, since a data migration may name no database."""
    done = subprocess.run(
        [sys.executable, "-m", "salient", "migrate", "--no-input"],
        env={**os.environ, "SALIENT_DATA_DIR": str(bench), "DATABASE_URL": "", "REDIS_URL": ""},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        message = _("The backup could not be migrated, so nothing was changed: %s")
        raise CommandError(message % done.stderr.strip().rpartition("\n")[2])


def _restamp_campaigns(database: Path) -> None:
    """Versions will now be used again, so caches tell histories apart by `created_at`."""
    nudge = timedelta(microseconds=1 + secrets.randbelow(999_999))
    with closing(sqlite3.connect(database)) as db, db:
        rows = db.execute("SELECT id, created_at FROM campaigns_campaign").fetchall()
        db.executemany(
            "UPDATE campaigns_campaign SET created_at = ? WHERE id = ?",
            [(str(datetime.fromisoformat(created) - nudge), pk) for pk, created in rows],
        )


def _keep_what_is_there(incoming: Path) -> tuple[Path | None, bool]:
    live, target = making.live_database(), making.new_name("before-restore")
    if not live.exists():
        return None, False
    try:
        making.write(target)
    except sqlite3.OperationalError:
        # A full disk or a lock, which is no reason to give up on the database.
        raise
    except sqlite3.DatabaseError:
        target = making.new_name("damaged").with_suffix(".sqlite3")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                part.chmod(0o600)
                part.rename(f"{target}{suffix}")
        return target, True
    _never_reuse_ids(live, incoming)
    return target, False


def _never_reuse_ids(live: Path, incoming: Path) -> None:
    """Or a page left open on a row that is now gone would act on the next one made."""
    with closing(sqlite3.connect(live)) as old, closing(sqlite3.connect(incoming)) as new, new:
        if not old.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchone():
            return
        highest = dict(new.execute("SELECT name, seq FROM sqlite_sequence"))
        for name, used in old.execute("SELECT name, seq FROM sqlite_sequence"):
            highest[name] = max(used, highest.get(name, 0))
        new.execute("DELETE FROM sqlite_sequence")
        new.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", highest.items())
