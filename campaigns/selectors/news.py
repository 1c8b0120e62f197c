"""What organisers have posted. The text is kept in the journal alone."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct

from accounts.models import User
from campaigns.models import Campaign

# The kind of its journal entries. It is no part of the game, so a rewind leaves it standing.
NEWS = "news"


class News(Struct, frozen=True):
    """`entry` is its number in the journal."""

    entry: int
    at: datetime
    text: str


def undismissed(campaign: Campaign, account: User | None) -> list[int]:
    if account is None or not campaign.news:
        return list(campaign.news)
    gone = set(account.dismissals.filter(campaign=campaign).values_list("entry", flat=True))
    return [entry for entry in campaign.news if entry not in gone]


def news_in(campaign: Campaign, entries: Collection[int]) -> list[News]:
    """Newest first."""
    if not entries:
        return []
    rows = campaign.journal.filter(number__in=entries).values_list("number", "at", "events")
    return [News(number, at, events[0]["text"]) for number, at, events in rows]
