"""Steps 2 and 3: covert actions, their counters, and who may attempt them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rosters.rules.factions import Faction
from rosters.rules.models import Model, ModelId
from rosters.rules.recovery import check_spent
from rosters.rules.roster import Roster
from rosters.rules.sums import Term, terms
from rulekit.refusal import Illegal
from rulekit.words import Words, say

Covert = Literal["reserve", "recon", "jamming", "nanodrones"]
Spent = Annotated[int, Meta(ge=0, le=1000)]


@dataclass(frozen=True)
class Rule:
    name: Words
    cost: int
    difficulty: int
    counter: Words
    counter_each: int
    counter_needs_hacker: bool


# In the order of resolution.
RULES: dict[Covert, Rule] = {
    "reserve": Rule(say("Call up a reserve"), 1, 0, say("Disrupt transport"), -1, False),
    "recon": Rule(say("Reconnaissance"), 2, -3, say("Conceal preparations"), -1, True),
    "jamming": Rule(say("Jamming"), 3, -3, say("Countermeasures"), -2, True),
    "nanodrones": Rule(say("Nanodrones"), 1, -3, say("Decoys"), -3, False),
}


class CovertPlan(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`actions` gives the extra points spent on each roll; `counters`, those spent against each.

    A reserve names the model to `swap_out` and its `recruit`; jamming names the enemy to `jam`.
    """

    actions: dict[Covert, Spent] = {}
    counters: dict[Covert, Spent] = {}
    swap_out: ModelId | None = None
    recruit: Model | None = None
    jam: ModelId | None = None


def covert_cost(action: Covert, spent: int, level: int) -> int:
    check_spent(spent)
    return RULES[action].cost + (level if action == "nanodrones" else 0) + spent


def covert_target(action: Covert, wip: int, spent: int, countered: int) -> tuple[Term, ...]:
    rule = RULES[action]
    return terms(
        (say("WIP"), wip),
        (say("Difficulty"), rule.difficulty),
        (say("Action points spent"), spent),
        (rule.counter, rule.counter_each * countered),
    )


@dataclass(frozen=True)
class Agents:
    """Who a side can call on. A model recovered in this phase meets no requirement."""

    roster: Roster
    faction: Faction
    recovered: frozenset[int]
    new_commander: bool

    def _with(self, *traits: str) -> list[Model]:
        ready = (self.roster.model(n) for n in self.roster.available() if n not in self.recovered)
        return [model for model in ready if all(map(model.has, traits))]

    @property
    def level_sought(self) -> int:
        commander = self.roster.commander
        return (self.roster.model(commander).strategos if commander else 0) + 1

    def _hacker(self, what: Words) -> int:
        if not (hackers := self._with("hacker")):
            rule = say("%(action)s needs a hacker who was not a casualty.", action=what)
            raise Illegal("needs_hacker", rule)
        return max(hacker.wip for hacker in hackers)

    def wip(self, action: Covert) -> int:
        """The WIP that the action is rolled on, or the requirement that is not met."""
        name = RULES[action].name
        if not self.faction.uses_scouts:
            return self._hacker(name)
        if action in ("recon", "jamming") and not self._with("camouflage", "infiltration"):
            rule = say("%(action)s needs a model with camouflage and infiltration.", action=name)
            raise Illegal("needs_scout", rule)
        if (commander := self.roster.commander) is None:
            raise Illegal("needs_commander", say("%(action)s needs a Commander.", action=name))
        if commander in self.recovered:
            rule = say("%(action)s needs a Commander who was not a casualty.", action=name)
            raise Illegal("needs_commander", rule)
        return self.roster.model(commander).wip

    def check_counter(self, action: Covert) -> None:
        rule = RULES[action]
        if not self.faction.uses_scouts:
            if rule.counter_needs_hacker:
                self._hacker(rule.counter)
        elif action == "jamming" and self.new_commander:
            why = say("Countermeasures cannot be taken just after naming a new Commander.")
            raise Illegal("new_commander", why)

    def cost(self, plan: CovertPlan) -> int:
        actions = (covert_cost(a, spent, self.level_sought) for a, spent in plan.actions.items())
        return sum(actions) + sum(plan.counters.values())


def jammable(roster: Roster) -> list[int]:
    models = ((number, roster.model(number)) for number in roster.surviving())
    return [n for n, model in models if not model.has("character") and not model.swc_bonus]
