"""Reading the environment, before Django is set up. No message quotes a value: it may be secret."""

import gettext
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

import environ

from salient import folders

Value = TypeVar("Value")

# Django cannot translate until it has its settings.
_ = gettext.translation("django", folders.ASSETS / "locale", fallback=True).gettext

# An address whose last @ is in its query, as in postgres://db/salient?user=me@club.
_AT_IN_QUERY = re.compile(r"([^/?#]*@)?([^/?#@:]*(:\d+)?|\[[^]]*](:\d+)?)(/[^?#@]*)?\?\w+=[^#]*")


def load_file() -> None:
    """Adds the NAME=value lines of SALIENT_ENV_FILE, as written: no $ or # is special there."""
    if path := text("SALIENT_ENV_FILE"):
        try:
            with Path(path).open(encoding="utf-8-sig") as file:
                environ.Env.read_env(file)
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or error.__class__.__name__
            raise SystemExit(_("SALIENT_ENV_FILE cannot be read: %s.") % reason) from None


def text(name: str) -> str:
    """django-environ would take a value that starts with $ for another variable's name."""
    return os.environ.get(name, "")


def number(name: str, default: Value, kind: Callable[[str], Value]) -> Value:
    try:
        return kind(text(name)) if text(name) else default
    except ValueError:
        raise SystemExit(_("%s must be a number.") % name) from None


def site_url() -> str:
    def checked(url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError
        return url.rstrip("/")

    return _address("SALIENT_URL", "https://campaigns.example.org", checked) or ""


def redis_url() -> str:
    def checked(url: str) -> str:
        if "://" not in url or urlsplit(url).port == 0:
            raise ValueError
        return url

    return _address("REDIS_URL", "redis://:PASSWORD@127.0.0.1:6379/0", checked) or ""


def database() -> dict[str, Any] | None:
    def parsed(url: str) -> dict[str, Any]:
        if "://" not in url:
            raise ValueError
        return environ.Env.db_url_config(url)

    return _address("DATABASE_URL", "postgres://USER:PASSWORD@127.0.0.1/salient", parsed)


def mail_server() -> dict[str, Any] | None:
    def parsed(url: str) -> dict[str, Any]:
        if urlsplit(url).scheme not in environ.Env.EMAIL_SCHEMES:
            raise ValueError
        return environ.Env.email_url_config(url)

    return _address("EMAIL_URL", "smtp+tls://USER:PASSWORD@mail.example.org:587", parsed)


def usual_mail_port(starttls: bool, tls: bool) -> int:
    return 465 if tls else 587 if starttls else 25


def usual_sender(site_url: str) -> str:
    return f"Salient <salient@{urlsplit(site_url).hostname or 'localhost'}>"


def _address(name: str, example: str, parse: Callable[[str], Value]) -> Value | None:
    if not (url := text(name).strip()):
        return None
    try:
        return parse(_with_log_in_quoted(url))
    except ValueError:
        message = _("%(name)s cannot be read as an address. Write it like this: %(example)s")
        raise SystemExit(message % {"name": name, "example": example}) from None


def _with_log_in_quoted(url: str) -> str:
    """People paste passwords as they are, and a #, ? or / in one would end the host's name."""
    scheme, slashes, rest = url.partition("://")
    log_in, at, place = rest.rpartition("@")
    if not at or rest.startswith("/") or _AT_IN_QUERY.fullmatch(rest):
        return url
    user, colon, password = log_in.partition(":")
    return f"{scheme}{slashes}{quote(user, safe='%')}{colon}{quote(password, safe='%')}@{place}"
