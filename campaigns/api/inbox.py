from django.urls import path
from msgspec import Struct

from accounts.endpoint import AccountEndpoint
from campaigns.api.base import CampaignEndpoint
from campaigns.notices import inbox, mail
from campaigns.notices.inbox import InboxNotice
from campaigns.notices.mail import FailedMail
from web.api.endpoint import operation
from web.api.paging import Cursor, PageSize, next_page


class InboxQuery(Struct, frozen=True):
    before: Cursor | None = None
    size: PageSize = inbox.PAGE_SIZE


class Inbox(Struct, frozen=True):
    results: list[InboxNotice]
    next: str | None
    unread: int


class NoticesRead(Struct, frozen=True, forbid_unknown_fields=True):
    """One `notice`, or all as far as `up_to`."""

    notice: Cursor | None = None
    up_to: Cursor = 0


class InboxView(AccountEndpoint):
    @operation(login=True)
    def get(self, query: InboxQuery) -> Inbox:
        """The caller's notices, newest first."""
        shown, older = inbox.page(self.account, query.before, query.size)
        following = next_page(self.request, "before", older) if older else None
        return Inbox(shown, following, inbox.unread_count(self.account))


class InboxReadView(AccountEndpoint):
    @operation()
    def post(self, body: NoticesRead) -> None:
        """Marks notices read."""
        if body.notice is not None:
            inbox.open_notice(self.account, body.notice)
        inbox.mark_read(self.account, body.up_to)


class FailedMailView(CampaignEndpoint):
    @operation(login=True)
    def get(self) -> list[FailedMail]:
        """For organisers: those whose latest mail failed in the past week."""
        self.require_organiser()
        return mail.failures(self.campaign)


urlpatterns = [
    path("me/inbox/", InboxView.as_view(), name="inbox"),
    path("me/inbox/read/", InboxReadView.as_view(), name="inbox_read"),
    path("campaigns/<slug:slug>/failed-mail/", FailedMailView.as_view(), name="failed_mail"),
]
