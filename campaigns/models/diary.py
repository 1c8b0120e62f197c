"""Where 0.1.0 kept these two."""

from campaigns.models.battle_date import BattleDate
from campaigns.models.calendar_feed import CalendarFeed

__all__ = ["BattleDate", "CalendarFeed"]
