"""Schedules, and the deadlines that follow from them. Every instant returned is in UTC."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec import Struct

MIN_NOTICE = timedelta(hours=12)
LATE = timedelta(hours=1)
# Beyond this, counting out the nights is slow and changes nothing that matters.
FAR = timedelta(days=3660)
DAY_BEGINS, DAY_ENDS = time(8), time(22)

SHORTEST_MONTH, MEAN_MONTH = timedelta(days=28), timedelta(days=365.25 / 12)

Span = tuple[datetime, datetime]
# What a monthly turn keeps of the first: the 14th, or the second Thursday.
Monthly = Literal["date", "weekday"]


class Durations(Struct, frozen=True):
    conquest: timedelta
    combat: timedelta


class Holiday(Struct, frozen=True, forbid_unknown_fields=True):
    first_day: date
    last_day: date


class Calendar(Struct, frozen=True):
    """The first closings are on the wall clock of `time_zone`."""

    time_zone: str
    first_conquest: datetime
    first_combat: datetime
    every_days: int = 7
    breaks: tuple[Holiday, ...] = ()
    # It takes the place of `every_days`.
    monthly: Monthly | None = None

    @property
    def period(self) -> timedelta:
        return MEAN_MONTH if self.monthly else timedelta(days=self.every_days)

    @property
    def combat_span(self) -> timedelta:
        return self.first_combat - self.first_conquest

    @property
    def conquest_span(self) -> timedelta:
        return (SHORTEST_MONTH if self.monthly else self.period) - self.combat_span

    def later(self, slot: int) -> timedelta:
        """The whole days from the first pair of slots to this one. Months follow combat's day."""
        if not self.monthly:
            return slot * self.period
        first = self.first_combat.date()
        return _months_on(first, slot, self.monthly) - first

    def closings(self, slot: int) -> tuple[datetime, datetime]:
        """When conquest and combat close in the pair of slots with this number."""
        # Days are added on the wall clock, so that 20:00 stays 20:00 across a clock change.
        later = self.later(slot)
        return self.instant(self.first_conquest + later), self.instant(self.first_combat + later)

    def instant(self, wall: datetime) -> datetime:
        return wall.replace(tzinfo=ZoneInfo(self.time_zone)).astimezone(UTC)

    def on_holiday(self, slot: int) -> bool:
        later = self.later(slot)
        first, last = (self.first_conquest + later).date(), (self.first_combat + later).date()
        return any(first <= away.last_day and away.first_day <= last for away in self.breaks)

    def next_slot(self, now: datetime, last: int | None, notice: timedelta = MIN_NOTICE) -> int:
        elapsed = (now - self.closings(0)[0]) // self.period
        slot = max(elapsed, 0 if last is None else last + 1)
        while self.closings(slot)[0] < now + max(notice, MIN_NOTICE) or self.on_holiday(slot):
            slot += 1
        return slot

    def slot_nearest(self, closing: datetime) -> int | None:
        """The pair whose combat closes nearest to this moment. None before the calendar starts."""
        slot = round((closing - self.closings(0)[1]) / self.period)
        return slot if slot >= 0 else None


def _months_on(first: date, months: int, keeping: Monthly) -> date:
    """A month with no 31st, or no fifth Thursday, gives its last."""
    year, month = divmod(first.year * 12 + first.month - 1 + months, 12)
    days = [date(year, month + 1, day + 1) for day in range(monthrange(year, month + 1)[1])]
    place = first.day - 1
    if keeping == "weekday":
        days, place = [day for day in days if day.weekday() == first.weekday()], place // 7
    return days[min(place, len(days) - 1)]


Schedule = Durations | Calendar | None


def deployment_deadline(schedule: Schedule, now: datetime) -> datetime | None:
    if isinstance(schedule, Calendar):
        return now + (schedule.closings(schedule.next_slot(now, None))[0] - now) / 2
    return now + schedule.conquest if schedule else None


def conquest_deadline(
    schedule: Schedule, now: datetime, last_slot: int | None, after_outage: bool = False
) -> tuple[datetime | None, int | None]:
    """The deadline of a conquest phase that opens now, and the slot that its turn takes."""
    if isinstance(schedule, Calendar):
        notice = schedule.conquest_span if after_outage else MIN_NOTICE
        slot = schedule.next_slot(now, last_slot, notice)
        return schedule.closings(slot)[0], slot
    return (now + schedule.conquest if schedule else None), None


