"""Whether the site can write, and if not, why. Pages, /healthz and the doctor all ask here."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils.translation import gettext as _

DiskFault = Literal["disk_full", "read_only"]

# About what one move writes.
PROBE_BYTES = 64 * 1024
LAST_FAULT, REMEMBERED_SECONDS = "disk-fault", 60
ERRNOS: dict[int | None, DiskFault] = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EROFS: "read_only",
}
SQLITE_CODES: dict[int, DiskFault] = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "read_only",
}
POSTGRESQL_STATES: dict[str, DiskFault] = {"53100": "disk_full", "25006": "read_only"}


def folder() -> Path:
    """The one that SQLite writes in, or else the data folder."""
    if connection.vendor == "sqlite":
        return Path(connection.settings_dict["NAME"]).parent
    return Path(settings.DATA_DIR)


def probe() -> DiskFault | None:
    """A real write, since free space tells nothing of quotas and permissions."""
    try:
        with TemporaryFile(dir=folder()) as file:
            file.write(os.urandom(PROBE_BYTES))
    except OSError as error:
        found = "read_only" if isinstance(error, PermissionError) else ERRNOS.get(error.errno)
        # On PostgreSQL a running site writes nothing there.
        return found if found == "disk_full" or connection.vendor == "sqlite" else None
    return None


def fault() -> DiskFault | None:
    return probe() or cache.get(LAST_FAULT)


def fault_behind(error: BaseException | None) -> DiskFault | None:
    for cause in _causes(error):
        found = POSTGRESQL_STATES.get(getattr(cause, "sqlstate", ""))
        if isinstance(cause, sqlite3.OperationalError):
            # SQLite calls some of these only an I/O error, or a file that it cannot open.
            found = SQLITE_CODES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF) or probe()
        elif isinstance(cause, OSError):
            found = probe() if isinstance(cause, PermissionError) else ERRNOS.get(cause.errno)
        if found:
            return found
    return None


def remember(found: DiskFault) -> None:
    """For a disk that no probe reaches, such as PostgreSQL's."""
    if not probe():
        cache.set(LAST_FAULT, found, REMEMBERED_SECONDS)


def word_for_owner(found: DiskFault) -> tuple[str, str]:
    """What is wrong, and its cure."""
    if found == "disk_full":
        finding = _("The disk is full, so nothing can be saved.")
        cure = _("Make room on the disk that holds %(folder)s, and on the database’s.")
    else:
        finding = _("The site’s data is read-only, so nothing can be saved.")
        cure = _("Let the user who runs Salient write to %(folder)s, and to the database.")
    return finding, cure % {"folder": folder()}


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
