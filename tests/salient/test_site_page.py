"""The owner's Site page and its API."""

import re
import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import Client

from accounts import account_mail
from accounts.tasks import send_letters
from salient.backups import making
from salient.hosting import stored
from salient.models import StoredSettings
from tests.campaigns.api.callers import Caller
from tests.campaigns.notices.mail_server import MailServer
from tests.factories import PASSWORD, account
from tests.visitors import html, visitor, words

SECRET = "p#ss?w$rd "
PROXIED = {"Host": "club.example", "X-Forwarded-Proto": "https"}


def save_address(client, address, **headers):
    return client.post("/site/", {"part": "address", "address": address}, headers=headers)


@pytest.fixture
def smtp(settings):
    """A server that wants a log-in, and the form that names it."""

    def check(server, session, envelope, mechanism, sent):
        return AuthResult(success=sent.password == SECRET.encode(), handled=False)

    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    server = MailServer()
    server.controller = Controller(
        server,
        "127.0.0.1",
        server.port,
        server_hostname="localhost",
        authenticator=check,
        auth_require_tls=False,
    )
    server.controller.start()
    server.form = {
        "part": "mail",
        "mail_server": "127.0.0.1",
        "mail_port": server.port,
        "mail_security": "none",
        "mail_user": "olga",
        "mail_password": SECRET,
        "mail_sender": "The club <club@example.org>",
        "test_to": "olga@example.org",
    }
    yield server
    server.stop()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Club.Example/", "https://club.example"),
        ("https://club.example:443", "https://club.example"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("https://épée.example", "https://xn--pe-9iab.example"),
        ("https://club.example/salient", ""),
        ("https://me@club.example", ""),
        ("ftp://club.example", ""),
        ("https://club.example:99999", ""),
        ("*", ""),
    ],
)
def test_an_address_is_kept_as_a_browser_writes_it_or_refused(owner, settings, typed, kept):
    reply = save_address(visitor(owner), typed)

    assert settings.SITE_URL == stored.read().address == kept
    assert kept or (typed in html(reply) and "nothing after the name" in words(reply))


def test_a_stored_address_is_served_over_https_and_this_computer_still_plainly(owner, settings):
    assert Client().get("/", headers=PROXIED).status_code == 400
    save_address(visitor(owner), "https://club.example")

    public, local = (Client().get("/accounts/login/", headers=h) for h in (PROXIED, {}))
    plain = Client().get("/?a=1", headers={**PROXIED, "X-Forwarded-Proto": "http"})

    assert (
        public.cookies["csrftoken"]["secure"] and "max-age" in public["Strict-Transport-Security"]
    )
    assert local.status_code == 200 and not local.cookies["csrftoken"]["secure"]
    assert plain["Location"] == "https://club.example/?a=1"
    assert settings.PROXIES == 1

    save_address(visitor(owner), "")
    assert Client().get("/", headers=PROXIED).status_code == 400
    assert (settings.PROXIES, settings.SITE_URL) == (0, "")


def test_a_mistyped_address_leaves_the_one_in_use_until_the_new_one_is_reached(owner):
    client = visitor(owner)
    save_address(client, "club.example")
    save_address(client, "culb.example", **PROXIED)
    assert "https://club.example still works" in words(client.get("/site/", headers=PROXIED))

    save_address(client, "culb.example", **{**PROXIED, "Host": "culb.example"})
    assert client.get("/site/", headers=PROXIED).status_code == 400


def test_an_unknown_host_is_told_which_setting_to_change(owner, settings):
    page, api = (Client().get(path, headers=PROXIED) for path in ("/", "/api/v1/me/"))
    assert (page.status_code, api.status_code, api.json()["code"]) == (400, 400, "unknown_host")
    for said in (words(page), api.json()["detail"]):
        for part in ("https://club.example", "Site page", "SALIENT_URL", "SALIENT_ALLOWED_HOSTS"):
            assert part in said

    settings.GIVEN_VARIABLES = {"SALIENT_URL"}
    assert "Site page" not in words(Client().get("/", headers=PROXIED))


