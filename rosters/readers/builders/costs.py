"""Which of a roster's costs is its points, and what each unit comes to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from msgspec import Struct

from rosters.readers.builders.document import Cost, Part
from rosters.readers.builders.limits import MAX_UNITS, unreadable
from rulekit.decoding import folded
from rulekit.words import Words, say

_POINTS = {"pts", "pt", "points", "point", "punkte", "pkt", "puntos", "punti", "pontos", "punten"}


class BuilderUnit(Struct, frozen=True):
    name: str
    points: int | float


class BuilderList(Struct, frozen=True):
    """The units' points add up to `points`."""

    name: str
    points: int | float
    units: tuple[BuilderUnit, ...]
    warnings: tuple[Words, ...] = ()


def costed_list(roster: Part) -> BuilderList:
    forces = list(_forces(roster))
    entries = [entry for holder in (roster, *forces) for entry in holder.selections]
    spent = [cost for entry in entries for part in _within(entry) for cost in part.costs]
    currency, warnings = _currency(roster, spent)

    def points(parts: Iterable[Part]) -> Decimal:
        costs = (cost for part in parts for cost in part.costs)
        return sum((cost.value for cost in costs if _same(cost, currency)), Decimal())

    priced = [(entry, points(_within(entry))) for entry in entries]
    lines = [(entry.name, cost) for entry, cost in priced if cost or _is_unit(entry)]
    if not lines:
        raise unreadable(say("This list has no units."))
    # A force's cost is a price of its own in some files, and a subtotal in others.
    itemised, stated = sum((cost for _, cost in lines), Decimal()), points([roster])
    if stated == itemised + points(forces):
        lines += [(force.name, cost) for force in forces if (cost := points([force]))]
    elif stated and stated != itemised:
        lines.append(("…", stated - itemised))
        warnings.append(
            say(
                "The file’s total is %(total)s, but its units come to %(units)s. "
                "The last line holds the difference.",
                total=plain_number(stated),
                units=plain_number(itemised),
            )
        )
    if len(lines) > MAX_UNITS:
        raise unreadable(say("This list is over the limit of %(limit)s units.", limit=MAX_UNITS))
    units = tuple(BuilderUnit(name or "?", plain_number(cost)) for name, cost in lines)
    return BuilderList(roster.name, plain_number(stated or itemised), units, tuple(warnings))


def plain_number(value: Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)


def _forces(part: Part) -> Iterator[Part]:
    for force in part.forces:
        yield force
        yield from _forces(force)


def _within(part: Part) -> Iterator[Part]:
    """Each one's cost already covers its `number`."""
    yield part
    for selection in part.selections:
        yield from _within(selection)


def _is_unit(entry: Part) -> bool:
    """Settings such as the battle's size are selections too."""
    return entry.kind == "unit" or any(part.kind == "model" for part in _within(entry))


def _same(cost: Cost, currency: Cost | None) -> bool:
    if currency is None:
        return False
    if cost.type_id and currency.type_id:
        return cost.type_id == currency.type_id
    return cost.name.casefold() == currency.name.casefold()


def _currency(roster: Part, spent: list[Cost]) -> tuple[Cost | None, list[Words]]:
    """The cost called points; failing that, one with a limit; failing that, the largest."""
    totals: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
    for cost in [cost for cost in roster.costs if cost.value] or spent:
        totals[cost.type_id, cost.name] += cost.value
    used = [Cost(*key, total) for key, total in totals.items() if total]
    if not used:
        return None, [say("This list has no points, so it counts as 0.")]
    limited = {limit.type_id or limit.name for limit in roster.cost_limits if limit.value > 0}

    def is_points(cost: Cost) -> bool:
        return folded(cost.name) in _POINTS

    best = max(
        used, key=lambda cost: (is_points(cost), (cost.type_id or cost.name) in limited, cost.value)
    )
    if is_points(best):
        return best, []
    return best, [say("This list’s “%(cost)s” are counted as its points.", cost=best.name)]
