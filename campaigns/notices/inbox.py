"""A person's notices, on the site."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.models import User
from campaigns.models import Notice
from campaigns.notices.facts import Fact
from campaigns.notices.second_thoughts import SecondThoughts
from campaigns.notices.wording import facts_of, path_for, word_notice
from campaigns.selectors import plain_sql
from campaigns.selectors.access import campaigns_of
from campaigns.selectors.situation import read

PAGE_SIZE = 30
KEPT_ONCE_READ = timedelta(days=90)
BATCH = 500


class InboxNotice(Struct, frozen=True):
    """`lines` words each of `facts`. It is `outdated` once all that it asks for is past.

    `corrections` says what in it is no longer true.
    """

    id: int
    at: datetime
    campaign: str
    campaign_name: str
    time_zone: str
    title: str
    lines: list[str]
    facts: list[Fact]
    path: str
    read: bool
    outdated: bool
    corrections: list[str] = []

    @property
    def told(self) -> list[tuple[str, Fact]]:
        return list(zip(self.lines, self.facts, strict=True))


def notices_of(account: User) -> QuerySet[Notice]:
    """Whoever leaves a campaign loses its notices, which are worded with its present names."""
    plays = Q(campaign__in=account.seats.values("campaign")) | Q(is_parting=True)
    return account.notices.filter(plays | Q(campaign__in=account.organised.values("pk")))


def unread_count(account: User) -> int:
    """Of `notices_of`."""
    return plain_sql.unread_notices(account.pk)


def mark(account: User) -> object:
    """Changes whenever the account's inbox or home page does."""
    versions = campaigns_of(account).order_by("pk").values_list("pk", "version")
    newest = account.notices.values_list("pk", flat=True).first()
    return list(versions), newest, unread_count(account)


def page(
    account: User, before: int | None, size: int = PAGE_SIZE
) -> tuple[list[InboxNotice], int | None]:
    """Newest first, and the `before` of the next page if there is one."""
    found = notices_of(account).select_related("campaign")
    rows = list((found if before is None else found.filter(pk__lt=before))[: size + 1])
    campaigns = {row.campaign_id: row.campaign for row in rows[:size]}
    since = {key: SecondThoughts(read(campaign)) for key, campaign in campaigns.items()}
    shown = [_shown(row, since[row.campaign_id], account) for row in rows[:size]]
    return shown, shown[-1].id if len(rows) > size else None


def mark_read(account: User, up_to: int) -> None:
    """Only as far as the newest that they have seen."""
    account.notices.filter(pk__lte=up_to, is_read=False).update(is_read=True)


def open_notice(account: User, number: int) -> str:
    """Marks it read, and returns the page that it is about."""
    notice = notices_of(account).select_related("campaign").filter(pk=number).first()
    if notice is None:
        raise Http404
    account.notices.filter(pk=number).update(is_read=True)
    return path_for(facts_of(notice), notice.campaign)


def forget_old() -> None:
    old = Notice.objects.filter(is_read=True, at__lt=timezone.now() - KEPT_ONCE_READ)
    # In batches, so that SQLite's one writer is never held for long.
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        Notice.objects.filter(pk__in=batch).only("pk").delete()


def _shown(notice: Notice, since: SecondThoughts, account: User) -> InboxNotice:
    situation = since.situation
    campaign, told = situation.campaign, facts_of(notice)
    zone = account.time_zone or campaign.time_zone
    title, lines = word_notice(told, replace(situation.names, time_zone=zone))
    corrections = [*dict.fromkeys(filter(None, (since.why_false(notice, fact) for fact in told)))]
    if any(since.has_moved(notice, fact) for fact in told):
        corrections.append(_("The deadline has since moved."))
    return InboxNotice(
        id=notice.pk,
        at=notice.at,
        campaign=campaign.slug,
        campaign_name=campaign.name,
        time_zone=zone,
        title=title,
        lines=lines,
        facts=told,
        path=path_for(told, campaign),
        read=notice.is_read,
        outdated=not any(since.is_worth_reading(notice, fact) for fact in told),
        corrections=corrections,
    )
