from datetime import date, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date
from django.utils.translation import get_language
from django.utils.translation import gettext as _


def word_moment(moment: datetime, time_zone: str) -> str:
    local = moment.astimezone(ZoneInfo(time_zone))
    day = _word_day(local.date(), get_language())
    return f"{day}, {local.hour:02}:{local.minute:02} {local.tzname()}"


@lru_cache(maxsize=512)
def _word_day(day: date, language: str) -> str:
    # Translators: a Django date format, as in "Wed 17 Mar 2027". The time follows it.
    return format_date(day, _("D j M Y"))