def test_a_form_through_a_proxy_that_hides_the_address_is_told_the_cure_which_works(owner):
    browser = Client(enforce_csrf_checks=True)
    token = browser.get("/accounts/login/").cookies["csrftoken"].value
    form = {"login": "olga", "password": PASSWORD, "csrfmiddlewaretoken": token}

    def log_in(origin):
        return browser.post("/accounts/login/", form, headers={"Origin": origin})

    refused = log_in("https://club.example")
    assert refused.status_code == 403
    assert "sent from https://club.example, but reached the site as http://" in words(refused)
    assert "SALIENT_URL" in words(refused)

    save_address(visitor(owner), "https://club.example")
    assert log_in("https://other.example").status_code == 403
    assert log_in("https://club.example").cookies["sessionid"]["secure"]


def test_stored_mail_sends_the_test_and_the_sites_own_mail(owner, smtp):
    reply = visitor(owner).post("/site/", {**smtp.form, "test": "1"}, follow=True)
    account_mail.set_address(account(), "ada@example.org", "http://testserver")

    assert "The mail server took the test" in words(reply)
    assert [(mail["To"], mail["From"]) for mail in smtp.collect()] == [
        ("olga@example.org", "The club <club@example.org>"),
        ("ada@example.org", "The club <club@example.org>"),
    ]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"mail_password": "wrong"}, "Some providers want an app password"),
        ({"mail_security": "starttls"}, "STARTTLS extension not supported"),
        ({"test_to": "gone@example.org"}, "550 No mailbox"),
        ({"test_to": ""}, "Say where the test should go"),
        ({"mail_password": "pâss"}, "cannot have accents"),
        ({"mail_server": "smtp://127.0.0.1:25"}, "only the server’s name"),
        ({"mail_sender": "The club"}, "valid email address"),
    ],
)
def test_a_test_that_fails_says_why(owner, smtp, change, said):
    smtp.refused = {"gone@example.org"}

    reply = visitor(owner).post("/site/", {**smtp.form, **change, "test": "1"}, follow=True)

    assert said in words(reply)
    assert smtp.received == []


def test_mail_is_wrong_from_a_failed_test_until_one_passes(owner, smtp):
    client, test = visitor(owner), {**smtp.form, "test": "1"}
    smtp.refused = {"olga@example.org"}
    client.post("/site/", test)
    assert "The last test failed" in words(client.post("/site/", smtp.form, follow=True))

    smtp.refused = set()
    assert "The last test failed" not in words(client.post("/site/", test, follow=True))


@pytest.mark.parametrize(
    ("security", "expected"),
    [("starttls", (587, True, False)), ("tls", (465, False, True)), ("none", (25, False, False))],
)
def test_each_encryption_has_its_usual_port(owner, settings, security, expected):
    form = {"part": "mail", "mail_server": "127.0.0.1", "mail_security": security}
    visitor(owner).post("/site/", form)

    assert expected == (settings.EMAIL_PORT, settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL)


def test_a_second_tab_does_not_undo_what_the_first_saved(owner):
    client = visitor(owner)
    seen = re.findall(r'name="seen" value="([^"]*)"', html(client.get("/site/")))[-1]
    form = {"part": "mail", "seen": seen, "mail_security": "starttls", "mail_server": ""}

    client.post("/site/", {**form, "mail_server": "127.0.0.1"})
    client.post("/site/", {**form, "mail_sender": "club@example.org"})

    assert (stored.read().mail_server, stored.read().mail_sender) == (
        "127.0.0.1",
        "club@example.org",
    )


