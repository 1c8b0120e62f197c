"""Sending an outbox: claim a row, send it, and only then mark it sent."""

import logging
import smtplib
import time
from collections.abc import Callable
from datetime import timedelta
from email.utils import make_msgid, parseaddr
from typing import TypeVar

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Mailed, MailFailure, User

Row = TypeVar("Row", bound=Mailed)

# After this, the row of a worker that died is taken up by another.
CLAIM = timedelta(minutes=10)
BACK_OFF = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 180, 480)]
STALE_AFTER = timedelta(hours=24)
BATCH = 200
# A slow mail server must not keep a worker from closing phases.
SECONDS_A_RUN = 10

log = logging.getLogger(__name__)


def link(account: User, path: str) -> str:
    return (settings.SITE_URL or account.site_url) + path


def message(
    address: str, subject: str, body: str, headers: dict[str, str] | None = None
) -> EmailMessage:
    """Plain text. The subject is the only header that may hold users' words, and is one line."""
    subject = " ".join("".join(c if c.isprintable() else " " for c in subject).split())
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    own = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=domain)}
    # A mail program would decode "=?…?=" into any characters at all.
    return EmailMessage(
        subject.replace("=?", "= ?"), body, to=[address], headers=own | (headers or {})
    )


def send_due(outbox: QuerySet[Row], compose: Callable[[Row], EmailMessage | None]) -> None:
    """`compose` returns None for a row that is no longer worth sending."""
    stop_at, is_down = time.monotonic() + SECONDS_A_RUN, False
    for row in outbox.filter(mail_due__lte=timezone.now()).order_by("mail_due", "pk")[:BATCH]:
        if not is_down and time.monotonic() > stop_at:
            return
        now, attempt = timezone.now(), row.mail_attempts + 1
        stored = outbox.filter(pk=row.pk)
        # Of two workers that read this row, only one changes it.
        unclaimed = stored.filter(mail_attempts=row.mail_attempts, mail_due__isnull=False)
        if not unclaimed.update(mail_attempts=attempt, mail_due=now + CLAIM):
            continue
        try:
            mail = compose(row) if now - row.at < STALE_AFTER else None
            if mail is None:
                stored.update(mail_due=None)
                continue
            failure = MailFailure.UNREACHABLE if is_down else _send(mail)
        except Exception:
            log.exception("The mail for %s could not be written", row)
            failure = MailFailure.FAULT
        if failure is None:
            stored.update(mail_due=None, mail_failure="", mailed_at=timezone.now())
        else:
            is_down = is_down or failure == MailFailure.UNREACHABLE
            again = now + BACK_OFF[attempt - 1] if attempt <= len(BACK_OFF) else None
            stored.update(mail_due=again, mail_failure=failure)


def _send(mail: EmailMessage) -> MailFailure | None:
    try:
        mail.send()
    except OSError as error:
        log.warning("Mail was not sent: %s", error)
        match error:
            case smtplib.SMTPRecipientsRefused():
                return MailFailure.ADDRESS
            case (
                smtplib.SMTPAuthenticationError()
                | smtplib.SMTPSenderRefused()
                | smtplib.SMTPNotSupportedError()
            ):
                return MailFailure.SETTINGS
            case smtplib.SMTPDataError():
                return MailFailure.REFUSED
        return MailFailure.UNREACHABLE
    return None
