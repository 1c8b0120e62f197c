"""What one side may choose at its step of the strategic phase, with every cost and chance."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from campaigns.wording.names import Names
from rosters.rules import covert, lists, recovery
from rosters.rules.camp import Camp
from rosters.rules.covert import Covert, CovertPlan
from rosters.rules.phase import StrategicPhase, in_order
from rosters.rules.roster import Roster, Status
from rosters.rules.sums import Term, chance, total
from rulekit.refusal import Illegal
from web.words import word

SPENDS = range(recovery.MOST_SPENT + 1)


class Reason(Struct, frozen=True):
    text: str
    value: int


class Miniature(Struct, frozen=True):
    id: int
    name: str
    points: int
    swc: float
    lieutenant: bool


class Odds(Struct, frozen=True):
    """`chance` is a percentage. `cost` is every action point that this choice takes."""

    spent: int
    cost: int
    target: int
    chance: int
    affordable: bool


class UpkeepChoice(Struct, frozen=True):
    model: Miniature
    cost: int


class CasualtyChoice(Struct, frozen=True):
    model: Miniature
    state: Status
    terms: list[Reason]
    odds: list[Odds]
    regeneration: Odds | None


class CovertChoice(Struct, frozen=True):
    """The odds leave out the opponent's counter, which is secret. An `unmet` is a requirement."""

    action: Covert
    name: str
    unmet: str
    terms: list[Reason]
    odds: list[Odds]
    counter: str
    counter_each: int
    counter_unmet: str


class PlanChoices(Struct, frozen=True):
    actions: list[CovertChoice]
    may_swap_out: list[Miniature]
    may_jam: list[Miniature]
    level_sought: int


class NextRoll(Struct, frozen=True):
    action: Covert
    name: str
    terms: list[Reason]
    target: int
    chance: int


class ArmyTotals(Struct, frozen=True):
    points: int
    points_allowed: int
    swc: float
    swc_allowed: float
    faults: list[str]


class ArmyChoices(Struct, frozen=True):
    available: list[Miniature]
    leaders: list[Miniature]
    totals: ArmyTotals


class NextStep(Struct, frozen=True):
    """Only what belongs to the side's step is filled in."""

    player: int
    upkeep: list[UpkeepChoice] = []
    casualties: list[CasualtyChoice] = []
    commanders: list[Miniature] = []
    plan: PlanChoices | None = None
    roll: NextRoll | None = None
    army: ArmyChoices | None = None


def reasons(terms: Iterable[Term], names: Names) -> list[Reason]:
    return [Reason(names.word(term.reason), term.value) for term in terms]


def miniature(roster: Roster, number: int) -> Miniature:
    """Copies of a profile are numbered, so that a player can tell them apart."""
    model = roster.model(number)
    copies = [n for n, other in enumerate(roster.models, 1) if other.name == model.name]
    name = f"{model.name} #{copies.index(number) + 1}" if len(copies) > 1 else model.name
    return Miniature(number, name, model.points, model.swc, model.has("lieutenant"))


def miniatures(roster: Roster, numbers: Iterable[int]) -> list[Miniature]:
    return [miniature(roster, number) for number in numbers]


def next_step(phase: StrategicPhase, camp: Camp, with_secrets: bool, names: Names) -> NextStep:
    step, roster, own = phase.step(camp), camp.roster, camp.preparation
    if step == "upkeep":
        costs = ((n, recovery.upkeep_cost(roster.model(n), camp.faction)) for n in camp.tags)
        return NextStep(camp.player, [UpkeepChoice(miniature(roster, n), c) for n, c in costs])
    if step == "recovery":
        return NextStep(
            camp.player, casualties=[_casualty(camp, n, names) for n in roster.casualties()]
        )
    if step == "commander":
        return NextStep(camp.player, commanders=miniatures(roster, roster.lieutenants()))
    if step == "roll":
        action = in_order(own.to_roll)[0]
        terms, name = own.to_roll[action], names.word(covert.RULES[action].name)
        roll = NextRoll(action, name, reasons(terms, names), total(terms), chance(total(terms)))
        return NextStep(camp.player, roll=roll)
    if with_secrets and (step == "plan" or (step == "wait" and own.plan and not own.revealed)):
        return NextStep(camp.player, plan=_plan_choices(phase, camp, names))
    if with_secrets and step == "army":
        fit = miniatures(roster, (n for n in roster.available() if n != own.barred))
        leaders = [model for model in fit if model.lieutenant] or fit
        totals = army_totals(phase, camp, own.army, own.leader)
        return NextStep(camp.player, army=ArmyChoices(fit, leaders, totals))
    return NextStep(camp.player)


def army_totals(
    phase: StrategicPhase, camp: Camp, army: Sequence[int], leader: int | None
) -> ArmyTotals:
    camp.require_models(*army)
    roster, allowance = camp.roster, lists.army_allowance(camp.preparation.size)
    return ArmyTotals(
        points=roster.points(army),
        points_allowed=allowance.points,
        swc=roster.swc(army),
        swc_allowed=lists.swc_allowed(roster, army, allowance),
        faults=[word(fault.rule) for fault in phase.army_faults(camp, army, leader)],
    )


def plan_cost(camp: Camp, plan: CovertPlan) -> int:
    return camp.agents.cost(plan)


def _odds(camp: Camp, spent: int, cost: int, target: int) -> Odds:
    return Odds(spent, cost, target, chance(target), cost <= camp.points_left)


def _casualty(camp: Camp, number: int, names: Names) -> CasualtyChoice:
    model, state = camp.roster.model(number), camp.roster.statuses()[number]
    return CasualtyChoice(
        model=miniature(camp.roster, number),
        state=state,
        terms=reasons(camp.recovery_target(number, 0), names),
        odds=[_odds(camp, n, n, total(camp.recovery_target(number, n))) for n in SPENDS],
        regeneration=_odds(camp, 0, 0, model.wip)
        if recovery.may_regenerate(model, state)
        else None,
    )


def _unmet(check: Callable[[Covert], object], action: Covert, names: Names) -> str:
    try:
        check(action)
    except Illegal as refusal:
        return names.word(refusal.rule)
    return ""


def _covert_choice(camp: Camp, action: Covert, names: Names) -> CovertChoice:
    agents, rule = camp.agents, covert.RULES[action]
    unmet = _unmet(agents.wip, action, names)
    targets = [covert.covert_target(action, agents.wip(action), n, 0) for n in SPENDS if not unmet]
    return CovertChoice(
        action=action,
        name=names.word(rule.name),
        unmet=unmet,
        terms=reasons(targets[0], names) if targets else [],
        odds=[
            _odds(camp, spent, covert.covert_cost(action, spent, agents.level_sought), total(terms))
            for spent, terms in enumerate(targets)
        ],
        counter=word(rule.counter),
        counter_each=rule.counter_each,
        counter_unmet=_unmet(agents.check_counter, action, names),
    )


def _plan_choices(phase: StrategicPhase, camp: Camp, names: Names) -> PlanChoices:
    rival = phase.rival(camp).roster
    return PlanChoices(
        actions=[_covert_choice(camp, action, names) for action in covert.RULES],
        may_swap_out=miniatures(camp.roster, camp.roster.available()),
        may_jam=miniatures(rival, covert.jammable(rival) if rival.frozen else ()),
        level_sought=camp.agents.level_sought,
    )
