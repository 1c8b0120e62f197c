"""The limits of a campaign list, and of an army picked from it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rosters.rules.roster import Roster
from rulekit.refusal import Illegal
from rulekit.words import say

POINTS_PER_SWC = 50


@dataclass(frozen=True)
class Allowance:
    points: int
    swc: float


def list_allowance(battles: Iterable[Sequence[int]]) -> Allowance:
    """Three quarters of the battles' larger sizes, rounded up to ten."""
    points = -(-3 * sum(map(max, battles)) // 40) * 10
    return Allowance(points, points // POINTS_PER_SWC)


def army_allowance(size: int) -> Allowance:
    """SWC comes in halves."""
    return Allowance(size, 2 * size // POINTS_PER_SWC / 2)


def swc_allowed(roster: Roster, numbers: Sequence[int], allowance: Allowance) -> float:
    commander = roster.commander
    bonus = roster.model(commander).swc_bonus if commander and commander in numbers else 0
    return allowance.swc + bonus


def over_points(roster: Roster, numbers: Sequence[int], allowance: Allowance) -> Iterator[Illegal]:
    if (points := roster.points(numbers)) > allowance.points:
        rule = say(
            "%(points)s points is over the limit of %(limit)s.",
            points=points,
            limit=allowance.points,
        )
        yield Illegal("over_points", rule)


def over_swc(roster: Roster, numbers: Sequence[int], allowance: Allowance) -> Iterator[Illegal]:
    if (swc := roster.swc(numbers)) > (limit := swc_allowed(roster, numbers, allowance)):
        rule = say(
            "%(swc)s SWC is over the limit of %(limit)s.", swc=f"{swc:g}", limit=f"{limit:g}"
        )
        yield Illegal("over_swc", rule)


def over_availability(roster: Roster, numbers: Sequence[int]) -> Iterator[Illegal]:
    models = [roster.model(number) for number in numbers]
    copies = Counter(model.name.casefold() for model in models)
    for model in sorted(models, key=lambda model: model.availability or 0):
        count = copies[model.name.casefold()]
        if model.availability and count > model.availability:
            del copies[model.name.casefold()]
            rule = say(
                "%(name)s is in the list %(count)s times, and its availability is %(limit)s.",
                name=model.name,
                count=count,
                limit=model.availability,
            )
            yield Illegal("over_availability", rule)


def list_faults(roster: Roster, allowance: Allowance) -> list[Illegal]:
    """Everything that keeps a draft from being frozen."""
    everyone = roster.surviving()
    if not everyone:
        return [Illegal("empty_list", say("The list has no models yet."))]
    faults = [
        *over_points(roster, everyone, allowance),
        *over_swc(roster, everyone, allowance),
        *over_availability(roster, everyone),
    ]
    if roster.commander not in roster.lieutenants():
        faults.append(Illegal("no_commander", say("Choose the Commander among the Lieutenants.")))
    return faults


def army_faults(
    roster: Roster, army: Sequence[int], leader: int | None, size: int, barred: int | None
) -> list[Illegal]:
    """Everything that keeps an army from being final. Its models must be in the list."""
    allowance = army_allowance(size)
    fit = [number for number in roster.available() if number != barred]
    # A ruined list, or a very small battle, must not leave a player with no legal army.
    affordable = [
        number
        for number in fit
        if not [*over_points(roster, [number], allowance), *over_swc(roster, [number], allowance)]
    ]
    if not army:
        return [Illegal("empty_army", say("The army has no models yet."))] if affordable else []
    faults = [
        Illegal("not_available", say("%(name)s cannot be fielded.", name=roster.model(number).name))
        for number in army
        if number not in fit
    ]
    faults += [*over_points(roster, army, allowance), *over_swc(roster, army, allowance)]
    lieutenants = [number for number in roster.lieutenants() if number in affordable]
    if lieutenants and not (leader in army and leader in lieutenants):
        faults.append(Illegal("no_lieutenant", say("A Lieutenant of the army must lead it.")))
    elif leader not in army:
        rule = say("With no Lieutenant left, name any model of the army to lead it.")
        faults.append(Illegal("no_lieutenant", rule))
    return faults
