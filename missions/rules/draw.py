"""What a tournament may announce, and the morning's draw."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from missions.rules.board import Field, Value
from missions.rules.tracker import BadEntry, Illegal, read_values
from rulekit.dice import Dice
from rulekit.words import say, say_many

MOST_ROUNDS = 12


def has_dawned(day: date, time_zone: str, now: datetime) -> bool:
    return now.astimezone(ZoneInfo(time_zone)).date() >= day


def check_day(day: date, time_zone: str, now: datetime) -> None:
    if day < now.astimezone(ZoneInfo(time_zone)).date():
        raise BadEntry("day_passed", say("The day of the draw has already passed."))


def check_shortlist(shortlist: Sequence[str], rounds: int) -> None:
    if len(set(shortlist)) < rounds:
        rule = say_many(
            "No scenario is drawn twice, so %(rounds)s rounds need more than %(count)s scenario.",
            "No scenario is drawn twice, so %(rounds)s rounds need more than %(count)s scenarios.",
            count=len(set(shortlist)),
            rounds=rounds,
        )
        raise BadEntry("shortlist_too_short", rule)


def draw(
    shortlist: Sequence[str], rounds: int, day: date, time_zone: str, now: datetime, dice: Dice
) -> list[str]:
    """Each round's scenario. The order of the shortlist makes no difference."""
    if not has_dawned(day, time_zone, now):
        rule = say(
            "The draw is made on the morning of %(day)s (%(zone)s), not before.",
            day=day.isoformat(),
            zone=time_zone,
        )
        raise Illegal("too_early", rule)
    check_shortlist(shortlist, rounds)
    return dice.shuffled(set(shortlist), "tournament")[:rounds]


def settle_options(fields: tuple[Field, ...], given: Mapping[str, Value]) -> dict[str, Value]:
    """The umpire's choices. One that has no default and is left blank is asked at each table."""
    given = {name: value for name, value in given.items() if value not in (None, "")}
    settled = tuple(
        one for one in fields if one.name in given or one.default is not None or one.kind == "tick"
    )
    return read_values(settled, given)
