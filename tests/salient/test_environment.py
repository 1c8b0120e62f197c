"""Secrets in the environment arrive as they were typed, and no message quotes them."""

import json
import os

import pytest
from kombu.utils.url import parse_url as read_by_celery
from redis.connection import parse_url as read_by_redis

from salient import environment
from salient.management.commands.serve import Command
from tests.processes import Installation

PASSWORDS = ["a#b", "a?b", "a/b", "12#34", "a@b#c?d=e", "[a]:b", "$a$b", "a+b c", "100%", "é"]


@pytest.mark.parametrize(("typed", "meant"), [*((p, p) for p in PASSWORDS), ("a%23%40", "a#@")])
def test_a_password_may_hold_anything(monkeypatch, typed, meant):
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://me@club.example:{typed}@mail.example:2525")
    monkeypatch.setenv("DATABASE_URL", f"postgres://me:{typed}@db:5433/salient?sslmode=require")
    monkeypatch.setenv("REDIS_URL", f"redis://:{typed}@cache:6380/1")

    mail, database = environment.mail_server(), environment.database()

    names = ("EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD", "EMAIL_HOST", "EMAIL_PORT")
    assert [mail[name] for name in names] == ["me@club.example", meant, "mail.example", 2525]
    names = ("PASSWORD", "HOST", "PORT", "NAME", "OPTIONS")
    assert [database[n] for n in names] == [meant, "db", 5433, "salient", {"sslmode": "require"}]
    for read in (read_by_redis, read_by_celery):
        redis = read(environment.redis_url())
        assert (redis["password"], redis["port"]) == (meant, 6380)


@pytest.mark.parametrize(
    ("url", "name", "options"),
    [
        ("sqlite:////home/me@club/site.db", "/home/me@club/site.db", None),
        ("postgres://db/salient?user=me@club", "salient", {"user": "me@club"}),
        (
            "postgres://me:pw@db:1/salient?application_name=a@b",
            "salient",
            {"application_name": "a@b"},
        ),
    ],
)
def test_an_at_sign_further_on_is_no_log_in(monkeypatch, url, name, options):
    monkeypatch.setenv("DATABASE_URL", url)

    assert (environment.database()["NAME"], environment.database().get("OPTIONS")) == (
        name,
        options,
    )


@pytest.mark.parametrize(
    ("name", "read", "value"),
    [
        ("EMAIL_URL", environment.mail_server, "smtp://me:hunter2"),
        ("EMAIL_URL", environment.mail_server, "hunter2:pw@mail.example"),
        ("DATABASE_URL", environment.database, "postgres://me:hunter2/salient"),
        ("REDIS_URL", environment.redis_url, "redis://:hunter2"),
        ("SALIENT_URL", environment.site_url, "hunter2.example"),
        ("SALIENT_PROXIES", lambda: environment.number("SALIENT_PROXIES", 0, int), "hunter2"),
        ("SALIENT_ENV_FILE", environment.load_file, "/nowhere/hunter2"),
    ],
)
def test_a_value_that_cannot_be_read_is_named_and_not_quoted(monkeypatch, name, read, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(SystemExit, match=name) as refusal:
        read()

    assert "hunter2" not in str(refusal.value)


def test_a_file_of_settings_keeps_its_dollars_and_yields_to_the_environment(tmp_path):
    (tmp_path / "salient.env").write_text(
        "# A comment\nSALIENT_SECRET_KEY=$ecret$HOME\nEMAIL_URL='smtp://me:p$w#d?@127.0.0.1'\n"
        "SALIENT_URL=https://file.example\n"
    )
    given = {"SALIENT_ENV_FILE": str(tmp_path / "salient.env"), "SALIENT_URL": "http://set.example"}
    show = (
        "import json; from django.conf import settings as s; "
        "print(json.dumps([s.SECRET_KEY, s.EMAIL_HOST_PASSWORD, s.SITE_URL]))"
    )

    shown = Installation(tmp_path, **given).run("shell", "--no-imports", "-c", show)

    assert json.loads(shown.stdout) == ["$ecret$HOME", "p$w#d?", "http://set.example"]


@pytest.mark.parametrize(
    ("given", "arguments", "port"),
    [
        ({}, [], 8000),
        ({"PORT": "9001"}, [], 9001),
        ({"PORT": "9001", "SALIENT_PORT": "9002"}, [], 9002),
        ({"PORT": "9001"}, ["--port", "9003"], 9003),
    ],
)
def test_the_port_that_a_host_gives_is_read(monkeypatch, given, arguments, port):
    monkeypatch.setattr(os, "environ", given)

    assert Command().create_parser("salient", "serve").parse_args(arguments).port == port
