from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rosters.rules import action_points, recovery
from rosters.rules.covert import Agents
from rosters.rules.factions import Faction
from rosters.rules.lists import Allowance
from rosters.rules.preparation import Preparation, Roll
from rosters.rules.roster import Record, Roster, has_outcome
from rosters.rules.sums import Term, total
from rulekit.refusal import Illegal
from rulekit.words import say


@dataclass
class Camp:
    """One side of a strategic phase: a working copy of its list and its preparation."""

    player: int
    roster: Roster
    faction: Faction
    preparation: Preparation
    allowance: Allowance

    def set(self, **changes: Any) -> None:
        self.preparation = replace(self.preparation, **changes)

    @property
    def earned(self) -> tuple[Term, ...]:
        fixed = self.preparation.action_points
        return action_points.earned(self.roster, self.allowance.points) if fixed is None else fixed

    @property
    def points_left(self) -> int:
        """A correction can leave fewer points than were spent."""
        return max(total(self.earned) - self.preparation.spent, 0)

    @property
    def tags(self) -> list[int]:
        """Those that need upkeep."""
        roster = self.roster
        return [n for n in roster.surviving() if roster.model(n).has("tag")] if self.earned else []

    @property
    def unmaintained(self) -> list[int]:
        paid, recruit = self.preparation.maintained, self.preparation.achieved("reserve")
        fresh = len(self.roster.models) if recruit else None
        return [] if paid is None else [n for n in self.tags if n not in paid and n != fresh]

    @property
    def recovered(self) -> frozenset[int]:
        return frozenset(r.model for r in self.preparation.rolls if r.model and r.succeeded)

    @property
    def agents(self) -> Agents:
        roster = self.roster
        # A correction may have brought the old Commander back.
        is_new = self.preparation.new_commander and roster.commander == roster.commanders[-1]
        return Agents(roster, self.faction, self.recovered, is_new)

    def recount(self, battle: int) -> None:
        """After a correction. A roll goes with its wound, and gives back the points spent on it."""
        own, roster = self.preparation, self.roster
        last = roster.debrief or roster.annulled_debrief

        def is_in(records: tuple[Record, ...], roll: Roll) -> bool:
            wound = roll.wounded_in or (last.battle if last else None)
            return has_outcome(records, wound, roll.model)

        made = (*own.annulled_rolls, *own.rolls)
        rolls = tuple(roll for roll in made if not roll.model or is_in(roster.records, roll))
        self.set(
            rolls=rolls,
            annulled_rolls=tuple(roll for roll in made if is_in(roster.annulled, roll)),
            spent=own.spent - _spent_on_recovery(own.rolls) + _spent_on_recovery(rolls),
        )
        if own.action_points is not None:
            at_first, size = roster.before_the_swap_of(battle), self.allowance.points
            self.set(action_points=action_points.earned(at_first, size, self.recovered))

    def recovery_target(self, model: int, spent: int) -> tuple[Term, ...]:
        state, maintained = self.roster.statuses()[model], model not in self.unmaintained
        return recovery.recovery_target(
            self.roster.model(model), state, self.faction, spent, maintained
        )

    def spend(self, points: int) -> None:
        self.afford(points)
        self.set(action_points=self.earned, spent=self.preparation.spent + points)

    def afford(self, points: int) -> None:
        if points > self.points_left:
            rule = say(
                "That costs %(cost)s AP, and you have %(left)s.", cost=points, left=self.points_left
            )
            raise Illegal("too_few_points", rule)

    def require_models(self, *numbers: int) -> None:
        for number in numbers:
            if not 0 < number <= len(self.roster.models):
                rule = say("The list has no model number %(number)s.", number=number)
                raise Illegal("unknown_model", rule)


def _spent_on_recovery(rolls: tuple[Roll, ...]) -> int:
    return sum(recovery.points_spent(roll.terms) for roll in rolls if roll.kind == "recovery")
