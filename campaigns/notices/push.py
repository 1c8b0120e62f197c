"""Notices as pushes."""

from collections.abc import Mapping, Sequence

from accounts.models import Device
from accounts.push import sending
from accounts.push.protocol import Payload
from campaigns.models import Notice, Push
from campaigns.notices.facts import Fact
from campaigns.notices.second_thoughts import SecondThoughts
from campaigns.notices.wording import path_for, word_headed
from campaigns.selectors.situation import read


def queue(told: Mapping[Notice, Sequence[Fact]]) -> None:
    """A row for each device that wants any of its reader's notice."""
    if not told:
        return
    by_reader = {notice.account_id: notice for notice in told}
    devices = Device.objects.filter(account__in=by_reader).only("account", "muted")
    readers = ((device, by_reader[device.account_id]) for device in devices)
    Push.objects.bulk_create(
        Push(notice=notice, device=device, at=notice.at, mail_due=notice.at)
        for device, notice in readers
        if any(fact.topic in device.topics for fact in told[notice])
    )


def send_due() -> None:
    sending.send_due(Push.objects.select_related("notice__campaign"), _compose)


def _compose(push: Push) -> Payload | None:
    notice, device = push.notice, push.device
    situation = read(notice.campaign)
    standing = SecondThoughts(situation).still_to_send(notice)
    if not (told := [fact for fact in standing if fact.topic in device.topics]):
        return None
    title, lines = word_headed(told, situation, device.account)
    path = path_for(told, situation.campaign)
    return sending.payload(title, "\n".join(lines), path, f"notice {notice.pk}")
