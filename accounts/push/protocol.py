"""One call to a push service: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292.

The cryptography is imported where it is used, so that a site with no device never loads it.
"""

import logging
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from fnmatch import fnmatchcase
from http.client import HTTPSConnection
from typing import Any

import msgspec
from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.conf import settings
from django.utils import timezone

from accounts.models import Device, PushKey
from web import calls

# Matched whole, so that no parser can find another host in it than the one checked.
ENDPOINT = re.compile(
    r"https://(?P<host>([\w-]{1,63}\.){1,9}[\w-]{1,63}(:\d{1,5})?)/[!-~]*", re.ASCII
)
# What is left of the 4,096 bytes that every service takes.
LARGEST_PAYLOAD = 3993
# How long a service keeps a push for a phone that is off.
TIME_TO_LIVE = timedelta(hours=24)
# Services refuse more than a day, and their clocks are not ours.
SIGNED_FOR = timedelta(hours=12)

log = logging.getLogger(__name__)


class Payload(msgspec.Struct):
    """What the service worker shows. A second copy with the same `tag` replaces the first."""

    title: str
    body: str
    path: str
    tag: str
    lang: str


def host_of(endpoint: str) -> str | None:
    """None unless it is a push service's. The address comes from a browser, so from anybody."""
    parts = ENDPOINT.fullmatch(endpoint)
    host = parts["host"].lower() if parts else ""
    return host if host and any(fnmatchcase(host, one) for one in settings.PUSH_HOSTS) else None


def are_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = _decoded(p256dh), _decoded(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def make_key(using: str, apps: Apps = installed_apps, **signal: Any) -> None:
    """After migrating, since the page that shows the key may not write."""
    try:
        keys = apps.get_model("accounts", "PushKey").objects.using(using)
    except LookupError:
        # The database was migrated to a state from before pushes.
        return
    if not keys.exists():
        keys.create(pk=1, secret=secrets.token_urlsafe(32))


def public_key() -> str:
    """A browser's `applicationServerKey`."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send(device: Device, host: str, payload: Payload) -> calls.Reply:
    """`host` is what `host_of` has allowed."""
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    body = http_ece.encrypt(
        _fitted(payload),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=_decoded(device.p256dh),
        auth_secret=_decoded(device.auth),
    )
    claims = {
        "aud": f"https://{host}",
        "exp": int((timezone.now() + SIGNED_FOR).timestamp()),
        "sub": f"https://{device.site_host}",
    }
    headers = _signer().sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(TIME_TO_LIVE.total_seconds())),
        # Or a phone that is dozing holds it back.
        "Urgency": "high",
    }
    target = device.endpoint[len(f"https://{host}") :]
    reply = calls.post(HTTPSConnection(host, timeout=calls.TIMEOUT_SECONDS), target, body, headers)
    if reply.status // 100 != 2:
        log.warning("%s answered a push with status %s", host, reply.status)
    return reply


def _signer() -> Any:
    from py_vapid import Vapid

    key = Vapid.from_raw(PushKey.objects.get().secret.encode()).private_key
    # Its own check of `sub` refuses a host name with no dot.
    return Vapid(key, conf={"no-strict": True})


def _fitted(payload: Payload) -> bytes:
    """The body gives way. A character is six bytes of JSON at most."""
    text = payload.body
    while (excess := len(packed := msgspec.json.encode(payload)) - LARGEST_PAYLOAD) > 0 and text:
        text = text[: -max(excess // 6, 1)]
        payload = msgspec.structs.replace(payload, body=f"{text}…")
    return packed


def _decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")
