"""Adding a device, and all that ends one."""

import re

import pytest
from django.core.management import call_command

from accounts import account_mail
from accounts.models import Device
from accounts.push import devices, protocol
from tests.campaigns.notices.push_service import Browser
from tests.factories import PASSWORD, account
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db

PAGE = "/accounts/devices/"
NEW_PASSWORD = "another long password"


@pytest.fixture
def ann():
    return account("ann")


@pytest.fixture
def phone(ann):
    """Ann also has a laptop."""
    client = visitor(ann)
    Browser().subscribe(client, user_agent="Mozilla/5.0 (Linux; Android 14) Chrome/130")
    Browser().subscribe(visitor(ann), user_agent="Mozilla/5.0 (Windows NT 10.0) Firefox/130")
    return client


def names():
    return [
        name.split()[0] for name in Device.objects.order_by("pk").values_list("name", flat=True)
    ]


def test_subscribing_again_keeps_one_device_and_its_choices(phone):
    Device.objects.update(muted=["go"])
    again = Browser()
    for _ in range(2):
        again.subscribe(phone)
    assert names() == ["Android", "Windows"]
    assert Device.objects.get(endpoint=again.endpoint).muted == ["go"]


def test_a_subscription_has_only_its_latest_reader(ann):
    browser, bob = Browser(), account()
    for person in (ann, bob):
        browser.subscribe(visitor(person))
    assert Device.objects.get().account == bob


def test_logging_out_ends_that_device_alone(phone):
    phone.post("/accounts/logout/")
    assert names() == ["Windows"]


@pytest.mark.parametrize(("who", "left"), [("ann", ["Android", "Windows"]), ("bob", ["Windows"])])
def test_after_a_lapsed_session_somebody_elses_log_in_ends_it(phone, who, left, settings):
    account("bob")
    del phone.cookies[settings.SESSION_COOKIE_NAME]
    phone.post("/accounts/login/", {"login": who, "password": PASSWORD})
    assert names() == left


def test_changing_the_password_ends_the_others(phone):
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    phone.post("/accounts/password/", form)
    assert names() == ["Android"]


def test_resetting_the_password_elsewhere_ends_them_all(ann, phone):
    ann.refresh_from_db()
    form = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    visitor().post(account_mail.reset_path(ann), form)
    assert names() == []


def test_deleting_the_account_ends_them_all(phone):
    phone.post("/api/v1/me/deletion/", {"username": "ann"}, "application/json")
    assert names() == []


def test_a_save_from_an_older_tab_keeps_what_was_chosen_since(phone):
    device = Device.objects.earliest("pk")
    seen = re.search(r'name="seen" value="([^"]+)"', html(phone.get(PAGE)))[1]
    form = {"device": device.pk, "seen": seen, f"d{device.pk}-topics": device.topics}
    Device.objects.update(muted=["go"])
    phone.post(PAGE, form | {f"d{device.pk}-name": "Pocket"})
    device.refresh_from_db()
    assert (device.name, device.muted) == ("Pocket", ["go"])


def test_nobody_else_can_turn_a_device_off(phone):
    visitor(account()).post(PAGE, {"device": Device.objects.earliest("pk").pk, "remove": 1})
    assert names() == ["Android", "Windows"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"endpoint": "https://other.invalid/a"}, "does not call this browser’s push service"),
        ({"p256dh": "B" + "A" * 86}, "keys are not valid"),
        ({"auth": "short"}, "keys are not valid"),
        ({"auth": "é" * 22}, "keys are not valid"),
    ],
)
def test_a_bad_subscription_is_refused_with_its_cause(ann, change, said):
    browser = Browser()
    form = {"endpoint": browser.endpoint, **browser.keys, **change}
    assert said in words(visitor(ann).post(PAGE, form, follow=True))
    assert names() == []


def test_there_is_a_limit_to_an_accounts_devices(ann, phone, monkeypatch):
    monkeypatch.setattr(devices, "MOST_DEVICES", 2)
    assert "at most 2 devices" in words(Browser().subscribe(visitor(ann)))


def test_migrating_again_keeps_the_key():
    key = protocol.public_key()
    call_command("migrate", verbosity=0)
    assert protocol.public_key() == key
