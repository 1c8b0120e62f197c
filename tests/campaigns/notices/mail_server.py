"""A real SMTP server on loopback, and people whose mail goes to it."""

import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from accounts.models import User
from accounts.tasks import send_letters
from campaigns.tasks import send_notices
from tests.campaigns.services.records import SCHEDULE
from tests.factories import Club
from tests.processes import free_port

SITE = "http://testserver"


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.refusal = "550 No mailbox for {}"
        self.received, self.refused, self.controller = [], set(), None

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refused:
            return self.refusal.format(address)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        assert envelope.rcpt_tos == [mail["To"]]
        self.received.append(mail)
        return await self.answer_message()

    async def answer_message(self):
        return "250 OK"

    def collect(self):
        """Runs both tasks, and returns what has arrived since the last call."""
        send_letters()
        send_notices()
        arrived, self.received = self.received, []
        return arrived


def mailed_club(**spec):
    """A is a@example.org, and the organiser o@example.org."""
    club = Club(start=False, **{"schedule": SCHEDULE, **spec})
    for name, person in {**club.accounts, "O": club.organiser}.items():
        User.objects.filter(pk=person.pk).update(
            email=f"{name.lower()}@example.org", email_confirmed=True, site_url=SITE
        )
    club.organise("start")
    return club


def headings(mails):
    # A subject that was folded onto its own line is parsed with a leading space.
    return sorted((m["To"][0], m["Subject"].lstrip().removeprefix("Autumn war: ")) for m in mails)


def first_link(mail):
    return re.search(rf"{SITE}(\S+)", mail.get_content())[1]
