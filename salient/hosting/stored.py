"""The settings that the owner stores, laid over Django's in every process.

Each process rereads the row before a request or a task, at most once in two seconds. So all other
code reads `settings.SITE_URL` and the mail settings at each use, and never keeps them.
"""

import time
from contextlib import suppress
from threading import RLock
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error

from salient import environment
from salient.models import MailSecurity, StoredSettings

_lock = RLock()
_read_at: float | None = None
# For each setting that is now overlaid, the value that it had before.
_underneath: dict[str, Any] = {}


def read() -> StoredSettings:
    return StoredSettings.objects.filter(pk=1).first() or StoredSettings(pk=1)


def save(**changes: Any) -> None:
    StoredSettings.objects.update_or_create(pk=1, defaults=changes)
    apply(read())


def refresh(**signal: Any) -> None:
    global _read_at
    if (seconds := settings.REREAD_STORED_SECONDS) is None:
        return
    with _lock:
        if _read_at is None or time.monotonic() - _read_at >= seconds:
            # With the database away, or not yet migrated, what was last read stands.
            with suppress(Error):
                apply(read())
            _read_at = time.monotonic()


def apply(row: StoredSettings) -> None:
    with _lock:
        overlay = _for_address(row) | _for_mail(row)
        for name in _underneath.keys() - overlay.keys():
            setattr(settings, name, _underneath.pop(name))
        for name, value in overlay.items():
            _underneath.setdefault(name, getattr(settings, name))
            setattr(settings, name, value)


def is_given(variable: str) -> bool:
    return variable in settings.GIVEN_VARIABLES


def addresses(row: StoredSettings) -> list[str]:
    """The stored addresses that the site answers to, the public one first."""
    if is_given("SALIENT_URL"):
        return []
    return [address for address in (row.address, row.earlier_address) if address]


def _for_address(row: StoredSettings) -> dict[str, Any]:
    if not (known := addresses(row)):
        return {}
    hosts = _underneath.get("ALLOWED_HOSTS", settings.ALLOWED_HOSTS)
    overlay: dict[str, Any] = {
        "ALLOWED_HOSTS": [*hosts, *(_host_of(address) for address in known)],
        "STORED_ADDRESSES": known,
    }
    if row.address:
        overlay["SITE_URL"] = row.address
    if any(address.startswith("https:") for address in known):
        overlay["SECURE_PROXY_SSL_HEADER"] = ("HTTP_X_FORWARDED_PROTO", "https")
        if not is_given("SALIENT_PROXIES"):
            overlay["PROXIES"] = overlay["ALLAUTH_TRUSTED_PROXY_COUNT"] = 1
    return overlay


def _host_of(address: str) -> str:
    host = urlsplit(address).hostname or ""
    return f"[{host}]" if ":" in host else host


def _for_mail(row: StoredSettings) -> dict[str, Any]:
    overlay: dict[str, Any] = {}
    if not is_given("SALIENT_MAIL_FROM"):
        if row.mail_sender:
            overlay["DEFAULT_FROM_EMAIL"] = row.mail_sender
        elif row.address and not is_given("SALIENT_URL"):
            overlay["DEFAULT_FROM_EMAIL"] = environment.usual_sender(row.address)
    if not row.mail_server or is_given("EMAIL_URL") or settings.DEMO:
        return overlay
    starttls = row.mail_security == MailSecurity.STARTTLS
    tls = row.mail_security == MailSecurity.TLS
    return overlay | {
        "EMAIL_HOST": row.mail_server,
        "EMAIL_PORT": row.mail_port or environment.usual_mail_port(starttls, tls),
        "EMAIL_USE_TLS": starttls,
        "EMAIL_USE_SSL": tls,
        "EMAIL_HOST_USER": row.mail_user,
        "EMAIL_HOST_PASSWORD": row.mail_password,
        "MAIL_ENABLED": True,
    }
