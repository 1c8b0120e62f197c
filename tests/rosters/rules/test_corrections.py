"""What a correction, or a withdrawn report, does to the strategic phase in hand."""

from random import Random

import pytest

from campaigns.rules import events
from rosters.rules.sums import total
from tests.campaigns.rules.table import A, B, refused
from tests.rosters.armies import COMMANDER, DOCTOR, HACKER, LISTS, TAG, TROOPER
from tests.rosters.rules.duel import Duel

# The hacker alone is over 25% of a list of 450.
DEAR_HACKER = [{**m, "points": 120 if m["name"] == "Weaver" else 20} for m in LISTS["A"]]
RECON = {"actions": {"recon": 0}}


def points(duel, player=A):
    camp = duel.camp(player)
    return camp.points_left, total(camp.earned)


def rule(duel, result):
    duel.judge("rule", battle=1, result=result, reason="Seen")


def with_the_hacker_recovered():
    duel = Duel(battles=2, models=DEAR_HACKER).fight({HACKER: "unconscious"}, result="draw")
    duel.do(A, "upkeep")
    duel.do(A, "recover", model=HACKER, spent=2, die=1)
    assert points(duel) == (4, 6)
    return duel


def test_a_casualty_that_never_was_gives_back_its_roll_its_points_and_its_speciality():
    duel = with_the_hacker_recovered()
    duel.amend(1, {})
    assert (points(duel), duel.camp(A).preparation.rolls) == ((10, 10), ())
    duel.do(A, "plan_covertly", plan=RECON)


def test_a_roll_that_the_correction_leaves_alone_stays_made_and_paid_for():
    duel = with_the_hacker_recovered()
    duel.amend(1, {HACKER: "unconscious", TROOPER: "dead"})
    assert (points(duel), len(duel.camp(A).preparation.rolls)) == ((4, 6), 1)


def test_a_changed_wound_is_rolled_for_again():
    duel = with_the_hacker_recovered()
    duel.amend(1, {HACKER: "dead"})
    assert (points(duel), duel.steps[0]) == ((6, 6), "recovery")
    duel.do(A, "recover", model=HACKER, spent=1, die=20)
    assert (points(duel), [r.die for r in duel.camp(A).preparation.rolls]) == ((5, 6), [20])


def test_a_void_battle_sets_its_rolls_aside_until_it_counts_again():
    duel = with_the_hacker_recovered()
    duel.do(B, "upkeep", maintained=[TAG])
    before = duel.phase.camps
    rule(duel, "void")
    assert (points(duel), points(duel, B), duel.camp(A).preparation.rolls) == ((0, 0), (0, 0), ())
    rule(duel, "draw")
    assert duel.phase.camps == before


def test_the_victorys_points_change_sides_and_what_is_left_is_never_below_zero():
    duel = Duel().fight().to_plans().reveal({"counters": {"reserve": 8}})
    rule(duel, "defender")
    assert (points(duel), points(duel, B)) == ((0, 6), (9, 9))
    duel.do(A, "pick_army", models=[COMMANDER], leader=COMMANDER, final=True)
    assert (duel.steps[0], duel.happened(events.CovertPlanDropped)) == ("ready", [])


def test_a_reserve_called_up_since_does_not_count_as_a_specialist():
    duel = Duel(battles=2, models=DEAR_HACKER).fight().to_plans()
    recruit = {"name": "Giant", "points": 120}
    duel.reveal({"actions": {"reserve": 0}, "swap_out": HACKER, "recruit": recruit})
    duel.do(A, "roll_covert", action="reserve", die=1)
    rule(duel, "draw")
    assert points(duel) == (9, 10)


@pytest.mark.parametrize("plan", [{}, RECON, {"counters": {"reserve": 9}}])
def test_an_erased_plan_is_announced_alike_whatever_it_held(plan):
    duel = Duel().fight().to_plans()
    duel.do(A, "plan_covertly", plan=plan)
    rule(duel, "draw")
    assert duel.happened(events.CovertPlanDropped) == [events.CovertPlanDropped(A, 2)]
    assert (duel.steps, duel.camp(A).preparation.plan) == (("plan", "plan"), None)


def test_a_correction_to_the_rival_alone_leaves_a_plan():
    duel = Duel().fight().to_plans()
    duel.do(B, "plan_covertly", plan=RECON)
    duel.amend(1, {TROOPER: "dead"})
    assert duel.camp(B).preparation.plan.actions == {"recon": 0}
    assert duel.happened(events.CovertPlanDropped) == []


