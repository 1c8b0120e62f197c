"""What the owner can have done at once, from the page or the API."""

import smtplib
from contextlib import suppress

from django.conf import settings
from django.core.mail import get_connection
from django.db import OperationalError
from django.http import FileResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sending
from accounts.mail_failures import failure_of
from accounts.models import MailFailure
from salient.backups import handing_out
from salient.hosting import stored
from web.problems import Problem

# The owner is waiting for the answer.
TEST_SECONDS = 20


def send_test(address: str) -> None:
    """Not through the outbox, which keeps none of the server's words and would try again."""
    if not settings.MAIL_ENABLED:
        raise Problem(409, "no_mail_server", _("This site sends no mail."))
    body = _("If you are reading this, your Salient site can send mail.")
    mail = sending.message(address, _("A test from Salient"), body + "\n")
    mail.connection = get_connection(timeout=TEST_SECONDS)
    try:
        mail.send()
    except (OSError, ValueError) as error:
        failure = failure_of(error) if isinstance(error, OSError) else MailFailure.SETTINGS
        stored.save(mail_test_failure=failure)
        told = _("The mail was not sent: %(cause)s") % {"cause": _cause(error)}
        raise Problem(409, "mail_failed", f"{cure_for(failure)} {told}") from None
    stored.save(mail_test_failure="")


def cure_for(failure: str) -> str:
    match failure:
        case MailFailure.SETTINGS:
            return _(
                "Check the encryption, the log-in, its password and the sender. "
                "Some providers want an app password."
            )
        case MailFailure.REFUSED:
            return _("Check that the sender is an address which this log-in may use.")
        case MailFailure.ADDRESS | MailFailure.RELAY:
            return _("Check the test’s address, and whether the server needs a log-in.")
        case MailFailure.BUSY:
            return _("Try again in a few minutes.")
    return _("Check the server’s name, its port and the encryption.")


def _cause(error: Exception) -> str:
    match error:
        case smtplib.SMTPRecipientsRefused():
            code, words = next(iter(error.recipients.values()))
            cause = f"{code} {words.decode(errors='replace')}"
        case smtplib.SMTPResponseException(smtp_error=bytes(words)):
            cause = f"{error.smtp_code} {words.decode(errors='replace')}"
        case UnicodeError():
            # Its words quote the log-in.
            cause = _("A mail log-in cannot have accents or other such characters.")
        case _:
            cause = str(error)
    # A server may quote what it was sent.
    password = settings.EMAIL_HOST_PASSWORD
    return (cause.replace(password, "…") if password else cause)[:300]


def download_backup() -> FileResponse:
    file, now = handing_out.backup(), timezone.now()
    # On a full disk, the backup matters more than the note of it.
    with suppress(OperationalError):
        stored.save(backup_downloaded_at=now)
    name = f"salient-{now:%Y-%m-%d-%H%M%S}.zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")
