"""Step 1: what upkeep costs, and what a casualty must roll."""

from rosters.rules.factions import Faction
from rosters.rules.models import Model
from rosters.rules.roster import Status
from rosters.rules.sums import Term, terms
from rulekit.refusal import Illegal
from rulekit.words import say

MOST_SPENT = 2
BONUS_EACH = 2
POINTS_SPENT = say("Action points spent")


def check_spent(spent: int) -> None:
    if spent > MOST_SPENT:
        raise Illegal("too_much_spent", say("At most two action points can be spent on a roll."))


def check_fate(model: Model, fate: Status) -> None:
    if fate == "egg" and not model.has("shasvastii"):
        rule = say("Only a Shasvastii leaves an egg, and %(name)s is not one.", name=model.name)
        raise Illegal("no_egg", rule)


def upkeep_cost(model: Model, faction: Faction) -> int:
    return max((2 if model.has("remote_tag") else 1) - faction.upkeep_discount, 0)


def recovery_target(
    model: Model, state: Status, faction: Faction, spent: int, maintained: bool
) -> tuple[Term, ...]:
    check_spent(spent)
    dead = state == "dead"
    bonuses = [
        bonus for kind, bonus in faction.recovery.items() if model.has(kind) or kind == state
    ]
    return terms(
        (say("Base"), 11),
        (say("Destroyed") if model.has("structure") else say("Dead"), -6 * dead),
        (say("Cube"), 3 * model.has("cube")),
        (say("Regeneration"), 3 * (dead and model.has("regeneration"))),
        (say("Faction"), max(bonuses, default=0)),
        (say("No upkeep"), -3 * (model.has("tag") and not maintained)),
        (POINTS_SPENT, BONUS_EACH * spent),
    )


def points_spent(target: tuple[Term, ...]) -> int:
    return sum(term.value for term in target if term.reason == POINTS_SPENT) // BONUS_EACH


def may_regenerate(model: Model, state: Status) -> bool:
    return model.has("regeneration") and state in ("unconscious", "egg")
