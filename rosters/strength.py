"""An army's points after each battle, and the bars that draw them."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from rosters.rules.roster import Roster

PARTS = ("fit", "recovered", "casualties", "lost")
BAR, GAP, TOP, FLOOR = 44, 20, 22, 170


class Strength(Struct, frozen=True):
    """Points. `recovered` and `casualties` are of this battle; `lost` are all those so far."""

    battle: int | None
    fit: int
    recovered: int
    casualties: int
    lost: int

    @property
    def ready(self) -> int:
        return self.fit + self.recovered


@dataclass(frozen=True)
class Bar:
    """Each block is its part, its top and its height."""

    strength: Strength
    left: int
    middle: int
    top: int
    blocks: list[tuple[str, int, int]]


def strengths(roster: Roster) -> list[Strength]:
    """At the start, where `battle` is None, then after each battle fought."""
    battles = sorted({record.battle for record in roster.records})
    return [_after(roster, battle) for battle in (None, *filter(roster.fates, battles))]


def bars(history: Sequence[Strength]) -> list[Bar]:
    tallest = max(sum(getattr(one, part) for part in PARTS) for one in history) or 1
    drawn = []
    for at, one in enumerate(history):
        blocks, points, top = [], 0, FLOOR
        for part in PARTS:
            points += getattr(one, part)
            floor, top = top, FLOOR - round((FLOOR - TOP) * points / tallest)
            if top < floor:
                blocks.append((part, top, floor - top))
        left = GAP + at * (BAR + GAP)
        drawn.append(Bar(one, left, left + BAR // 2, top, blocks))
    return drawn


def _after(roster: Roster, battle: int | None) -> Strength:
    past = tuple(r for r in roster.records if battle is not None and r.battle <= battle)
    to_come = {r.model for r in roster.records[len(past) :] if r.status == "recruited"}
    then = replace(roster, records=past)
    ready, statuses = set(then.available()) - to_come, then.statuses()
    recovered = {r.model for r in past if (r.battle, r.status) == (battle, "recovered")} & ready
    lost = [number for number, status in statuses.items() if status == "lost"]
    groups = (ready - recovered, recovered, then.casualties(), lost)
    return Strength(battle, *map(roster.points, groups))
