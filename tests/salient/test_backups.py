import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from pathlib import Path
from threading import Event, Thread
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from salient import schema
from salient.backups import making, signals
from tests.processes import GIVE_UP_SECONDS, Installation
from web import restore_mark

SITE = min((Path(__file__).parent.parent / "releases").glob("*/site.zip"))


def sql(database, statement):
    with closing(sqlite3.connect(database, timeout=GIVE_UP_SECONDS)) as db, db:
        return db.execute(statement).fetchall()


def unpacked(backup, folder):
    with ZipFile(backup) as archive:
        return archive.extract(making.DATABASE, folder)


def altered(folder, statement):
    database = unpacked(SITE, folder)
    sql(database, statement)
    with ZipFile(folder / "altered.zip", "w") as archive:
        archive.write(database, making.DATABASE)
        archive.writestr(making.KEY, "another key")
    return folder / "altered.zip"


@pytest.fixture
def live(tmp_path, settings, monkeypatch):
    """An SQLite site for this process to back up, whichever database the tests are on."""
    settings.DATA_DIR = tmp_path / "live"
    database = Path(unpacked(SITE, settings.DATA_DIR))
    monkeypatch.setattr(making, "on_sqlite", lambda: True)
    monkeypatch.setattr(making, "live_database", lambda: database)
    monkeypatch.setattr(schema, "connection", SimpleNamespace(vendor="sqlite"))
    return database


def test_a_backup_taken_among_writes_holds_no_half_of_a_transaction(live, tmp_path):
    sql(live, "CREATE TABLE ledger (amount, padding)")
    stop, begun = Event(), Event()

    def keep_writing():
        with closing(sqlite3.connect(live, timeout=GIVE_UP_SECONDS)) as db:
            while not stop.wait(0.002):
                with db:
                    db.execute("INSERT INTO ledger VALUES (1, zeroblob(5000))")
                    db.execute("INSERT INTO ledger VALUES (-1, zeroblob(5000))")
                begun.set()

    writer = Thread(target=keep_writing)
    writer.start()
    try:
        assert begun.wait(GIVE_UP_SECONDS)
        files = [making.write(tmp_path / f"{n}.zip") for n in range(3)]
    finally:
        stop.set()
        writer.join()
    for file in files:
        assert file.stat().st_mode & 0o777 == 0o600
        assert sql(unpacked(file, tmp_path / file.stem), "SELECT sum(amount) FROM ledger") == [(0,)]


def test_one_backup_is_made_on_each_day_that_the_site_is_on_and_seven_stay(live, time_machine):
    by_hand = making.write(making.new_name("salient"))
    for week in range(9):
        time_machine.move_to(datetime(2030, 1, 1, tzinfo=UTC) + timedelta(weeks=week))
        making.daily()
        making.daily()
    kept = sorted(file.name for file in making.folder().iterdir())
    assert (len(kept), kept[0], kept[-1]) == (8, "daily-2030-01-15.zip", by_hand.name)


def test_a_backup_overwrites_nothing_and_names_a_missing_folder(live, tmp_path):
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", str(live))
    with pytest.raises(CommandError, match="No such file"):
        call_command("backup", str(tmp_path / "nowhere" / "site.zip"))


def test_a_bad_file_is_refused_and_changes_nothing(live, tmp_path):
    before = live.read_bytes()
    (tmp_path / "cut.zip").write_bytes(SITE.read_bytes()[:5000])
    ZipFile(tmp_path / "other.zip", "w").close()
    future = "INSERT INTO django_migrations VALUES (NULL, 'campaigns', '9999_later', '2040-01-01')"
    for file, reason in {
        tmp_path / "missing.zip": "No such file",
        tmp_path / "cut.zip": "is damaged",
        tmp_path / "other.zip": "not a backup of a site",
        altered(tmp_path / "a", future): "newer Salient",
        altered(tmp_path / "b", "DROP TABLE django_migrations"): "not a Salient site",
    }.items():
        with pytest.raises(CommandError, match=reason):
            call_command("restore", str(file))
    assert live.read_bytes() == before
    assert list(making.folder().iterdir()) == []


def test_on_postgresql_the_commands_name_its_own_tools(monkeypatch):
    monkeypatch.setattr(making, "on_sqlite", lambda: False)
    with pytest.raises(CommandError, match="pg_dump"):
        call_command("backup")
    with pytest.raises(CommandError, match="pg_restore"):
        call_command("restore", str(SITE))


def test_migrating_backs_up_first_and_an_older_backup_replaces_a_damaged_site(tmp_path):
    site, sessions = (
        Installation(tmp_path),
        "SELECT name FROM sqlite_master WHERE name = 'django_session'",
    )
    database = Path(unpacked(SITE, site.data))
    site.run("migrate", "sessions", "zero")
    (saved,) = site.data.glob("backups/before-migration-*")
    assert sql(unpacked(saved, tmp_path / "saved"), sessions)
    site.run("migrate", "accounts")
    [push_key] = sql(database, "SELECT secret FROM accounts_pushkey")
    older = site.run("backup").stdout.strip()
    database.write_bytes(b"not a database" * 100)
    said = site.run("restore", older).stdout
    assert "has been migrated" in said and "was damaged" in said
    assert sql(database, sessions)
    assert sql(database, "SELECT secret FROM accounts_pushkey") == [push_key]
    assert next(site.data.glob("backups/damaged-*.sqlite3")).read_bytes().startswith(b"not a")


def test_a_running_server_serves_what_is_restored_with_the_same_dice(tmp_path):
    def get(path, **headers):
        with closing(HTTPConnection("127.0.0.1", port, timeout=GIVE_UP_SECONDS)) as connection:
            connection.request("GET", path, headers=headers)
            reply = connection.getresponse()
            return reply.status, reply.headers["ETag"], reply.read()

    public, state = (
        "UPDATE campaigns_campaign SET visibility = 'public'",
        "/api/v1/campaigns/old-war/",
    )
    with Installation(tmp_path) as site:
        database = unpacked(SITE, site.data)
        sql(database, public)
        seeds = sql(database, "SELECT seed FROM campaigns_campaign")
        _server, port = site.serve()
        site.wait_until(lambda: list(site.data.glob("backups/daily-*")))
        _status, etag, _body = get(state)
        # The same campaign at the same version, but with another history.
        site.run("restore", str(altered(tmp_path, f"{public}, name = 'Another war'")))
        status, _etag, body = get(state, **{"If-None-Match": etag})
        assert (status, json.loads(body)["name"]) == (200, "Another war")
    assert sql(database, "SELECT seed FROM campaigns_campaign") == seeds
    assert (site.data / "secret_key").read_text() == "another key"
    (replaced,) = site.data.glob("backups/before-restore-*")
    names = sql(unpacked(replaced, tmp_path / "replaced"), "SELECT name FROM campaigns_campaign")
    assert ("Old war",) in names


def test_a_running_process_takes_up_the_restored_key(tmp_path, settings, monkeypatch):
    monkeypatch.delenv("SALIENT_SECRET_KEY", raising=False)
    monkeypatch.setattr(restore_mark, "_PATH", tmp_path / restore_mark.MARK)
    monkeypatch.setattr(restore_mark, "_seen", 0)
    settings.DATA_DIR, settings.SECRET_KEY = tmp_path, "the old key"
    (tmp_path / making.KEY).write_text("the restored key")
    signals.catch_up()
    assert settings.SECRET_KEY == "the old key"
    (tmp_path / restore_mark.MARK).touch()
    signals.catch_up()
    assert settings.SECRET_KEY == "the restored key"
