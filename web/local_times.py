from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _


def word_moment(moment: datetime, time_zone: str) -> str:
    local = moment.astimezone(ZoneInfo(time_zone))
    # Translators: a Django date format, as in "Wed 17 Mar 2027". The time follows it.
    day = format_date(local.date(), _("D j M Y"))
    return f"{day}, {local:%H:%M %Z}"
