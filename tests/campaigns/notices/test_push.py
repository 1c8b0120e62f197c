from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from accounts.models import Device, User
from accounts.push import protocol
from campaigns.models import Push
from campaigns.tasks import send_pushes
from salient import settings as site_settings
from tests.campaigns.notices.push_service import Browser
from tests.campaigns.rules.table import HOUR, MONDAY
from tests.campaigns.services.records import SCHEDULE
from tests.factories import Club
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db

MINUTE = timedelta(minutes=1)


@pytest.fixture
def club():
    return Club(start=False, schedule=SCHEDULE)


@pytest.fixture
def phone(club, service):
    """A's, whose go it is."""
    browser = Browser(service)
    browser.subscribe(visitor(club.accounts["A"]))
    club.organise("start")
    return browser


def arrived(browser):
    send_pushes()
    return browser.collect()


def test_a_notice_is_pushed_once_signed_with_the_sites_key(club, phone):
    (push,) = arrived(phone)
    assert (push.title, push.path) == ("Autumn war: Your go", f"/campaigns/{club.slug}/")
    assert push.body.startswith("Choose your action for turn 1.")
    assert push.headers["TTL"] == "86400"
    assert push.key == visitor(club.organiser).get("/api/v1/me/devices/").json()["key"]
    assert push.claims["sub"] == "https://testserver"
    assert 0 < push.claims["exp"] - timezone.now().timestamp() < 24 * 3600
    assert arrived(phone) == []


def test_each_device_has_its_own_topics_and_language_whatever_is_mailed(club, service):
    person, phone, laptop = club.accounts["B"], Browser(service), Browser(service)
    User.objects.update(unsubscribed=True, muted=["challenge"])
    phone.subscribe(visitor(person), accept_language="fr")
    api = visitor(person)
    added = api.post("/api/v1/me/devices/", laptop.subscription, "application/json").json()
    api.patch(f"/api/v1/me/devices/{added['id']}/", {"topics": ["battle"]}, "application/json")
    club.organise("start")
    club.challenge()
    assert [push.lang for push in arrived(phone)] == ["fr"]
    assert laptop.collect() == []
    club.play("C", "pass")
    assert [push.title for push in arrived(laptop)] == ["Autumn war: A battle to fight"]
    assert "bataille" in phone.collect()[0].title


def test_what_is_already_done_is_not_pushed(club, phone):
    club.play("A", "pass")
    assert arrived(phone) == []


def test_a_deactivated_account_gets_nothing(club, phone):
    User.objects.update(is_active=False)
    assert arrived(phone) == []


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_forgotten(phone, service, status):
    service.answers = [(status, {}, b"")]
    send_pushes()
    assert (Device.objects.count(), Push.objects.count()) == (0, 0)


@pytest.mark.parametrize("wait", ["600", http_date((MONDAY + 10 * MINUTE).timestamp())])
def test_nothing_goes_to_a_device_until_its_pause_is_over(club, phone, service, time, wait):
    client = visitor(club.accounts["A"])
    client.post(f"/api/v1/me/devices/{Device.objects.get().pk}/")
    service.answers = [(429, {"Retry-After": wait}, b"")]
    assert len(arrived(phone)) == 1
    time.shift(9 * MINUTE)
    assert arrived(phone) == []
    time.shift(MINUTE)
    assert [push.title for push in arrived(phone)] == ["Salient", "Autumn war: Your go"]


def test_a_fault_of_the_service_is_tried_again_under_the_same_tag(club, phone, service, time):
    service.answers = [(503, {}, b"")]
    (first,) = arrived(phone)
    client = visitor(club.accounts["A"])
    assert "tried again later" in words(client.get("/accounts/devices/"))
    time.shift(MINUTE)
    assert [push.tag for push in arrived(phone)] == [first.tag]
    assert "tried again later" not in words(client.get("/accounts/devices/"))


@pytest.mark.parametrize("status", [307, 403])
def test_a_refusal_is_final_and_a_redirect_is_not_followed(
    club, phone, service, time, status, caplog
):
    service.answers = [(status, {"Location": f"https://{service.host}/elsewhere"}, b"")]
    send_pushes()
    time.shift(HOUR)
    send_pushes()
    assert len(service.calls) == 1
    assert Push.objects.get().mail_failure == "refused"
    client = visitor(club.accounts["A"])
    shown = html(client.get("/accounts/devices/")) + html(client.get("/api/v1/me/devices/"))
    assert shown.count("refused the notice") == 2
    assert phone.path[:20] not in shown + caplog.text


def test_a_certificate_that_is_not_trusted_is_named_and_logged(phone, monkeypatch, caplog):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert arrived(phone) == []
    assert Push.objects.get().mail_failure == "insecure"
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text


def test_the_hosts_are_checked_again_at_sending(phone, settings):
    settings.PUSH_HOSTS = []
    assert arrived(phone) == []
    assert Push.objects.get().mail_failure == "host"


@pytest.mark.parametrize("letter", ["🎲", "\x01"])
def test_a_long_notice_is_cut_to_what_a_service_takes(phone, service, letter):
    payload = protocol.Payload("Title", letter * 5000, "/", "tag", "en")
    protocol.send(Device.objects.get(), service.host, payload)
    (push,) = phone.collect()
    assert 3980 < len(push.data.encode()) <= 3993
    assert push.body.endswith(f"{letter}…")


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://web.push.apple.com/a", True),
        ("http://web.push.apple.com/a", False),
        ("https://web.push.apple.com:8443/a", False),
        ("https://web.push.apple.com.other.invalid/a", False),
        ("https://web.push.apple.com@other.invalid/a", False),
        ("https://other.invalid/.push.apple.com/a", False),
        ("https://other.invalid#.push.apple.com/a", False),
        ("https://web.push.apple.com/a\r\nHost: other.invalid", False),
    ],
)
def test_only_the_push_services_hosts_pass(settings, endpoint, is_allowed):
    """This only reads the address. Nothing is stored or called."""
    settings.PUSH_HOSTS = site_settings.PUSH_SERVICES.split(",")
    assert bool(protocol.host_of(endpoint)) == is_allowed
