from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _


def word_moment(moment: datetime, time_zone: str) -> str:
    # Translators: a Django date format, as in "Wed 17 Mar 2027, 20:00 CET".
    return format_date(moment.astimezone(ZoneInfo(time_zone)), _("D j M Y, H:i T"))
