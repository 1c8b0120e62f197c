from msgspec import Struct

from accounts.models import User
from campaigns.models import CallUp
from campaigns.selectors.call_ups import call_ups, unanswered

MOST_LISTED = 100


class CalledUp(Struct, frozen=True):
    """`by` is a username, or null if that account is gone. To act in a `role` is to accept it."""

    campaign: str
    name: str
    role: CallUp.Role
    by: str | None
    accepted: bool


def listed(account: User) -> list[CalledUp]:
    """The newest, with those that wait for an answer first."""
    waiting = unanswered(account)
    rest = call_ups(account).exclude(pk__in=waiting.values("pk"))
    columns = "campaign__slug", "campaign__name", "role", "by__username"
    return [
        CalledUp(slug, name, CallUp.Role(role), by, accepted=rows is rest)
        for rows in (waiting, rest)
        for slug, name, role, by in rows.values_list(*columns)[:MOST_LISTED]
    ]
