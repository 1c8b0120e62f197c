"""One POST to an outside service. `http.client` follows no redirect and logs no address."""

import logging
import ssl
from contextlib import closing
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException, HTTPSConnection

from django.utils import timezone
from django.utils.http import parse_http_date_safe

TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 7 * 24 * 3600
MOST_READ = 20_000

log = logging.getLogger(__name__)


class NoReply(Exception):
    def __init__(self, bad_certificate: bool) -> None:
        self.bad_certificate = bad_certificate


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Message
    body: bytes

    @property
    def retry_after(self) -> float:
        """In seconds, whether the header gives those or a date."""
        given = self.headers.get("Retry-After", "")
        date = parse_http_date_safe(given)
        return seconds(date - timezone.now().timestamp() if date else given)


def post(connection: HTTPSConnection, target: str, body: bytes, headers: dict[str, str]) -> Reply:
    """The target is a secret, so only the host is ever logged."""
    with closing(connection):
        try:
            connection.request("POST", target, body, headers)
            reply = connection.getresponse()
        except (OSError, HTTPException) as error:
            log.warning("No answer from %s: %r", connection.host, error)
            raise NoReply(isinstance(error, ssl.SSLCertVerificationError)) from None
        try:
            said = reply.read(MOST_READ)
        except (OSError, HTTPException):
            # The status stands, and sending again could make a copy.
            said = b""
        return Reply(reply.status, reply.headers, said)


def seconds(value: str | float | None) -> float:
    """A wait that a service asks for, or 0 if it is not one."""
    try:
        wait = float(value or 0)
    except ValueError:
        return 0
    return min(wait, LONGEST_WAIT_SECONDS) if wait > 0 else 0
