"""Working through an outbox, of mail or of pushes: claim a row, send it, then mark it sent."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Mailed, MailFailure

Row = TypeVar("Row", bound=Mailed)
Message = TypeVar("Message")

# After this, the row of a worker that died is taken up by another. It outlasts the slowest server.
CLAIM = timedelta(minutes=15)
BACK_OFF = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 180, 480)]
STALE_AFTER = timedelta(hours=24)
BATCH = 200
# A backlog gives way to a worker's other tasks, and goes on at the next sweep.
SECONDS_A_RUN = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failed:
    reason: str
    # Trying again would change nothing.
    is_final: bool = False
    # The server would fail any other row in the same way.
    is_down: bool = False


def work_through(
    outbox: QuerySet[Row],
    compose: Callable[[Row], Message | None],
    send: Callable[[Row, Message], Failed | None],
    server_of: Callable[[Row], str] = lambda row: "",
) -> None:
    """`compose` returns None for a row that is no longer worth sending."""
    stop_at = time.monotonic() + SECONDS_A_RUN
    down: dict[str, Failed] = {}
    for row in outbox.filter(mail_due__lte=timezone.now()).order_by("mail_due", "pk")[:BATCH]:
        server = server_of(row)
        if server not in down and time.monotonic() > stop_at:
            continue
        now, attempt = timezone.now(), row.mail_attempts + 1
        # Without the outbox's own filters, which may stop matching as the row is sent.
        stored = outbox.model._default_manager.filter(pk=row.pk)
        # Of two workers that read this row, only one changes it.
        unclaimed = stored.filter(mail_attempts=row.mail_attempts, mail_due__isnull=False)
        if not unclaimed.update(mail_attempts=attempt, mail_due=now + CLAIM):
            continue
        try:
            message = compose(row) if now - row.at < STALE_AFTER else None
            if message is None:
                stored.update(mail_due=None)
                continue
            failed = down.get(server) or send(row, message)
        except Exception:
            log.exception("The message for %s could not be written", row)
            failed = Failed(MailFailure.FAULT)
        if failed is None:
            stored.update(mail_due=None, mail_failure="", mailed_at=timezone.now())
            continue
        if failed.is_down:
            down[server] = failed
        gives_up = failed.is_final or attempt > len(BACK_OFF)
        again = None if gives_up else timezone.now() + BACK_OFF[attempt - 1]
        stored.update(mail_due=again, mail_failure=failed.reason)
