"""A full or read-only disk is named. Writes are made to fail, since CI can mount no disk."""

import errno
import os
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test import Client

from salient import cli
from salient.backups import making
from salient.management.commands import serve
from tests.campaigns.api.callers import within
from tests.factories import Club
from tests.processes import Installation
from tests.salient.test_backups import live, sql, unpacked  # noqa: F401
from tests.visitors import visitor, words
from web import disk


def refusing(number):
    def refuse(*args, **kwargs):
        raise OSError(number, os.strerror(number))

    return refuse


def failing_writes(pragma):
    """Each write meets the error that a real SQLite gives under this pragma."""

    def execute(run, statement, *rest):
        if statement.split()[0] not in ("INSERT", "UPDATE"):
            return run(statement, *rest)
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute(f"PRAGMA {pragma}")
            try:
                return db.execute("CREATE TABLE anything (at_all)")
            except sqlite3.Error as error:
                raise OperationalError(*error.args) from error

    return connection.execute_wrapper(execute)


@pytest.mark.parametrize(
    ("pragma", "code", "said"),
    [("max_page_count=1", "disk_full", "disk is full"), ("query_only=1", "read_only", "read-only")],
)
def test_a_move_that_cannot_be_written_says_why_and_the_health_check_fails(db, pragma, code, said):
    club = Club()
    caller, browser = within(club, "A"), visitor(club.accounts["A"])
    caller.client.raise_request_exception = browser.raise_request_exception = False
    assert Client().get("/healthz").status_code == 200

    with failing_writes(pragma):
        api = caller.client.post(caller.base + "moves/", {"type": "alert"}, "application/json")
        page = browser.post(f"/campaigns/{club.slug}/moves/", {"type": "alert"})

    assert (api.status_code, api.json()["code"], page.status_code) == (503, code, 503)
    assert said in api.json()["detail"] and said in words(page)
    assert "cannot reach" not in words(page)
    assert Client().get("/healthz").status_code == 503


def test_postgresql_names_its_full_disk_too():
    errors = pytest.importorskip("psycopg.errors")
    error = OperationalError()
    error.__cause__ = errors.DiskFull()
    assert disk.fault_behind(error) == "disk_full"


def test_the_health_check_the_site_page_and_the_doctor_agree_until_room_is_made(owner, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(disk, "TemporaryFile", refusing(errno.ENOSPC))
        check = Client().get("/healthz")
        assert (check.status_code, check.text) == (503, "disk full")
        assert "The disk is full" in words(visitor(owner).get("/site/"))
        with pytest.raises(CommandError):
            call_command("doctor", stdout=(said := StringIO()))
        assert "wrong  Free disk: The disk is full" in said.getvalue()
    assert Client().get("/healthz").status_code == 200


@pytest.mark.parametrize("can_open", [True, False], ids=["running", "stopped"])
def test_a_backup_to_another_disk_needs_no_room_on_the_sites(live, tmp_path, monkeypatch, can_open):  # noqa: F811
    copy = making.copy_database

    def copy_database(source, target):
        if live.parent in target.parents or (source == live and not can_open):
            raise sqlite3.OperationalError("disk I/O error")
        copy(source, target)

    monkeypatch.setattr(disk, "TemporaryFile", refusing(errno.ENOSPC))
    monkeypatch.setattr(making, "folder", refusing(errno.ENOSPC))
    monkeypatch.setattr(making, "copy_database", copy_database)
    (stick := tmp_path / "stick").mkdir()
    with closing(sqlite3.connect(live, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode=WAL")
        db.execute("CREATE TABLE only_in_the_log AS SELECT 7")
        call_command("backup", stick, stdout=StringIO())

    (made,) = stick.iterdir()
    assert sql(unpacked(made, tmp_path / "out"), "SELECT * FROM only_in_the_log") == [(7,)]


def test_a_folder_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    site = Installation(tmp_path, SALIENT_DATA_DIR=str(tmp_path / "file" / "data"))
    (line,) = site.run("doctor", check=False).stderr.splitlines()
    assert line.startswith(f"Salient cannot keep its files in {Path(tmp_path, 'file', 'data')}")


def test_a_command_that_meets_a_read_only_folder_says_so(monkeypatch):
    monkeypatch.setattr("sys.argv", ["salient", "adduser", "ada"])
    monkeypatch.setattr("django.core.management.execute_from_command_line", refusing(errno.EROFS))
    with pytest.raises(SystemExit, match=r"read-only.*Let the user who runs Salient write to"):
        cli.main()


def test_the_server_does_not_start_on_a_read_only_folder(monkeypatch):
    monkeypatch.setattr(disk, "probe", lambda: "read_only")
    with pytest.raises(CommandError, match="read-only"):
        serve.Command().prepare("http://127.0.0.1", {})
