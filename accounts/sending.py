"""Sending mail from an outbox."""

import logging
import smtplib
from collections.abc import Callable
from contextlib import suppress
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.mail_failures import failure_of
from accounts.models import Mailed, MailFailure, User
from accounts.outbox import CLAIM, Failed, Row, work_through

# RFC 5321 §4.5.3.2.6: a server that is slow to answer a message has most likely taken it.
SECONDS_TO_ANSWER = 600
SENDER_AT_WORK = "sending-mail"

log = logging.getLogger(__name__)


def link(account: User, path: str) -> str:
    return (settings.SITE_URL or account.site_url) + path


def message(
    address: str, subject: str, body: str, headers: dict[str, str] | None = None
) -> EmailMessage:
    """Plain text. The subject is the only header that may hold users' words, and is one line."""
    subject = " ".join("".join(c if c.isprintable() else " " for c in subject).split())
    own = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=_domain())}
    # A mail program would decode "=?…?=" into any characters at all.
    return EmailMessage(
        subject.replace("=?", "= ?"), body, to=[address], headers=own | (headers or {})
    )


def send_due(outbox: QuerySet[Row], compose: Callable[[Row], EmailMessage | None]) -> None:
    """One worker at a time, or a slow server would take another of them at each sweep."""
    is_due = outbox.filter(mail_due__lte=timezone.now()).exists()
    if is_due and cache.add(SENDER_AT_WORK, True, CLAIM.total_seconds()):
        try:
            work_through(outbox, compose, _send_row)
        finally:
            cache.delete(SENDER_AT_WORK)


def _send_row(row: Mailed, mail: EmailMessage) -> Failed | None:
    # The same at every try, so that a mailbox can drop a copy. Hashed, as rows can be counted.
    name = salted_hmac("message-id", f"{type(row).__name__} {row.pk} {row.at.timestamp()}")
    mail.extra_headers["Message-ID"] = f"<{name.hexdigest()}@{_domain()}>"
    try:
        _hand_over(mail)
    except OSError as error:
        log.warning("Mail was not sent: %s", error)
        failure = failure_of(error)
        return Failed(failure, is_down=failure in (MailFailure.UNREACHABLE, MailFailure.INSECURE))
    return None


def _hand_over(mail: EmailMessage) -> None:
    """Patient only in mid-message: a server that is down, or slow to part, is soon left."""
    backend = get_connection()
    try:
        backend.open()
        _wait_for(backend, SECONDS_TO_ANSWER)
        backend.send_messages([mail])
    finally:
        # What happens now changes nothing for the message.
        with suppress(OSError):
            _wait_for(backend, settings.EMAIL_TIMEOUT)
            backend.close()


def _wait_for(backend: object, seconds: float | None) -> None:
    smtp = getattr(backend, "connection", None)
    if isinstance(smtp, smtplib.SMTP) and smtp.sock:
        smtp.sock.settimeout(seconds)


def _domain() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
