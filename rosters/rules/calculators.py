"""The sums of a list and of the strategic phase, without a campaign."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from rosters.rules import action_points, covert, lists, recovery
from rosters.rules.covert import Covert, Spent
from rosters.rules.factions import FACTIONS
from rosters.rules.models import Model, Trait
from rosters.rules.sums import chance, total

Size = Annotated[int, Meta(ge=1, le=100_000)]
Points = Annotated[int, Meta(ge=0, le=10_000_000)]
Packs = Annotated[int, Meta(ge=0, le=10_000)]
FactionKey = Literal[
    "other", "ariadna", "combined_army", "haqqislam", "nomads", "panoceania", "yu_jing"
]


class BattleSizes(Struct, frozen=True, forbid_unknown_fields=True):
    battles: Annotated[tuple[tuple[Size, Size], ...], Meta(min_length=1, max_length=52)]


class ListLimits(Struct, frozen=True):
    points: int
    swc: int


def campaign_list(given: BattleSizes) -> ListLimits:
    """The limits of a campaign list, from each side's size in each battle."""
    allowance = lists.list_allowance(given.battles)
    return ListLimits(allowance.points, int(allowance.swc))


class LastBattle(Struct, frozen=True, forbid_unknown_fields=True):
    army_points: Size
    list_points: Annotated[int, Meta(ge=1, le=10_000_000)]
    specialist_points: Points = 0
    won: bool = False
    called_retreat: bool = False
    baggage: Annotated[int, Meta(ge=-10_000, le=10_000)] = 0


class ActionPointsEarned(Struct, frozen=True):
    total: int


def points_earned(given: LastBattle) -> ActionPointsEarned:
    """The action points that a battle gives the next strategic phase."""
    return ActionPointsEarned(total(action_points.action_points(**asdict(given))))


class CasualtyToRecover(Struct, frozen=True, forbid_unknown_fields=True):
    state: Literal["unconscious", "dead", "egg"]
    faction: FactionKey = "other"
    traits: Annotated[tuple[Trait, ...], Meta(max_length=30)] = ()
    spent: Spent = 0
    maintained: bool = True


class RecoveryOdds(Struct, frozen=True):
    target: int
    chance: int


def recovery_odds(given: CasualtyToRecover) -> RecoveryOdds:
    """What a casualty must roll on a d20, and the chance of it as a percentage."""
    model, faction = Model("", 0, traits=given.traits), FACTIONS[given.faction]
    target = total(
        recovery.recovery_target(model, given.state, faction, given.spent, given.maintained)
    )
    return RecoveryOdds(target, chance(target))


class CovertAttempt(Struct, frozen=True, forbid_unknown_fields=True):
    action: Covert
    wip: Annotated[int, Meta(ge=1, le=20)]
    spent: Spent = 0
    countered: Spent = 0
    level: Annotated[int, Meta(ge=1, le=4)] = 1


class CovertOdds(Struct, frozen=True):
    cost: int
    target: int
    chance: int


def covert_odds(given: CovertAttempt) -> CovertOdds:
    """A covert action's cost and roll. `level` is the Strategos level that nanodrones seek."""
    cost = covert.covert_cost(given.action, given.spent, given.level)
    target = total(covert.covert_target(given.action, given.wip, given.spent, given.countered))
    return CovertOdds(cost, target, chance(target))


class PacksTaken(Struct, frozen=True, forbid_unknown_fields=True):
    stolen: Packs = 0
    kept: Packs = 0


class BaggageRaid(Struct, frozen=True, forbid_unknown_fields=True):
    battle: tuple[Size, Size]
    a: PacksTaken = PacksTaken()
    b: PacksTaken = PacksTaken()


class BaggageScores(Struct, frozen=True):
    packs: int
    a: int
    b: int


def baggage(given: BaggageRaid) -> BaggageScores:
    """Each side's packs, and its score from those that it stole and still holds."""
    a, b = given.a, given.b
    scores = action_points.baggage_scores(given.battle, (a.stolen, b.stolen), (a.kept, b.kept))
    return BaggageScores(action_points.packs(given.battle), *scores)


CALCULATORS: dict[str, Callable[[Any], Struct]] = {
    "campaign-list": campaign_list,
    "action-points": points_earned,
    "recovery": recovery_odds,
    "covert-action": covert_odds,
    "baggage": baggage,
}
