"""The strategic phase before one battle. It works on copies, which the caller stores."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from rosters.rules import covert, lists, recovery, roll_news
from rosters.rules.camp import Camp
from rosters.rules.covert import Covert, CovertPlan
from rosters.rules.preparation import Roll, Step
from rosters.rules.roster import Record, Roster
from rosters.rules.sums import FACES, terms
from rulekit.dice import Dice
from rulekit.refusal import Illegal
from rulekit.words import Words, say

OUT_OF_STEP: dict[Step, Words] = {
    "list": say("Freeze your campaign list first."),
    "upkeep": say("Choose your TAGs’ upkeep first."),
    "recovery": say("Roll for your casualties first."),
    "commander": say("Name your new Commander first."),
    "plan": say("Your next step is your covert plan."),
    "wait": say("That must wait for your opponent, or is already done."),
    "roll": say("Roll for your covert actions first."),
    "army": say("Only your army list is left to make."),
    "ready": say("Your army list is final."),
    "over": say("This battle’s strategic phase is over."),
}


@dataclass
class StrategicPhase:
    battle: int
    turn: int
    camps: tuple[Camp, Camp]
    dice: Dice
    with_covert_actions: bool
    table_dice: bool
    # For the public journal: a player, and what happened. `side` in the words is that player.
    news: list[tuple[int, Words]] = field(default_factory=list)
    # The players whose unrevealed plan a correction has erased.
    plans_dropped: list[int] = field(default_factory=list)

    def _tell(self, camp: Camp, words: Words) -> None:
        self.news.append((camp.player, words))

    def camp(self, player: int) -> Camp:
        return self.camps[self.camps[1].player == player]

    def rival(self, camp: Camp) -> Camp:
        return self.camps[self.camps[0] is camp]

    def step(self, camp: Camp) -> Step:
        """Public: it depends on no secret."""
        own = camp.preparation
        if own.fought:
            return "over"
        if not camp.roster.frozen:
            return "list"
        if own.final:
            return "ready"
        if owed := self._owed_before_reveal(camp):
            return owed
        if own.to_roll:
            return "roll"
        waits = not own.revealed or self.rival(camp).preparation.to_roll
        return "wait" if self.with_covert_actions and waits else "army"

    def _owed_before_reveal(self, camp: Camp) -> Step | None:
        roster, own = camp.roster, camp.preparation
        if camp.tags and own.maintained is None and not own.revealed:
            return "upkeep"
        if roster.casualties():
            return "recovery"
        if roster.frozen and roster.commander is None and roster.lieutenants():
            return "commander"
        plans = self.with_covert_actions and not own.revealed and own.plan is None
        return "plan" if plans and camp.points_left > 0 else None

    def _require(self, camp: Camp, *steps: Step) -> None:
        if (step := self.step(camp)) not in steps:
            raise Illegal("out_of_step", OUT_OF_STEP[step])

    def _die(self, camp: Camp, typed: int | None, forced: bool, *name: object) -> int:
        if typed is not None and not self.table_dice:
            raise Illegal("server_dice", say("In this campaign the server rolls the dice."))
        if typed is None and self.table_dice and not forced:
            raise Illegal("table_dice", say("Roll a d20, and enter what it shows."))
        return typed or self.dice.roll(FACES, self.turn, camp.player, *name)

    def pay_upkeep(self, camp: Camp, maintained: Sequence[int]) -> None:
        self._require(camp, "upkeep")
        if not set(maintained) <= set(camp.tags):
            raise Illegal("not_a_tag", say("Only your surviving TAGs need upkeep."))
        costs = {n: recovery.upkeep_cost(camp.roster.model(n), camp.faction) for n in camp.tags}
        paid = tuple(n for n, cost in costs.items() if n in maintained or not cost)
        camp.spend(sum(costs[number] for number in paid))
        camp.set(maintained=paid)
        self._tell(
            camp,
            say("TAGs maintained by %(side)s: %(paid)s.", paid=f"{len(paid)}/{len(costs)}"),
        )

    def _casualty(self, camp: Camp, model: int) -> None:
        camp.require_models(model)
        if model not in camp.roster.casualties():
            name = camp.roster.model(model).name
            raise Illegal("not_a_casualty", say("%(name)s has no roll to make.", name=name))
        self._require(camp, "recovery")

    def regenerate(self, camp: Camp, model: int, die: int | None) -> None:
        self._casualty(camp, model)
        profile = camp.roster.model(model)
        if not recovery.may_regenerate(profile, camp.roster.statuses()[model]):
            rule = say("Only an unconscious model with regeneration can try that.")
            raise Illegal("no_regeneration", rule)
        camp.spend(0)
        rolled = self._die(camp, die, False, "regeneration", model)
        target = terms((say("WIP"), profile.wip))
        roll = Roll("regeneration", model, target, rolled, camp.roster.wounded_in(model))
        outcome = roll_news.REGENERATED if roll.succeeded else roll_news.DIED
        self._note(camp, roll, profile.name, outcome)
        camp.roster = camp.roster.with_outcome(model, "recovered" if roll.succeeded else "dead")

    def recover(
        self, camp: Camp, model: int, spent: int, die: int | None, forced: bool = False
    ) -> None:
        self._casualty(camp, model)
        target = camp.recovery_target(model, spent)
        camp.spend(spent)
        rolled = self._die(camp, die, forced, "recovery", model)
        roll = Roll("recovery", model, target, rolled, camp.roster.wounded_in(model))
        outcome = roll_news.RECOVERED if roll.succeeded else roll_news.LOST
        self._note(camp, roll, camp.roster.model(model).name, outcome)
        camp.roster = camp.roster.with_outcome(model, "recovered" if roll.succeeded else "lost")

    def abandon(self, camp: Camp, model: int) -> None:
        self._casualty(camp, model)
        camp.spend(0)
        camp.roster = camp.roster.with_outcome(model, "lost")
        self._tell(camp, say("%(side)s left %(name)s behind.", name=camp.roster.model(model).name))

    def _note(self, camp: Camp, roll: Roll, what: Words | str, outcome: Words) -> None:
        camp.set(rolls=(*camp.preparation.rolls, roll))
        params = {"what": what, "die": roll.die, "target": roll.target}
        self._tell(camp, replace(outcome, params=params))

    def name_commander(self, camp: Camp, model: int) -> None:
        self._require(camp, "commander")
        if model not in camp.roster.lieutenants():
            raise Illegal("no_commander", say("Choose the Commander among the Lieutenants."))
        camp.roster = replace(camp.roster, commanders=(*camp.roster.commanders, model))
        camp.set(new_commander=True)
        self._tell(
            camp, say("%(side)s named %(name)s Commander.", name=camp.roster.model(model).name)
        )

    def check_plan(self, camp: Camp, plan: CovertPlan) -> None:
        agents = camp.agents
        for action in plan.actions:
            agents.wip(action)
        for action, spent in plan.counters.items():
            if spent:
                agents.check_counter(action)
        if "reserve" in plan.actions:
            self._check_swap(camp, plan)
        rival = self.rival(camp).roster
        if "jamming" in plan.actions and not (rival.frozen and plan.jam in covert.jammable(rival)):
            rule = say("Jam an enemy model that is not a character and has no SWC bonus.")
            raise Illegal("not_jammable", rule)
        camp.afford(agents.cost(plan))

    def _check_swap(self, camp: Camp, plan: CovertPlan) -> None:
        if not (plan.recruit and plan.swap_out and plan.swap_out in camp.roster.available()):
            raise Illegal("no_swap", say("Name a surviving model, and the one that replaces it."))
        if plan.recruit.points > (most := camp.roster.model(plan.swap_out).points):
            rule = say("The recruit can cost at most %(points)s points.", points=most)
            raise Illegal("over_points", rule)
        after = self._swapped(camp.roster, plan)
        faults = [*lists.over_availability(after, after.surviving())]
        # Losing a Commander's bonus can leave a list over its SWC: a swap must not add to that.
        if after.swc(after.surviving()) > camp.roster.swc(camp.roster.surviving()):
            faults += lists.over_swc(after, after.surviving(), camp.allowance)
        if faults:
            raise faults[0]

    def _swapped(self, roster: Roster, plan: CovertPlan) -> Roster:
        assert plan.recruit and plan.swap_out
        return replace(roster, models=(*roster.models, plan.recruit)).with_records(
            Record(self.battle, plan.swap_out, "swapped_out"),
            Record(self.battle, len(roster.models) + 1, "recruited"),
        )

    def submit_plan(self, camp: Camp, plan: CovertPlan) -> None:
        """The first plan is news; changing it before the reveal is not."""
        if camp.preparation.plan is None or camp.preparation.revealed:
            self._require(camp, "plan")
            self._tell(camp, say("%(side)s made a covert plan."))
        self.check_plan(camp, plan)
        camp.spend(0)
        # Only what was checked is kept.
        if "reserve" not in plan.actions:
            plan = replace(plan, swap_out=None, recruit=None)
        camp.set(plan=plan if "jamming" in plan.actions else replace(plan, jam=None))

    def roll_covert(
        self, camp: Camp, action: Covert, die: int | None, forced: bool = False
    ) -> None:
        own = camp.preparation
        if action != next(iter(in_order(own.to_roll)), None) or own.plan is None:
            raise Illegal("out_of_step", say("That is not the next covert action to roll for."))
        roll = Roll(action, None, own.to_roll[action], self._die(camp, die, forced, action))
        camp.set(to_roll={name: t for name, t in own.to_roll.items() if name != action})
        outcome = roll_news.SUCCEEDED if roll.succeeded else roll_news.FAILED
        self._note(camp, roll, covert.RULES[action].name, outcome)
        if roll.succeeded and action == "reserve":
            camp.roster = self._swapped(camp.roster, own.plan)
        elif roll.succeeded and action == "jamming":
            self.rival(camp).set(barred=own.plan.jam)
        elif action == "nanodrones" and not roll.succeeded:
            camp.set(strategos=0)

    def army_faults(self, camp: Camp, army: Sequence[int], leader: int | None) -> list[Illegal]:
        own = camp.preparation
        return lists.army_faults(camp.roster, army, leader, own.size, own.barred)

    def pick_army(self, camp: Camp, army: Sequence[int], leader: int | None, final: bool) -> None:
        self._require(camp, "army")
        camp.require_models(*army)
        army = tuple(sorted(set(army)))
        if final and (faults := self.army_faults(camp, army, leader)):
            raise faults[0]
        camp.set(army=army, leader=leader if leader in army else None, final=final)
        if final:
            camp.spend(0)
            self._tell(camp, say("%(side)s made the army list final."))

    def reconsider(self, camp: Camp) -> None:
        """After a change to what an earlier battle left this side."""
        own = camp.preparation
        if own.fought:
            return
        camp.recount(self.battle)
        chose = camp.preparation.rolls or own.spent or own.maintained is not None or own.plan
        if own.action_points == () and camp.roster.debrief and not chose:
            # The side had nothing to spend, so its casualties are still open.
            camp.set(action_points=None)
        settled = any(c.preparation.plan or c.preparation.final for c in self.camps)
        if camp.points_left and not settled:
            # Planning was skipped only for want of points.
            for each in self.camps:
                each.set(revealed=False)
        if own.plan is not None and not own.revealed:
            # Whatever it holds: keeping only a plan that is still legal would give a hint of it.
            camp.set(plan=None)
            self.plans_dropped.append(camp.player)
        if own.final and self.army_faults(camp, own.army, own.leader):
            camp.set(final=False)
            self._tell(camp, say("The army list of %(side)s is open again after a correction."))

    def may_see_army(self, of: Camp, player: int | None) -> bool:
        rival = self.rival(of)
        scouted = rival.preparation.achieved("recon") and rival.preparation.final
        if of.preparation.final and (of.preparation.fought or (scouted and player == rival.player)):
            return True
        return player == of.player

    def carry_on(self) -> None:
        """Takes every step that leaves no choice."""
        for camp in self.camps:
            if self.step(camp) == "commander" and len(camp.roster.lieutenants()) == 1:
                self.name_commander(camp, camp.roster.lieutenants()[0])
        hidden = self.with_covert_actions and not self.camps[0].preparation.revealed
        if hidden and not any(map(self._owed_before_reveal, self.camps)):
            self._reveal()
            if not self.table_dice:
                self._roll_the_rest()
                self.carry_on()

    def _reveal(self) -> None:
        for camp in self.camps:
            plan = camp.preparation.plan or CovertPlan()
            camp.spend(camp.agents.cost(plan))
            counters = (self.rival(camp).preparation.plan or CovertPlan()).counters
            agents, to_roll = camp.agents, {}
            for action, spent in plan.actions.items():
                wip = agents.wip(action)
                to_roll[action] = covert.covert_target(action, wip, spent, counters.get(action, 0))
            level = agents.level_sought if "nanodrones" in to_roll else 0
            camp.set(revealed=True, to_roll=to_roll, strategos=level)
        if any(camp.preparation.plan for camp in self.camps):
            self._tell(self.camps[0], say("Both covert plans are revealed."))

    def _roll_the_rest(self) -> None:
        for action in covert.RULES:
            for camp in self.camps:
                if action in camp.preparation.to_roll:
                    self.roll_covert(camp, action, None, forced=True)

    def take_defaults(self) -> None:
        """No upkeep, free recovery rolls, no covert action. Armies are left to the players."""
        for camp in self.camps:
            if self.step(camp) == "upkeep":
                self.pay_upkeep(camp, ())
            while self.step(camp) == "recovery":
                self.recover(camp, camp.roster.casualties()[0], 0, None, forced=True)
            self._default_commander(camp)
            if self.step(camp) == "plan":
                camp.set(plan=CovertPlan())
        self.carry_on()
        self._roll_the_rest()
        for camp in self.camps:
            self._default_commander(camp)

    def _default_commander(self, camp: Camp) -> None:
        if self.step(camp) == "commander":
            self.name_commander(camp, camp.roster.lieutenants()[0])


def in_order(actions: dict[Covert, Any]) -> list[Covert]:
    """A database may give a JSON object's keys back in another order."""
    return [action for action in covert.RULES if action in actions]