def test_the_password_is_never_shown_and_goes_only_to_the_server_it_was_typed_for(owner, smtp):
    client, blank = visitor(owner), {**smtp.form, "mail_password": ""}
    replies = [
        client.post("/site/", {**smtp.form, "mail_port": "none"}),
        client.post("/site/", smtp.form, follow=True),
        client.post("/site/", blank, follow=True),
        client.get("/api/v1/site/"),
        client.post("/site/", {**blank, "mail_server": "localhost"}),
    ]

    assert not any("p#ss" in html(reply) for reply in replies)
    assert "Type the password for this server" in words(replies[-1])
    assert (stored.read().mail_server, stored.read().mail_password) == ("127.0.0.1", SECRET)


def test_taking_the_mail_server_away_forgets_its_password_and_stops_waiting_mail(owner, smtp):
    client = visitor(owner)
    client.post("/site/", smtp.form)
    account_mail.set_address(owner, "olga@example.org", "http://testserver")
    client.post("/site/", {**smtp.form, "mail_server": "", "mail_password": ""})

    send_letters()

    assert stored.read().mail_password == ""
    assert owner.letters.get().mail_attempts == 0


def test_the_environment_wins_and_the_page_says_so(owner, settings, smtp):
    StoredSettings.objects.create(pk=1, address="https://stored.example", mail_server="localhost")
    settings.GIVEN_VARIABLES = {"SALIENT_URL", "EMAIL_URL", "SALIENT_MAIL_FROM"}
    settings.SITE_URL, settings.EMAIL_HOST = "https://given.example", "127.0.0.1"
    client = visitor(owner)

    save_address(client, "https://typed.example")
    page = client.post("/site/", smtp.form, follow=True)
    refused = Caller(owner).send("PATCH", "/api/v1/site/", {"address": "https://typed.example"})

    assert (settings.SITE_URL, settings.EMAIL_HOST) == ("https://given.example", "127.0.0.1")
    assert (stored.read().address, stored.read().mail_user) == ("https://stored.example", "")
    for variable in settings.GIVEN_VARIABLES:
        assert f"{variable} is set in the environment, and wins" in words(page)
    assert (refused.status_code, refused.json()["code"]) == (409, "overruled")


def test_the_api_changes_only_what_it_is_given_and_nothing_if_any_of_it_is_wrong(owner, smtp):
    caller = Caller(owner)
    mail = {name: value for name, value in smtp.form.items() if name.startswith("mail_")}
    caller.send("PATCH", "/api/v1/site/", mail)
    wrong = caller.send("PATCH", "/api/v1/site/", {"address": "a.example", "mail_port": 0})
    assert (wrong.status_code, stored.read().address) == (400, "")

    site = caller.send("PATCH", "/api/v1/site/", {"address": "a.example", "mail_sender": ""}).json()
    sent = caller.send("POST", "/api/v1/site/test-mail/", {"to": "olga@example.org"})

    assert (site["address"], site["has_mail_password"]) == ("https://a.example", True)
    assert sent.status_code == 204
    assert [mail["From"] for mail in smtp.received] == ["Salient <salient@a.example>"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", ["/site/backup/", "/api/v1/site/backup/"])
def test_a_downloaded_backup_holds_the_site_and_leaves_no_file(owner, settings, tmp_path, path):
    reply = visitor(owner).post(path)

    with ZipFile(BytesIO(reply.getvalue())) as backup:
        assert backup.read("secret_key").decode() == settings.SECRET_KEY
        if making.on_sqlite():
            with closing(sqlite3.connect(backup.extract(making.DATABASE, tmp_path))) as copy:
                assert copy.execute("SELECT username FROM accounts_user").fetchall() == [("olga",)]
        else:
            assert b"accounts_user" in backup.read("salient.dump")
    assert "attachment" in reply["Content-Disposition"]
    assert list(making.folder().iterdir()) == []
    assert "Last downloaded" in words(visitor(owner).get("/site/"))


def test_a_backup_that_cannot_be_made_says_why(owner, tmp_path):
    (tmp_path / "backups").write_text("in the way")

    assert "could not be made: File exists" in words(
        visitor(owner).post("/site/backup/", follow=True)
    )
