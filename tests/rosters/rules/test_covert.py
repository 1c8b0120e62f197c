import pytest

from rosters.rules.sums import total
from tests.campaigns.rules.table import A, B, refused
from tests.rosters.armies import COMMANDER, DEPUTY, HACKER, LISTS, SCOUT, TAG, TROOPER
from tests.rosters.rules.duel import Duel

ENSIGN = {"name": "Ensign", "points": 20, "traits": ["lieutenant"]}
ACTIONS = ("reserve", "recon", "jamming", "nanodrones")


def plan(action, spent=0, **changes):
    details = {"swap_out": TROOPER, "recruit": ENSIGN, "jam": TAG}
    return {"actions": {action: spent}, **details, **changes}


def at_plans(faction="other", fates=None, die=1, **settings):
    return Duel(faction, **settings).fight(fates).to_plans(die)


@pytest.mark.parametrize(("faction", "wip"), [("other", 15), ("ariadna", 14)])
@pytest.mark.parametrize(
    ("action", "cost", "difficulty", "counter"),
    [("reserve", 1, 0, 1), ("recon", 2, 3, 1), ("jamming", 3, 3, 2), ("nanodrones", 2, 3, 3)],
)
def test_each_action_has_its_cost_target_and_counter(
    faction, wip, action, cost, difficulty, counter
):
    camp = at_plans(faction).reveal(plan(action, 1), {"counters": {action: 2}}).camp(A)
    assert total(camp.preparation.to_roll[action]) == wip - difficulty + 1 - 2 * counter
    assert camp.points_left == 9 - cost - 1


@pytest.mark.parametrize("die", [1, 20], ids=["recovered", "lost"])
@pytest.mark.parametrize("action", ACTIONS)
def test_every_action_needs_a_hacker_who_was_not_a_casualty_except_for_ariadna(action, die):
    with refused("needs_hacker"):
        at_plans("other", {HACKER: "unconscious"}, die).reveal(plan(action))
    assert at_plans("ariadna", {HACKER: "unconscious"}, die).reveal(plan(action)).steps[0] == "roll"


@pytest.mark.parametrize(
    ("faction", "casualty", "kind", "barred", "code"),
    [
        ("other", HACKER, "counters", ("recon", "jamming"), "needs_hacker"),
        ("ariadna", HACKER, "counters", (), ""),
        ("ariadna", COMMANDER, "counters", ("jamming",), "new_commander"),
        ("other", COMMANDER, "counters", (), ""),
        ("ariadna", SCOUT, "actions", ("recon", "jamming"), "needs_scout"),
        ("other", SCOUT, "actions", (), ""),
    ],
)
@pytest.mark.parametrize("action", ACTIONS)
def test_a_loss_bars_only_what_requires_it(faction, casualty, kind, barred, code, action):
    duel = at_plans(faction, {casualty: "dead"}, 20)
    wanted = plan(action) if kind == "actions" else {"counters": {action: 1}}
    if action in barred:
        with refused(code):
            duel.reveal(wanted)
    else:
        assert duel.reveal(wanted).camp(A).preparation.revealed


def test_ariadna_cannot_act_with_no_commander():
    with refused("needs_commander"):
        at_plans("ariadna", {COMMANDER: "dead", DEPUTY: "dead"}, 20).reveal(plan("reserve"))


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("too_much_spent", plan("recon", 3)),
        ("too_few_points", plan("recon", counters={"reserve": 8})),
        ("not_jammable", plan("jamming", jam=COMMANDER)),
        ("not_jammable", plan("jamming", jam=99)),
        ("no_swap", plan("reserve", swap_out=99)),
        ("over_points", plan("reserve", recruit={**ENSIGN, "points": 21})),
        ("over_swc", plan("reserve", recruit={**ENSIGN, "swc": 15})),
        ("over_availability", plan("reserve", recruit={**ENSIGN, "name": "Walker"})),
    ],
)
def test_a_plan_that_breaks_a_rule_is_refused(code, wanted):
    with refused(code):
        at_plans().reveal(wanted)


def test_a_model_with_an_swc_bonus_cannot_be_jammed():
    duel = at_plans(models=[*LISTS["A"], {"name": "Patron", "points": 5, "swc_bonus": 1}])
    with refused("not_jammable"):
        duel.reveal({}, plan("jamming", jam=10))


def test_a_plan_keeps_no_target_that_it_does_not_use():
    kept = at_plans().reveal(plan("recon", jam=99, swap_out=99)).camp(A).preparation.plan
    assert (kept.jam, kept.swap_out, kept.recruit) == (None, None, None)


@pytest.mark.parametrize("works", [True, False])
def test_actions_resolve_once_in_order_and_only_success_has_an_effect(works):
    duel = at_plans().reveal(plan("recon", actions=dict.fromkeys(reversed(ACTIONS), 0)))
    for action in ACTIONS:
        assert duel.steps == ("roll", "wait")
        duel.do(A, "roll_covert", action=action, die=1 if works else 20)
        with refused("out_of_step"):
            duel.do(A, "roll_covert", action=action, die=1)
    mine = duel.camp(A)
    assert (10 in mine.roster.lieutenants(), TROOPER in mine.roster.surviving()) == (
        works,
        not works,
    )
    assert mine.preparation.strategos == works
    if works:
        with refused("not_available"):
            duel.do(B, "pick_army", models=[COMMANDER, TAG], leader=COMMANDER, final=True)
    seen = []
    for player in (B, A):
        duel.do(player, "pick_army", models=[COMMANDER], leader=COMMANDER, final=True)
        seen.append([duel.phase.may_see_army(duel.camp(B), who) for who in (A, None)])
    assert seen == [[False, False], [works, False]]


def test_nanodrones_seek_one_level_more_than_the_commander_has():
    models = [{**LISTS["A"][0], "strategos": 2}, *LISTS["A"][1:]]
    camp = at_plans(models=models).reveal(plan("nanodrones")).camp(A)
    assert (camp.preparation.strategos, camp.points_left) == (3, 5)


def test_the_server_rolls_every_action_at_the_reveal():
    duel = at_plans(dice="server").reveal(plan("recon"), plan("jamming"))
    assert duel.steps == ("army", "army")
    assert [r.kind for n in (A, B) for r in duel.camp(n).preparation.rolls] == ["recon", "jamming"]


def test_with_losses_alone_there_are_no_covert_actions():
    duel = at_plans(attrition="losses")
    assert duel.steps == ("army", "army")
    with refused("out_of_step"):
        duel.reveal({})
