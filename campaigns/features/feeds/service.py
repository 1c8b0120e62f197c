"""The address of each person's calendar feed."""

from django.conf import settings
from django.utils.translation import get_language

from accounts.models import User, new_token
from campaigns.models import CalendarFeed


def renew_feed(account: User) -> None:
    """Any earlier address stops working. The feed is worded in the language now in use."""
    fresh = {"token": new_token(), "language": get_language() or settings.LANGUAGE_CODE}
    CalendarFeed.objects.update_or_create(account=account, defaults=fresh)


def remove_feed(account: User) -> None:
    CalendarFeed.objects.filter(account=account).delete()
