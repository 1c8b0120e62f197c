"""A person's devices: adding one, and all that ends one."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import Device, SamplePush, Topic, User
from accounts.push import protocol
from web.links import shareable
from web.problems import Problem

MOST_DEVICES = 10
LONGEST_ENDPOINT, LONGEST_P256DH, LONGEST_AUTH = 2000, 100, 30
# Not in the session, which may lapse while the pushes go on. Browsers keep none for longer.
COOKIE, COOKIE_DAYS = f"{settings.SESSION_COOKIE_NAME}_device", 400
# The first of each that a User-Agent holds, for a name that its owner will recognise.
SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}
BROWSERS = {"Firefox": "Firefox", "Edg": "Edge", "Samsung": "Samsung", "Chrome": "Chrome"}


@transaction.atomic
def add(request: HttpRequest, account: User, endpoint: str, p256dh: str, auth: str) -> Device:
    """A subscription has one reader. It replaces this browser's last one, and keeps its choices."""
    if len(endpoint) > LONGEST_ENDPOINT or protocol.host_of(endpoint) is None:
        detail = _("This site does not call this browser’s push service. Try another browser.")
        raise Problem(400, "push_host", detail)
    is_short = len(p256dh) <= LONGEST_P256DH and len(auth) <= LONGEST_AUTH
    if not (is_short and (p256dh + auth).isprintable() and protocol.are_keys(p256dh, auth)):
        raise Problem(400, "push_keys", _("This subscription’s keys are not valid."))
    # Locked, so that a double tap makes one device.
    User.objects.select_for_update(no_key=True).get(pk=account.pk)
    Device.objects.filter(endpoint=endpoint).exclude(account=account).delete()
    device = account.devices.filter(endpoint=endpoint).first() or this_one(request, account)
    if device is None:
        if account.devices.count() >= MOST_DEVICES:
            detail = _("You can have at most %(count)s devices. Remove one first.")
            raise Problem(409, "too_many_devices", detail % {"count": MOST_DEVICES})
        device = Device(account=account, name=_name_of(request), added_at=timezone.now())
    device.endpoint, device.p256dh, device.auth = endpoint, p256dh, auth
    device.language, device.failure, device.not_before = get_language(), "", None
    device.site_host = urlsplit(shareable(request, "/")).hostname or ""
    device.save()
    return device


def choose(device: Device, name: str, topics: list[Topic]) -> None:
    device.name, device.muted = name, [topic for topic in Topic.values if topic not in topics]
    Device.objects.filter(pk=device.pk).update(name=device.name, muted=device.muted)


@transaction.atomic
def queue_sample(device: Device) -> None:
    now = timezone.now()
    SamplePush.objects.filter(device=device).delete()
    SamplePush.objects.create(device=device, at=now, mail_due=now)


def remember(request: HttpRequest, response: HttpResponse, device: Device) -> None:
    age, secure = COOKIE_DAYS * 24 * 3600, request.is_secure()
    response.set_cookie(COOKIE, device.token, age, secure=secure, httponly=True, samesite="Lax")


def this_one(request: HttpRequest, account: User) -> Device | None:
    return account.devices.filter(token=_token(request)).first()


def on_log_out(request: HttpRequest, **signal: Any) -> None:
    if token := _token(request):
        Device.objects.filter(token=token).delete()


def on_log_in(request: HttpRequest, user: User, **signal: Any) -> None:
    """The last reader's session may have lapsed with no log-out."""
    if token := _token(request):
        Device.objects.filter(token=token).exclude(account=user).delete()


def on_new_password(request: HttpRequest, user: User, **signal: Any) -> None:
    """It logs every other device out."""
    user.devices.exclude(token=_token(request)).delete()


def _token(request: HttpRequest) -> str:
    token = request.COOKIES.get(COOKIE, "")
    return token if token.isprintable() else ""


def _name_of(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    found = (next((n for k, n in known.items() if k in agent), "") for known in (SYSTEMS, BROWSERS))
    return " · ".join(filter(None, found)) or _("My device")
