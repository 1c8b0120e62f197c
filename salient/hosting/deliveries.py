"""What is not getting through, site-wide. It names nobody, since the owner may be a player."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Letter, MailFailure
from campaigns.features.webhooks.wording import word_problem
from campaigns.models import Notice, Webhook

# What is wrong, and its cure.
Trouble = tuple[str, str]

RECENT = timedelta(days=7)
LATE_AFTER = timedelta(minutes=30)


def troubles() -> Iterator[Trouble]:
    if settings.MAIL_ENABLED:
        yield from _mail()
    yield from _posts()


def _mail() -> Iterator[Trouble]:
    now = timezone.now()
    # That a secret notice exists would tell of its reader's orders.
    outboxes = (Notice.objects.filter(is_secret=False), Letter.objects.all())
    tried = [
        row
        for outbox in outboxes
        for row in outbox.filter(at__gt=now - RECENT)
        .exclude(mailed_at=None, mail_failure="")
        .values_list("at", "account", "mail_failure")
    ]
    latest = {account: failure for _at, account, failure in sorted(tried)}
    for failure, count in sorted(Counter(filter(None, latest.values())).items()):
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
    if any(outbox.filter(mail_due__lt=now - LATE_AFTER).exists() for outbox in outboxes):
        if settings.REDIS_URL:
            cure = _("Start a worker for the “celery” queue, with this site’s settings.")
        else:
            cure = _("Start “salient serve” and leave it running, or restart it.")
        yield _("Mail is waiting, and nothing is sending it."), cure


def _posts() -> Iterator[Trouble]:
    failing = Webhook.objects.exclude(problem__in=("", "rate_limit")).select_related("campaign")
    for webhook in failing.order_by("pk"):
        finding = _("Posts to Discord are failing for “%(campaign)s”.")
        yield (
            f"{finding % {'campaign': webhook.campaign.name}} {word_problem(webhook)}",
            _("Its organiser can change or remove the webhook on the campaign’s desk."),
        )
