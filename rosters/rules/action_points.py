from collections.abc import Collection

from rosters.rules.roster import Roster
from rosters.rules.sums import Term, terms, total
from rulekit.refusal import Illegal
from rulekit.words import say

POINTS_PER_ACTION = 50
POINTS_PER_PACK = 150


def action_points(
    army_points: int,
    list_points: int,
    specialist_points: int,
    won: bool,
    called_retreat: bool,
    baggage: int = 0,
) -> tuple[Term, ...]:
    share = next((s for s in (25, 15) if specialist_points * 100 > s * list_points), 0)
    parts = terms(
        (
            say("A battle of %(points)s points", points=army_points),
            army_points // POINTS_PER_ACTION,
        ),
        (say("Victory"), 3 * won),
        (
            say(
                "Specialists worth %(points)s, over %(share)s%% of the list",
                points=specialist_points,
                share=share,
            ),
            {25: 4, 15: 2, 0: 0}[share],
        ),
        (say("Retreat called"), -2 * called_retreat),
        (say("Baggage"), baggage),
    )
    shortfall = -total(parts)
    return (*parts, Term(say("Never below zero"), shortfall)) if shortfall > 0 else parts


def earned(roster: Roster, list_points: int, recovered: Collection[int] = ()) -> tuple[Term, ...]:
    """Nothing before a list's first battle, or after one that was not played."""
    if (last := roster.debrief) is None:
        return ()
    unhurt = (number for number in roster.available() if number not in recovered)
    specialists = roster.points(n for n in unhurt if roster.model(n).is_specialist)
    return action_points(
        last.size, list_points, specialists, last.won, last.called_retreat, last.baggage
    )


def packs(sizes: tuple[int, int]) -> int:
    return max(sizes) // POINTS_PER_PACK


def baggage_scores(
    sizes: tuple[int, int], stolen: tuple[int, int], kept: tuple[int, int]
) -> tuple[int, int]:
    """For each side, `stolen` is what it took from the other, and `kept` what it still holds."""
    if max(stolen) > packs(sizes):
        rule = say("Each side has only %(count)s packs in this battle.", count=packs(sizes))
        raise Illegal("too_many_packs", rule)
    if kept[0] > stolen[0] or kept[1] > stolen[1]:
        raise Illegal("too_many_packs", say("A side cannot keep more packs than it stole."))
    return kept[0] - stolen[1], kept[1] - stolen[0]
