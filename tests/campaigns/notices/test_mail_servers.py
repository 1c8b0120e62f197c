"""Mail servers that are slow, or that refuse."""

import asyncio
import smtplib
import ssl
from datetime import timedelta

import pytest
from django.db import connection

from accounts import outbox, sending
from accounts.mail_failures import failure_of
from accounts.tasks import send_letters
from campaigns.models import Notice
from campaigns.tasks import send_notices
from tests.campaigns.notices.mail_server import mailed_club
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db


def test_a_message_has_longer_for_its_answer_than_a_connection_has(smtp, monkeypatch, settings):
    waits, real = [], smtplib.SMTP.getreply

    def getreply(client):
        wait, reply = client.sock.gettimeout(), real(client)
        waits.append((reply[0], wait))
        return reply

    monkeypatch.setattr(smtplib.SMTP, "getreply", getreply)
    mailed_club()
    assert len(smtp.collect()) == 1
    brief = settings.EMAIL_TIMEOUT
    assert [waits[0], *waits[-3:]] == [(220, brief), (354, 600), (250, 600), (221, brief)]
    assert timedelta(seconds=sending.SECONDS_TO_ANSWER) < outbox.CLAIM


def test_a_mail_that_is_tried_again_keeps_its_message_id(smtp, time):
    answers = ["451 Try later"]

    async def answer():
        return answers.pop() if answers else "250 OK"

    smtp.answer_message = answer
    club = mailed_club()
    (first,) = smtp.collect()
    time.shift(timedelta(minutes=1))
    (second,) = smtp.collect()
    club.challenge()
    others = {mail["Message-ID"] for mail in smtp.collect()}
    assert first["Message-ID"] == second["Message-ID"]
    assert len(others - {first["Message-ID"]}) == 2


def test_a_bad_parting_does_not_make_a_second_copy(smtp, monkeypatch):
    def quit(client):
        client.close()
        raise smtplib.SMTPResponseException(500, b"Line too long.")

    monkeypatch.setattr(smtplib.SMTP, "quit", quit)
    mailed_club()
    assert len(smtp.collect()) == 1
    assert Notice.objects.get().mail_due is None


@pytest.mark.race
@pytest.mark.django_db(transaction=True)
def test_while_one_worker_waits_for_the_server_no_other_joins_it(smtp, time):
    def later_sweep():
        send_letters()
        send_notices()
        arrived.append(len(smtp.received))
        connection.close()

    async def answer():
        del smtp.answer_message
        await asyncio.to_thread(later_sweep)
        return "250 OK"

    club, arrived = mailed_club(), []
    club.challenge()
    smtp.answer_message = answer
    assert len(smtp.collect()) == 2
    assert arrived == [1]


def test_a_server_that_will_not_relay_is_not_the_players_fault(smtp):
    smtp.refused, smtp.refusal = {"a@example.org"}, "554 Relay access denied"
    club = mailed_club()
    smtp.collect()
    desk = words(visitor(club.organiser).get(f"/campaigns/{club.slug}/desk/"))
    assert "will not pass on this site’s mail" in desk
    assert "refused the address" not in desk


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        ("554 5.7.1 <a@example.org>: Relay access denied", "relay"),
        ("454 4.7.1 <a@example.org>: Relay access denied", "relay"),
        ("550 relay not permitted", "relay"),
        ("553 that domain is not among my rcpthosts", "relay"),
        ("550 5.7.1 Client host [192.5.1.1] is on a list", "relay"),
        ("530 5.7.0 Must issue a STARTTLS command first", "settings"),
        ("550 SMTP authentication is required", "settings"),
        ("553 5.7.1 <salient@localhost>: Sender address rejected", "settings"),
        ("550 5.1.1 <salient@localhost>: Sender address rejected: User unknown", "settings"),
        ("450 4.2.0 Greylisted", "busy"),
        ("421 Shutting down", "busy"),
        ("554 Transaction failed", "refused"),
        ("550 5.1.1 User unknown in relay recipient table", "address"),
        ("550 No mailbox for relay.sender@example.org", "address"),
        ("452 4.2.2 Mailbox full", "address"),
    ],
)
def test_a_refused_recipient_is_blamed_only_for_what_is_its_own(reply, failure):
    refused = {"a@example.org": (int(reply[:3]), reply[4:].encode())}
    assert failure_of(smtplib.SMTPRecipientsRefused(refused)) == failure


@pytest.mark.parametrize(
    ("error", "failure"),
    [
        (ssl.SSLCertVerificationError(), "insecure"),
        (smtplib.SMTPAuthenticationError(535, b"No"), "settings"),
        (smtplib.SMTPAuthenticationError(454, b"Later"), "busy"),
        (smtplib.SMTPNotSupportedError(), "settings"),
        (smtplib.SMTPConnectError(554, b"Not you"), "relay"),
        (smtplib.SMTPDataError(554, b"No"), "refused"),
        (smtplib.SMTPServerDisconnected(), "unreachable"),
        (TimeoutError(), "unreachable"),
    ],
)
def test_other_failures_are_told_apart(error, failure):
    assert failure_of(error) == failure
