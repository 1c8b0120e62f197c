"""By which means people can be told something without opening the site."""

from collections.abc import Iterable
from typing import Literal

from accounts.models import Device, Topic, User
from campaigns.models import Campaign, Webhook

Means = Literal["mail", "push", "discord"]


def means_of(
    campaign: Campaign, accounts: Iterable[User], topic: Topic | None = None
) -> dict[int, list[Means]]:
    """By account id, for this topic or else for any. An empty list is somebody out of reach.

    It reads only what people have chosen, and never how a delivery went, which may be a secret's.
    """
    people, topics = list(accounts), {topic} if topic else set(Topic)
    devices = Device.objects.filter(account__in=people).only("account", "muted")
    pushed = {device.account_id for device in devices if topics.intersection(device.topics)}
    channels = Webhook.objects.filter(campaign=campaign).exclude(problem="gone")
    has_channel = any(person.discord_id for person in people) and channels.exists()

    def means(person: User) -> list[Means]:
        works: dict[Means, bool] = {
            "mail": any(map(person.gets_mail_about, topics)),
            "push": person.pk in pushed,
            "discord": has_channel and bool(person.discord_id),
        }
        return [name for name in works if works[name] and person.is_active]

    return {person.pk: means(person) for person in people}