def combat_deadline(
    schedule: Schedule, now: datetime, slot: int | None, after_outage: bool = False
) -> datetime | None:
    if isinstance(schedule, Calendar):
        return schedule.closings(combat_slot(schedule, now, slot, after_outage))[1]
    return now + schedule.combat if schedule else None


def combat_slot(calendar: Calendar, now: datetime, slot: int | None, after_outage: bool) -> int:
    """The turn's own slot, or a later one if conquest ran over."""
    if slot is None:
        slot = calendar.next_slot(now, None)
    conquest, combat = calendar.closings(slot)
    if now <= conquest + LATE and now < combat and not after_outage:
        return slot
    # An outage must cost players nothing; an extension was the club's choice.
    notice = calendar.combat_span if after_outage else min(calendar.combat_span, MIN_NOTICE)
    slot = max(slot, (now - calendar.closings(0)[1]) // calendar.period - 1)
    while calendar.closings(slot)[1] < now + notice or calendar.on_holiday(slot):
        slot += 1
    return slot


def same_slot(old: Schedule, new: Schedule, slot: int | None) -> int | None:
    """Slots are counted from the first closing, so another calendar numbers them otherwise."""
    if slot is None or not (isinstance(old, Calendar) and isinstance(new, Calendar)):
        return None
    return new.slot_nearest(old.closings(slot)[1])


def slot_of(schedule: Schedule, in_conquest: bool, deadline: datetime | None) -> int | None:
    """The open turn's place on a calendar that was not the one that gave it its deadline."""
    if not isinstance(schedule, Calendar) or deadline is None:
        return None
    return schedule.slot_nearest(deadline + schedule.combat_span if in_conquest else deadline)


def go_deadline(schedule: Schedule, now: datetime, deadline: datetime, goes: int) -> datetime:
    """The end of a go that begins now, with `goes` still to come, itself included."""
    days = []
    if isinstance(schedule, Calendar) and deadline - now < FAR:
        days = _waking_hours(schedule, now, deadline)
    if goes == 1 or not days:
        return now + (deadline - now) / goes
    return _after(_length(days) / goes, days) or deadline


def resumed_go_deadline(
    schedule: Schedule, paused_at: datetime, was: datetime, now: datetime, deadline: datetime
) -> datetime:
    """The end of a go that gets back the time it had left, of which nights are no part."""
    shifted = was + (now - paused_at)
    if not isinstance(schedule, Calendar) or shifted == deadline or deadline - now >= FAR:
        return shifted
    left = _length(_waking_hours(schedule, paused_at, was))
    return (_after(left, _waking_hours(schedule, now, deadline)) or deadline) if left else shifted


def _length(spans: list[Span]) -> timedelta:
    return sum((end - start for start, end in spans), timedelta())


def _after(spent: timedelta, spans: list[Span]) -> datetime | None:
    for start, end in spans:
        if spent <= end - start:
            return start + spent
        spent -= end - start
    return None


def _waking_hours(calendar: Calendar, now: datetime, deadline: datetime) -> list[Span]:
    today = now.astimezone(ZoneInfo(calendar.time_zone)).date()
    spans = []
    for offset in range((deadline - now).days + 2):
        day = today + timedelta(days=offset)
        start = max(now, calendar.instant(datetime.combine(day, DAY_BEGINS)))
        end = min(deadline, calendar.instant(datetime.combine(day, DAY_ENDS)))
        if start < end:
            spans.append((start, end))
    return spans


@dataclass(frozen=True)
class TurnDates:
    turn: int
    conquest: datetime
    combat: datetime


def forecast(
    schedule: Schedule,
    opens: datetime,
    turns: range,
    last_slot: int | None = None,
    one_phase: bool = False,
) -> list[TurnDates]:
    """Each turn's closings, if every phase runs to its deadline and no season break waits."""
    dates = []
    for turn in turns:
        conquest, last_slot = conquest_deadline(schedule, opens, last_slot)
        combat = conquest and combat_deadline(schedule, opens if one_phase else conquest, last_slot)
        if conquest is None or combat is None:
            return []
        dates.append(TurnDates(turn, combat if one_phase else conquest, combat))
        opens = combat
    return dates
