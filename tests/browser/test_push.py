"""From the button to the notification. Only `pushManager.subscribe`, which calls out, is a stub."""

import json

import pytest
from playwright.sync_api import expect

from accounts.models import Device
from campaigns.tasks import send_pushes
from tests.campaigns.notices.push_service import Browser, push_service
from tests.factories import Club

SUBSCRIBING = """
const unsubscribe = async () => localStorage.removeItem("key_given");
const subscription = { toJSON: () => (%s), unsubscribe };
PushManager.prototype.getSubscription = async () => (localStorage.key_given ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key_given = btoa(String.fromCharCode(...applicationServerKey));
  return subscription;
};
"""
SHOWN = "async () => (await registration.getNotifications()).map((one) => [one.title, one.body])"
# A test cannot tap a notification, and only a real tap may open a window.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((opened) => {
    clients.openWindow = opened;
    dispatchEvent(new NotificationEvent("notificationclick", { notification }));
  });
}"""


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with push_service(tmp_path, settings, monkeypatch) as server:
        yield server


def soon(page, read):
    for _ in range(200):
        if found := read():
            return found
        page.wait_for_timeout(100)
    return pytest.fail("It never came.")


def test_a_player_turns_notices_on_gets_one_and_logs_out(person, service, live_server):
    club, browser = Club(start=False), Browser(service)
    ann = person(club.accounts["A"], service_workers="allow", permissions=["notifications"])
    page = ann.page
    page.add_init_script(SUBSCRIBING % json.dumps(browser.subscription))
    page.get_by_role("link", name="Inbox").click()
    ann.press("Notices on your phone")
    ann.looks("devices-none")
    ann.press("Turn on notices here")
    ann.sees("This device will get your notices.")
    expect(page.locator("#subscribe")).to_be_hidden()
    page.get_by_label("A turn ends").uncheck()
    ann.press("Save")
    ann.sees("Saved.")
    ann.looks("devices")
    assert Device.objects.get().muted == ["outcome"]

    club.organise("start")
    send_pushes()
    (push,) = browser.collect()
    given = page.evaluate("localStorage.key_given")
    assert given.rstrip("=").translate(str.maketrans("+/", "-_")) == push.key
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    message = {
        "registrationId": soon(page, lambda: registrations)[0]["registrationId"],
        "data": push.data,
    }
    tools.send("ServiceWorker.deliverPushMessage", {"origin": live_server.url, **message})
    (worker,) = page.context.service_workers
    shown = soon(page, lambda: worker.evaluate(SHOWN))
    assert shown == [["Autumn war: Your go", push.body]]
    assert worker.evaluate(TAP) == f"{live_server.url}/campaigns/{club.slug}/"

    page.evaluate("localStorage.removeItem('key_given')")
    page.reload()
    expect(page.get_by_role("button", name="Turn on notices here")).to_be_visible()
    page.goto("/accounts/")
    ann.press("Log out")
    ann.sees("Log in")
    assert not Device.objects.exists()


def test_an_iphone_is_shown_its_steps_and_a_refusal_its_cure(person):
    club = Club(start=False)
    iphone = person(club.accounts["A"], has_touch=True)
    iphone.page.add_init_script("delete window.PushManager; navigator.standalone = false")
    iphone.page.goto("/accounts/devices/")
    expect(iphone.page.get_by_text("Choose Add to Home Screen.")).to_be_visible()
    expect(iphone.page.get_by_role("button", name="Turn on notices here")).to_be_hidden()
    iphone.looks("devices-iphone")

    refuser = person(club.accounts["B"], permissions=[])
    refuser.page.goto("/accounts/devices/")
    refuser.press("Turn on notices here")
    expect(refuser.page.get_by_text("Notifications are not allowed")).to_be_visible()
    refuser.press("By a mention on Discord")
    refuser.fill("Discord id", " " + "1" * 18)
    refuser.press("Save")
    refuser.sees("Saved.")
    refuser.looks("discord-id")
    expect(refuser.page.get_by_label("Discord id")).to_have_value("1" * 18)
