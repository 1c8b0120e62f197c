from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.rules.schedule import check_time_zone


def read_date(text: str, time_zone: str) -> datetime:
    """A time typed in the reader's zone, or one that the page wrote with its offset."""
    check_time_zone(time_zone)
    try:
        typed = datetime.fromisoformat(text)
        zone = typed.tzinfo or ZoneInfo(time_zone)
        at = typed.replace(tzinfo=zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValidationError(_("Please give a date and a time.")) from None
    if at.astimezone(zone).time() != typed.time():
        raise ValidationError(_("The clocks go forward that night, and skip that time."))
    return at
