"""How a bot prepares for a battle, and what it says the battle cost."""

from random import Random

from campaigns.rules import attrition, casualties, moves
from campaigns.rules.bot_lists import invented_list
from campaigns.rules.game import Game
from campaigns.rules.state import Battle
from rosters.rules import covert, lists, recovery
from rosters.rules.camp import Camp
from rosters.rules.covert import CovertPlan
from rosters.rules.phase import StrategicPhase, in_order
from rosters.rules.roster import Fate
from rosters.rules.sums import FACES
from rulekit.refusal import Illegal

FATES: tuple[Fate, ...] = ("fit", "evacuated", "unconscious", "dead")
WINNERS_ODDS, LOSERS_ODDS = (70, 2, 20, 8), (48, 10, 27, 15)
# Recovery leaves this many action points for covert actions.
KEPT_BACK = 3


def prepare(game: Game, player: int, rng: Random) -> moves.PlayerMove:
    battle = game.engagements()[player].id
    phase = attrition.phase_of(game, game.battles[battle])
    camp = phase.camp(player)
    die = rng.randint(1, FACES) if phase.table_dice else None
    match phase.step(camp):
        case "list" if lists.list_faults(camp.roster, camp.allowance):
            return invented_list(player, camp.allowance)
        case "list":
            return moves.FreezeList()
        case "upkeep":
            costs = (recovery.upkeep_cost(camp.roster.model(n), camp.faction) for n in camp.tags)
            return moves.Upkeep(battle, tuple(camp.tags) if sum(costs) <= camp.points_left else ())
        case "recovery":
            model = max(camp.roster.casualties(), key=lambda n: camp.roster.model(n).points)
            if recovery.may_regenerate(camp.roster.model(model), camp.roster.statuses()[model]):
                return moves.Regenerate(battle, model, die)
            spare = max(camp.points_left - KEPT_BACK * phase.with_covert_actions, 0)
            return moves.Recover(battle, model, min(spare, recovery.MOST_SPENT), die)
        case "commander":
            return moves.NameCommander(battle, camp.roster.lieutenants()[0])
        case "plan":
            return moves.PlanCovertly(battle, _plan(phase, camp, rng))
        case "roll":
            return moves.RollCovert(battle, in_order(camp.preparation.to_roll)[0], die)
    return _army(phase, camp, rng)


def _plan(phase: StrategicPhase, camp: Camp, rng: Random) -> CovertPlan:
    """The first idea that the rules allow."""
    rival = phase.rival(camp).roster
    targets = covert.jammable(rival) if rival.frozen else []
    dearest = max(targets, key=lambda n: rival.model(n).points, default=None)
    ideas = [
        CovertPlan({"jamming": 0}, jam=dearest),
        CovertPlan({"recon": 0}, {"jamming": 1}),
        CovertPlan({"nanodrones": 1}),
        CovertPlan({}, {"nanodrones": 1}),
    ]
    for plan in rng.sample(ideas, len(ideas)):
        try:
            phase.check_plan(camp, plan)
        except Illegal:
            continue
        return plan
    return CovertPlan()


def _army(phase: StrategicPhase, camp: Camp, rng: Random) -> moves.PickArmy:
    fit = camp.roster.available()
    leader = next((n for n in fit if not phase.army_faults(camp, [n], n)), None)
    army = [leader] if leader else []
    for number in rng.sample(fit, len(fit)):
        if number != leader and not phase.army_faults(camp, [*army, number], leader):
            army.append(number)
    return moves.PickArmy(phase.battle, tuple(army), leader, final=True)


def losses(
    game: Game, battle: Battle, player: int, result: moves.Result, rng: Random
) -> moves.Losses:
    camp = attrition.phase_of(game, battle).camp(player)
    won = result == ("attacker" if player == battle.attacker else "defender")
    fielded = camp.roster.fates(battle.id) if camp.preparation.fought else casualties.fielded(camp)
    odds = WINNERS_ODDS if won else LOSERS_ODDS
    return moves.Losses({number: rng.choices(FATES, odds)[0] for number in sorted(fielded)})


def score(result: moves.Result, rng: Random) -> moves.Score:
    low = rng.randint(1, 5)
    high = low if result == "draw" else low + rng.randint(1, 5)
    return moves.Score((high, low) if result == "attacker" else (low, high))
