"""An organiser's reminders."""

from datetime import datetime

from django.utils import timezone
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.features.reminders import selector, service
from web.api.endpoint import operation


class Reach(Struct, frozen=True):
    """`next_at` is null when a reminder can be sent. The `unreachable` get nothing off the site."""

    next_at: datetime | None
    unreachable: list[int]


class ReminderSent(Struct, frozen=True):
    """Players by id. Those `missed` have no account, or will only find it in their inbox."""

    reached: list[int]
    missed: list[int]


class RemindersView(CampaignEndpoint):
    @operation(login=True)
    def get(self) -> Reach:
        """For organisers: when the next reminder is allowed, and who cannot be reached at all."""
        self.require_organiser()
        unreachable = [player.number for player in selector.out_of_reach(self.situation)]
        return Reach(selector.next_reminder_at(self.campaign, timezone.now()), unreachable)

    @operation()
    def post(self) -> ReminderSent:
        """An organiser reminds those whom the campaign waits for, at most once an hour."""
        reached, missed = service.remind(self.campaign, self.account)
        return ReminderSent([p.number for p in reached], [p.number for p in missed])
