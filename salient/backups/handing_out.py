"""A backup for the owner to download. Nothing of it stays on the site's disk."""

import os
import shutil
import sqlite3
import subprocess
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import IO
from zipfile import ZipFile

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from salient.backups import making
from web import disk
from web.problems import Problem

DUMP = "salient.dump"
# By the names that Django gives them, and the variables that pg_dump reads.
LOG_IN = {
    "NAME": "PGDATABASE",
    "USER": "PGUSER",
    "PASSWORD": "PGPASSWORD",
    "HOST": "PGHOST",
    "PORT": "PGPORT",
}
OPTIONS = ("host", "port", "user", "password", "sslmode", "sslrootcert", "sslcert", "sslkey")


def is_possible() -> bool:
    return making.on_sqlite() or bool(shutil.which("pg_dump"))


def backup() -> IO[bytes]:
    """A zip, which is gone once it is closed."""
    if not is_possible():
        detail = _("Install pg_dump on this server to download backups of PostgreSQL here.")
        raise Problem(409, "no_pg_dump", detail)
    try:
        # A full disk is when a copy is most wanted.
        within = Path(gettempdir()) if disk.probe() else making.folder()
        with making.workbench(within) as bench:
            write = making.write if making.on_sqlite() else _write_dump
            kept = TemporaryFile(dir=within)  # noqa: SIM115
            with write(bench / "backup.zip").open("rb") as made:
                shutil.copyfileobj(made, kept)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        detail = _("The backup could not be made: %(reason)s") % {"reason": reason}
        raise Problem(409, "backup_failed", detail) from error
    kept.seek(0)
    return kept


def _write_dump(target: Path) -> Path:
    given, dump = connection.settings_dict, target.with_name(DUMP)
    # In the environment, since any user of the machine can read a command's arguments.
    log_in = {variable: str(given[name]) for name, variable in LOG_IN.items() if given[name]}
    log_in |= {f"PG{k.upper()}": str(v) for k, v in given["OPTIONS"].items() if k in OPTIONS}
    done = subprocess.run(
        ["pg_dump", "--format=custom", "--no-password", f"--file={dump}"],
        env=os.environ | log_in,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise OSError(" ".join(done.stderr.split()))
    with ZipFile(target, "w") as archive:
        archive.write(dump, DUMP)
        archive.writestr(making.KEY, settings.SECRET_KEY)
    return target
