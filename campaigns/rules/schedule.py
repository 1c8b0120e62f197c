"""A schedule as organisers write it, and its checks."""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from campaigns.rules.calendar import SHORTEST_MONTH, Calendar, Durations, Holiday, Monthly, Schedule
from campaigns.rules.options import Options
from rulekit.refusal import Malformed
from rulekit.time_zones import time_zones

SHORTEST, LONGEST = timedelta(seconds=1), timedelta(days=366)
YEARS = range(2000, 2100)

WallTime = Annotated[str, Meta(max_length=30, examples=["2027-03-17T20:00"])]


class ScheduleSpec(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Two durations, or a calendar, or nothing: the organiser then closes each phase."""

    conquest: timedelta | None = None
    combat: timedelta | None = None
    time_zone: Annotated[str, Meta(max_length=60)] | None = None
    first_conquest: WallTime | None = None
    first_combat: WallTime | None = None
    every_days: Annotated[int, Meta(ge=1, le=366)] | None = None
    breaks: Annotated[tuple[Holiday, ...], Meta(max_length=50)] = ()
    monthly: Monthly | None = None


def check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise Malformed("unknown_time_zone", name=name)


def stored_schedule(spec: ScheduleSpec, options: Options) -> Schedule:
    """Never refused: a rewind can restore other options, and leaves the schedule as it is."""
    has_conquest = bool(spec.conquest or spec.first_conquest)
    return read_schedule(spec, options.play == "open" or not has_conquest)


def read_schedule(spec: ScheduleSpec | None, one_phase: bool = False) -> Schedule:
    """Where a turn is `one_phase`, only combat's time is needed. Conquest's times deployment."""
    if spec is None or spec == ScheduleSpec():
        return None
    if one_phase:
        conquest = spec.combat if spec.conquest is None else spec.conquest
        spec = replace(spec, conquest=conquest, first_conquest=spec.first_combat)
    if spec.conquest is None and spec.combat is None:
        return _calendar(spec, one_phase)
    if spec != ScheduleSpec(spec.conquest, spec.combat):
        raise Malformed("schedule_mixed")
    if spec.conquest is None or spec.combat is None:
        raise Malformed("schedule_incomplete")
    if not all(SHORTEST <= span <= LONGEST for span in (spec.conquest, spec.combat)):
        raise Malformed("duration_out_of_range")
    return Durations(spec.conquest, spec.combat)


def _calendar(spec: ScheduleSpec, one_phase: bool) -> Calendar:
    if not (spec.time_zone and spec.first_conquest and spec.first_combat):
        raise Malformed("schedule_incomplete")
    check_time_zone(spec.time_zone)
    conquest, combat = _wall_time(spec.first_conquest), _wall_time(spec.first_combat)
    every_days = spec.every_days or 7
    if combat <= conquest and not one_phase:
        raise Malformed("combat_before_conquest")
    if spec.monthly and spec.every_days:
        raise Malformed("days_or_months")
    if spec.monthly and combat - conquest >= SHORTEST_MONTH:
        raise Malformed("months_overlap")
    if not spec.monthly and combat - conquest >= timedelta(days=every_days):
        raise Malformed("turns_overlap", days=every_days)
    for holiday in spec.breaks:
        if not timedelta() <= holiday.last_day - holiday.first_day <= LONGEST:
            raise Malformed("bad_break", day=holiday.first_day)
    return Calendar(spec.time_zone, conquest, combat, every_days, spec.breaks, spec.monthly)


def _wall_time(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise Malformed("bad_wall_time", text=text) from None
    if moment.tzinfo or moment.year not in YEARS:
        raise Malformed("bad_wall_time", text=text)
    return moment
