from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from salient.hosting import stored
from salient.models import StoredSettings
from tests.campaigns.notices.mail_server import MailServer
from tests.factories import account


@pytest.fixture
def smtp(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    server = MailServer()
    server.start()
    yield server
    server.stop()
    stored.apply(StoredSettings())


def test_the_owner_gives_an_address_tests_mail_and_downloads_a_backup(person, smtp, live_server):
    owner = person(account(is_superuser=True))
    owner.press("Site")
    owner.sees("The scheduler has never run", within="#check-scheduler")
    owner.looks("site-new")
    owner.page.get_by_label("Address", exact=True).fill("club.example")
    owner.press("Save the address")
    owner.sees("Links use https://club.example.", within="#check-address")

    owner.fill("Mail server", "127.0.0.1")
    owner.fill("Port, if", str(smtp.port))
    owner.fill("Send a test to", "olga@example.org")
    owner.press("Save and send a test")
    owner.sees("STARTTLS extension not supported")
    owner.sees("The last test failed.", within="#check-mail")
    owner.looks("site-failed-test")
    owner.page.get_by_label("Encryption").select_option("none")
    owner.press("Save and send a test")
    owner.sees("The mail server took the test.")
    assert [mail["To"] for mail in smtp.received] == ["olga@example.org"]
    expect(owner.page.locator(".draft")).to_have_count(0)

    with owner.page.expect_download() as download:
        owner.press("Download a backup")
    with ZipFile(download.value.path()) as backup:
        assert "secret_key" in backup.namelist()

    # Chromium takes every name under localhost to be this machine.
    owner.page.goto(live_server.url.replace("localhost", "club.localhost"))
    owner.sees("This site has not been told that club.localhost is its name.")
    owner.looks("unknown-address")