def test_a_plan_is_not_revealed_by_the_ruling_that_takes_both_sides_points():
    duel = Duel().fight().to_plans()
    duel.do(B, "plan_covertly", plan=RECON)
    rule(duel, "void")
    own = duel.camp(B).preparation
    assert (own.plan, own.to_roll, duel.steps) == (None, {}, ("army", "army"))


def test_a_commander_who_was_never_lost_is_not_a_new_one():
    duel = Duel("ariadna").fight({COMMANDER: "dead"}).to_plans(die=20)
    duel.amend(1, {})
    assert duel.reveal({"counters": {"jamming": 1}}).camp(A).preparation.revealed


@pytest.mark.parametrize("seed", range(10))
def test_after_any_corrections_the_points_are_those_of_a_battle_reported_rightly(seed):
    rng = Random(seed)

    def truth():
        hurt = rng.sample([HACKER, DOCTOR, TROOPER], rng.randint(0, 3))
        fates = {model: rng.choice(["dead", "unconscious"]) for model in hurt}
        return fates, rng.choice(["attacker", "defender", "draw"])

    duel = Duel(battles=2, models=DEAR_HACKER).fight(*truth())
    duel.do(A, "upkeep", maintained=[TAG])
    for _ in range(4):
        for model in duel.camp(A).roster.casualties():
            duel.do(A, "recover", model=model, spent=1, die=rng.randint(1, 20))
        fates, result = truth()
        duel.amend(1, fates)
        rule(duel, result)
        _, earned = points(Duel(battles=2, models=DEAR_HACKER).fight(fates, result))
        rolled = fates.keys() - set(duel.camp(A).roster.casualties())
        assert sorted(roll.model for roll in duel.camp(A).preparation.rolls) == sorted(rolled)
        assert points(duel) == (earned - 1 - len(rolled), earned)


@pytest.mark.parametrize("action", ["reserve", "recon", "nanodrones"])
def test_a_commander_recovered_in_this_phase_gives_ariadna_no_wip(action):
    duel = Duel("ariadna").fight({COMMANDER: "unconscious"}).to_plans(die=1)
    with refused("needs_commander"):
        duel.reveal({"actions": {action: 0}})
    assert duel.reveal({"counters": {action: 1}}).camp(A).preparation.revealed


def pick(duel, player):
    duel.do(player, "pick_army", models=[COMMANDER, TROOPER], leader=COMMANDER, final=True)


def shows(duel, player):
    """Fates are public, and would give the army away too."""
    camp = duel.camp(player)
    return duel.phase.may_see_army(camp, None), bool(camp.roster.fates(1))


@pytest.mark.parametrize("final", [(), (A,), (B,)])
def test_withdrawing_an_early_report_lets_the_armies_be_picked(final):
    duel = Duel()
    for player in final:
        pick(duel, player)
    before = duel.phase.camps
    duel.report({TROOPER: "dead"}, retreat=True).do(A, "withdraw_report")
    assert duel.phase.camps == before
    for player in {A, B} - set(final):
        pick(duel, player)
    assert duel.fight({TROOPER: "dead"}).camp(A).roster.casualties() == [TROOPER]


def test_withdrawing_once_both_armies_are_final_hides_and_reopens_nothing():
    duel = Duel()
    pick(duel, A)
    pick(duel, B)
    duel.report().do(A, "withdraw_report")
    assert (shows(duel, B), duel.steps) == ((True, True), ("over", "over"))


@pytest.mark.parametrize("answer", ["confirm", "dispute", "silence", "ruling"])
def test_a_reporter_with_no_army_sees_the_rivals_only_once_the_report_stands(answer):
    duel = Duel()
    pick(duel, B)
    assert shows(duel.report(), B) == (False, False)
    if answer == "confirm":
        duel.do(B, "confirm", losses={"fates": {TROOPER: "dead"}})
    elif answer == "dispute":
        duel.do(B, "dispute", reason="I won")
    elif answer == "ruling":
        rule(duel, "draw")
    else:
        duel.end_turn()
    fates = duel.camp(B).roster.fates(1)
    assert fates == {COMMANDER: "fit", TROOPER: "dead" if answer == "confirm" else "fit"}
