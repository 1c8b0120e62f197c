"""Notices as mail, and the failures that the organiser is shown."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts import account_mail, sending
from accounts.models import MailFailure
from campaigns.models import Campaign, Notice
from campaigns.notices.second_thoughts import SecondThoughts
from campaigns.notices.wording import path_for, word_headed
from campaigns.selectors.situation import read

SHOWN_FOR = timedelta(days=7)


class FailedMail(Struct, frozen=True):
    """The latest mail to an account, which failed. `next_try` is null once it is given up."""

    account: str
    at: datetime
    reason: str
    next_try: datetime | None


def send_due() -> None:
    sending.send_due(Notice.objects.select_related("account", "campaign"), _compose)


def failures(campaign: Campaign) -> list[FailedMail]:
    if not settings.MAIL_ENABLED:
        return []
    tried = campaign.notices.filter(is_secret=False, at__gt=timezone.now() - SHOWN_FOR).exclude(
        mailed_at=None, mail_failure=""
    )
    latest = {row.account_id: row for row in tried.select_related("account").order_by("pk")}
    return [
        FailedMail(
            row.account.username, row.at, str(MailFailure(row.mail_failure).label), row.mail_due
        )
        for row in latest.values()
        if row.mail_failure
    ]


def _compose(notice: Notice) -> EmailMessage | None:
    account, situation = notice.account, read(notice.campaign)
    campaign, standing = situation.campaign, SecondThoughts(situation).still_to_send(notice)
    told = [fact for fact in standing if account.gets_mail_about(fact.topic)]
    if not told:
        return None
    leave = sending.link(account, account_mail.unsubscribe_path(account))
    with translation.override(account.language or settings.LANGUAGE_CODE):
        subject, lines = word_headed(told, situation, account)
        footer = _("Choose what you get: %(choose)s\nUnsubscribe: %(leave)s") % {
            "choose": sending.link(account, reverse("preferences")),
            "leave": leave,
        }
    body = "\n\n".join(
        [*lines, sending.link(account, path_for(told, campaign)), f"-- \n{footer}\n"]
    )
    headers = {
        "List-Unsubscribe": f"<{leave}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return sending.message(account.email, subject, body, headers)
