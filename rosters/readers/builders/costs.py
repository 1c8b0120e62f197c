"""Which of a roster's costs is its points, and what each unit comes to."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from rosters.readers.builders.document import Cost, Part
from rosters.readers.builders.limits import MAX_NAME, MAX_UNITS, too_many_units, unreadable
from rulekit.decoding import folded
from rulekit.words import Words, say

_POINTS = {"pts", "pt", "points", "point", "punkte", "pkt", "puntos", "punti", "pontos", "punten"}
_SWC = {"swc", "cap"}
DIFFERENCE = "…"


class BuilderUnit(Struct, frozen=True):
    name: str
    points: int | float


class BuilderList(Struct, frozen=True):
    """The units' points add up to `points`."""

    name: str
    points: int | float
    units: tuple[BuilderUnit, ...]
    warnings: tuple[Words, ...] = ()


class Prices:
    """A roster's costs, in the one of its currencies that counts as points."""

    def __init__(self, roster: Part) -> None:
        self.forces = list(_forces(roster))
        self._entries = [entry for holder in (roster, *self.forces) for entry in holder.selections]
        spent = [cost for entry in self._entries for part in _within(entry) for cost in part.costs]
        self._currency, self.warnings = _currency(roster, spent)

    def units(self) -> list[Part]:
        return [entry for entry in self._entries if self.points(entry) or _is_unit(entry)]

    def own_points(self, part: Part) -> Decimal:
        return sum((cost.value for cost in part.costs if _same(cost, self._currency)), Decimal())

    def points(self, part: Part) -> Decimal:
        """With everything chosen inside it."""
        return sum(map(self.own_points, _within(part)), Decimal())

    def swc(self, part: Part) -> Decimal:
        costs = (cost for each in _within(part) for cost in each.costs)
        return sum((cost.value for cost in costs if folded(cost.name) in _SWC), Decimal())


def costed_list(roster: Part) -> BuilderList:
    prices = Prices(roster)
    lines = [(unit.name, prices.points(unit)) for unit in prices.units()]
    # A force's cost is a price of its own in some files, and a subtotal in others.
    forces = [(force.name, cost) for force in prices.forces if (cost := prices.own_points(force))]
    stated = prices.own_points(roster)
    if lines and stated == sum(cost for _, cost in (*lines, *forces)):
        lines += forces
    return balanced_list(roster.name, lines, stated or None, prices.warnings)


def balanced_list(
    name: str, lines: list[tuple[str, Decimal]], stated: Decimal | None, warnings: list[Words]
) -> BuilderList:
    """`stated` is the list's own total. A last line holds whatever its units miss it by."""
    if not lines:
        raise unreadable(say("This list has no units."))
    itemised = sum((cost for _, cost in lines), Decimal())
    total = itemised if stated is None else stated
    if total != itemised:
        lines = [*lines, (DIFFERENCE, total - itemised)]
        differs = say(
            "The list’s total is %(total)s, but its units come to %(units)s. "
            "The last line holds the difference.",
            total=plain_number(total),
            units=plain_number(itemised),
        )
        warnings = [*warnings, differs]
    if len(lines) > MAX_UNITS:
        raise too_many_units()
    units = tuple(BuilderUnit(unit[:MAX_NAME] or "?", plain_number(cost)) for unit, cost in lines)
    return BuilderList(name[:MAX_NAME], plain_number(total), units, tuple(warnings))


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
