"""What is not getting through, site-wide. It names nobody, since the owner may be a player."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Letter, MailFailure, PushFailure, SamplePush
from campaigns.features.webhooks.wording import word_problem
from campaigns.models import Notice, Push, Webhook

# What is wrong, and its cure.
Trouble = tuple[str, str]

RECENT = timedelta(days=7)
LATE_AFTER = timedelta(minutes=30)


def troubles() -> Iterator[Trouble]:
    # That a secret notice exists would tell of its reader's orders.
    mail: list[QuerySet[Any]] = [Notice.objects.filter(is_secret=False), Letter.objects.all()]
    pushes: list[QuerySet[Any]] = [
        Push.objects.filter(notice__is_secret=False),
        SamplePush.objects.all(),
    ]
    if settings.MAIL_ENABLED:
        yield from _mail(mail)
    yield from _pushes(pushes)
    yield from _unsent([*mail, *pushes] if settings.MAIL_ENABLED else pushes)
    yield from _posts()


def _failing(outboxes: list[QuerySet[Any]], reader: str) -> list[tuple[str, int]]:
    """For each cause, how many readers' latest message it stopped."""
    tried = [
        row
        for outbox in outboxes
        for row in outbox.filter(at__gt=timezone.now() - RECENT)
        .exclude(mailed_at=None, mail_failure="")
        .values_list("at", reader, "mail_failure")
    ]
    latest = {who: failure for _at, who, failure in sorted(tried)}
    return sorted(Counter(filter(None, latest.values())).items())


def _mail(outboxes: list[QuerySet[Any]]) -> Iterator[Trouble]:
    for failure, count in _failing(outboxes, "account"):
        finding = ngettext(
            "The latest mail to %(count)s person failed.",
            "The latest mail to %(count)s people failed.",
            count,
        )
        if failure == MailFailure.ADDRESS:
            cure = _("Ask them to correct their address: each campaign’s desk says who.")
        else:
            cure = _("Send a test mail from the Site page, which shows the server’s answer.")
        yield f"{finding % {'count': count}} {MailFailure(failure).label}", cure


def _pushes(outboxes: list[QuerySet[Any]]) -> Iterator[Trouble]:
    for failure, count in _failing(outboxes, "device"):
        finding = ngettext(
            "The latest push to %(count)s device failed.",
            "The latest push to %(count)s devices failed.",
            count,
        )
        if failure == PushFailure.HOST:
            cure = _("Add that service to SALIENT_PUSH_HOSTS, and restart the site.")
        elif failure == PushFailure.REFUSED:
            cure = _(
                "Ask your players to send a test to their device, and add it again if it fails."
            )
        else:
            cure = _(
                "Check this computer’s internet connection and clock, and read the site’s log."
            )
        yield f"{finding % {'count': count}} {PushFailure(failure).label}", cure


def _unsent(outboxes: list[QuerySet[Any]]) -> Iterator[Trouble]:
    # One that has been tried may be waiting its turn, and is counted as failing already.
    late = {"mail_due__lt": timezone.now() - LATE_AFTER, "mail_attempts": 0}
    if any(outbox.filter(**late).exists() for outbox in outboxes):
        if settings.REDIS_URL:
            cure = _("Start a worker for the “celery” queue, with this site’s settings.")
        else:
            cure = _("Start “salient serve” and leave it running, or restart it.")
        yield _("Messages have been waiting for over half an hour."), cure


def _posts() -> Iterator[Trouble]:
    failing = Webhook.objects.exclude(problem__in=("", "rate_limit")).select_related("campaign")
    for webhook in failing.order_by("pk"):
        finding = _("Posts to Discord are failing for “%(campaign)s”.")
        yield (
            f"{finding % {'campaign': webhook.campaign.name}} {word_problem(webhook)}",
            _("Its organiser can change or remove the webhook on the campaign’s desk."),
        )
