from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rosters.rules import action_points, recovery
from rosters.rules.covert import Agents
from rosters.rules.factions import Faction
from rosters.rules.lists import Allowance
from rosters.rules.preparation import Preparation
from rosters.rules.roster import Roster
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
        return total(self.earned) - self.preparation.spent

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
    def agents(self) -> Agents:
        back = frozenset(r.model for r in self.preparation.rolls if r.model and r.succeeded)
        return Agents(self.roster, self.faction, back, self.preparation.new_commander)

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
