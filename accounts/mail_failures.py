"""Whose fault it is that a mail did not go: the server's, the site's or the address's."""

import re
import smtplib
import ssl

from accounts.models import MailFailure

# RFC 3463's class, subject and detail, which say more than the reply's own code.
ENHANCED = re.compile(r"(?<![\d.])[45]\.(\d{1,3}\.\d{1,3})(?!\.?\d)")
OF_THE_MAILBOX = {"1.1", "1.2", "1.3", "1.4", "1.6", "1.10", "2.1", "2.2"}
OF_THE_SENDER = {"1.7", "1.8", "7.8", "7.9"}
LOG_IN_CODES = {530, 534, 535, 538}
MAILBOX_CODES = {501, 550, 551, 552, 553}


def failure_of(error: OSError) -> MailFailure:
    match error:
        case smtplib.SMTPRecipientsRefused():
            return _at_the_recipient(*next(iter(error.recipients.values())))
        case smtplib.SMTPResponseException() if error.smtp_code // 100 == 4:
            return MailFailure.BUSY
        case smtplib.SMTPAuthenticationError() | smtplib.SMTPSenderRefused():
            return MailFailure.SETTINGS
        case smtplib.SMTPDataError():
            return MailFailure.REFUSED
        case smtplib.SMTPResponseException() if error.smtp_code // 100 == 5:
            # In its greeting, or its answer to ours.
            return MailFailure.RELAY
        case smtplib.SMTPServerDisconnected() | smtplib.SMTPResponseException():
            return MailFailure.UNREACHABLE
        case smtplib.SMTPException():
            # It offers no STARTTLS, or no way to log in.
            return MailFailure.SETTINGS
        case ssl.SSLError():
            return MailFailure.INSECURE
    return MailFailure.UNREACHABLE


def _at_the_recipient(code: int, reply: bytes) -> MailFailure:
    """Servers keep most refusals for this step, whatever it is that they object to."""
    # The addresses that it quotes may hold any word.
    words = re.sub(r"\S*@\S*", "", reply.decode(errors="replace").lower())
    status = found[1] if (found := ENHANCED.search(words)) else ""
    is_passing = code // 100 == 4
    if status in OF_THE_MAILBOX and "sender" not in words:
        return MailFailure.ADDRESS
    if re.search(r"relay|rcpthosts", words):
        return MailFailure.RELAY
    if code in LOG_IN_CODES or status in OF_THE_SENDER or re.search(r"sender|authenticat", words):
        return MailFailure.SETTINGS
    if is_passing:
        return MailFailure.BUSY
    if status.startswith("7.") or re.search(r"spam|blocked|blacklist|client host|helo", words):
        return MailFailure.RELAY
    is_mailbox = code in MAILBOX_CODES and not status.startswith(("3.", "5."))
    return MailFailure.ADDRESS if is_mailbox else MailFailure.REFUSED
