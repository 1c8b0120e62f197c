"""Whom a reminder would go to, and who hears nothing without opening the site."""

from datetime import datetime, timedelta

from accounts.models import Topic
from campaigns.models import Campaign, Player
from campaigns.notices.reach import means_of
from campaigns.selectors.situation import Situation

BETWEEN_REMINDERS = timedelta(hours=1)


def next_reminder_at(campaign: Campaign, now: datetime) -> datetime | None:
    """None if one can be sent now."""
    allowed = campaign.reminded_at and campaign.reminded_at + BETWEEN_REMINDERS
    return allowed if allowed and now < allowed else None


def out_of_reach(situation: Situation, topic: Topic | None = None) -> list[Player]:
    """With no mail, push or mention: about this topic, or else about anything."""
    players = [p for p in situation.with_accounts() if not (p.withdrawn or p.is_bot)]
    means = means_of(situation.campaign, (p.account for p in players if p.account), topic)
    return [player for player in players if not means.get(player.account_id or 0)]
