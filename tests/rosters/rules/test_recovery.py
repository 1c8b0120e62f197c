import pytest

from rosters.rules.action_points import action_points
from rosters.rules.factions import FACTIONS, Faction
from rosters.rules.models import Model
from rosters.rules.recovery import recovery_target, upkeep_cost
from rosters.rules.sums import total
from tests.campaigns.rules.table import A, B, refused
from tests.rosters.armies import COMMANDER, DEPUTY, DOCTOR, HACKER, HOUND, LISTS, TAG, TROOPER
from tests.rosters.rules.duel import Duel


@pytest.mark.parametrize(
    ("faction", "state", "traits", "target"),
    [
        ("other", "unconscious", "", 11),
        ("other", "egg", "shasvastii", 11),
        ("other", "dead", "", 5),
        ("other", "unconscious", "cube", 14),
        ("other", "dead", "regeneration", 8),
        ("other", "unconscious", "regeneration", 11),
        ("ariadna", "unconscious", "camouflage", 13),
        ("ariadna", "unconscious", "infiltration", 11),
        ("combined_army", "unconscious", "morat", 12),
        ("combined_army", "egg", "shasvastii morat", 13),
        ("combined_army", "unconscious", "shasvastii", 11),
        ("combined_army", "egg", "shasvastii mnemonica", 14),
        ("haqqislam", "unconscious", "", 13),
        ("haqqislam", "unconscious", "remote_tag", 11),
        ("nomads", "unconscious", "structure", 13),
        ("nomads", "unconscious", "tag", 13),
        ("nomads", "unconscious", "zoe_pi_well", 13),
        ("nomads", "unconscious", "zoe_pi_well structure", 13),
        ("panoceania", "unconscious", "remote_tag", 15),
        ("panoceania", "unconscious", "structure", 11),
        ("yu_jing", "unconscious", "heavy_infantry", 13),
        ("other", "unconscious", "heavy_infantry camouflage morat tag", 11),
    ],
)
def test_each_modifier_moves_the_recovery_target(faction, state, traits, target):
    model = Model("M", 10, traits=tuple(traits.split()))
    targets = [total(recovery_target(model, state, FACTIONS[faction], n, True)) for n in range(3)]
    assert targets == [target, target + 2, target + 4]


def test_upkeep_is_dearer_for_a_remote_tag_and_cheaper_for_panoceania():
    tags = [Model("M", 80, traits=(trait,)) for trait in ("tag", "remote_tag")]
    assert [upkeep_cost(tag, FACTIONS["other"]) for tag in tags] == [1, 2]
    assert [upkeep_cost(tag, FACTIONS["panoceania"]) for tag in tags] == [0, 1]


def test_action_points_never_go_below_zero():
    assert total(action_points(99, 300, 0, won=False, called_retreat=True)) == 0


@pytest.mark.parametrize(
    ("fates", "points"), [({}, 11), ({HACKER: "evacuated"}, 11), ({DOCTOR: "unconscious"}, 9)]
)
def test_specialists_count_as_they_stand_when_the_phase_begins(fates, points):
    duel = Duel(
        battles=2,
        models=[
            {**m, "points": 45} if "hacker" in m.get("traits", ()) else {**m, "points": 25}
            for m in LISTS["A"]
        ],
    )
    assert duel.fight(fates).to_plans().camp(A).points_left == points


def test_a_retreat_and_baggage_by_option_change_the_action_points():
    duel = Duel(baggage="action_points").fight(retreat=True, stolen=(2, 1), kept=(2, 0))
    assert [duel.camp(n).points_left for n in (A, B)] == [6 + 3 - 2 + 1, 6 - 2]
    assert duel.state.seats[A].victory_points == 0


@pytest.mark.parametrize(("maintained", "target", "left"), [([TAG], 5, 8), ([], 2, 9)])
def test_upkeep_comes_first_and_a_tag_without_it_is_harder_to_repair(maintained, target, left):
    duel = Duel().fight({TAG: "dead"})
    with refused("out_of_step"):
        duel.do(A, "recover", model=TAG, die=1)
    duel.do(A, "upkeep", maintained=maintained)
    camp = duel.camp(A)
    assert (total(camp.recovery_target(TAG, 0)), camp.points_left) == (target, left)
    assert camp.unmaintained == ([] if maintained else [TAG])


@pytest.mark.parametrize(("die", "status"), [(13, "recovered"), (14, "lost")])
def test_a_roll_succeeds_at_or_under_its_target(die, status):
    duel = Duel().fight({TROOPER: "unconscious"})
    duel.do(A, "upkeep")
    with refused("table_dice"):
        duel.do(A, "recover", model=TROOPER)
    duel.do(A, "recover", model=TROOPER, spent=1, die=die)
    assert (duel.camp(A).roster.statuses()[TROOPER], duel.camp(A).points_left) == (status, 8)


def test_the_servers_dice_cannot_be_typed_in_and_an_abandoned_model_is_lost():
    duel = Duel(dice="server").fight({TROOPER: "dead"})
    duel.do(A, "upkeep")
    with refused("server_dice"):
        duel.do(A, "recover", model=TROOPER, die=1)
    duel.do(A, "abandon", model=TROOPER)
    assert TROOPER not in duel.camp(A).roster.surviving()


@pytest.mark.parametrize(("die", "status"), [(12, "recovered"), (13, "dead")])
def test_regeneration_rolls_once_on_the_models_own_wip(die, status):
    duel = Duel().fight({HOUND: "unconscious"})
    duel.do(A, "upkeep")
    duel.do(A, "regenerate", model=HOUND, die=die)
    assert duel.camp(A).roster.statuses()[HOUND] == status
    with refused("no_regeneration" if status == "dead" else "not_a_casualty"):
        duel.do(A, "regenerate", model=HOUND, die=1)


def test_a_clubs_own_faction_gives_its_bonus():
    duel = Duel("moles", factions={"moles": Faction("Moles", {"doctor": 5})})
    assert total(duel.fight({DOCTOR: "dead"}).camp(A).recovery_target(DOCTOR, 0)) == 13


def test_only_a_shasvastii_leaves_an_egg():
    with refused("no_egg"):
        Duel().report({TROOPER: "egg"})


def test_a_lost_commander_is_replaced_and_without_lieutenants_anyone_leads():
    duel = Duel().fight({COMMANDER: "dead"}).to_plans(die=20).reveal({})
    assert duel.camp(A).roster.commander == DEPUTY
    with refused("no_lieutenant"):
        duel.do(A, "pick_army", models=[TROOPER], leader=TROOPER, final=True)
    duel.fight({DEPUTY: "dead"}).to_plans(die=20).reveal({})
    duel.do(A, "pick_army", models=[TROOPER], leader=TROOPER, final=True)
    assert duel.steps[0] == "ready"


def test_a_player_with_nobody_left_can_still_make_an_army_final():
    duel = Duel(models=LISTS["A"][:1]).fight({COMMANDER: "dead"})
    duel.do(A, "abandon", model=COMMANDER)
    duel.judge("force_defaults")
    duel.do(A, "pick_army", models=[], final=True)
    assert duel.steps[0] == "ready"


@pytest.mark.parametrize(
    ("code", "extra"),
    [
        ("over_points", {"name": "Giant", "points": 611}),
        ("over_swc", {"name": "Gun", "points": 1, "swc": 15, "swc_bonus": 1}),
        ("over_availability", {"name": "walker", "points": 1}),
    ],
)
def test_a_list_over_a_limit_cannot_be_frozen(code, extra):
    with refused(code):
        Duel(models=[*LISTS["A"], extra])


def test_only_the_commanders_swc_bonus_counts_and_an_army_keeps_to_its_size():
    chief = {**LISTS["A"][0], "swc_bonus": 1}
    duel = Duel(
        models=[chief, {"name": "Gun", "points": 1, "swc": 19}, {"name": "Giant", "points": 261}]
    )
    for code, model in (("over_swc", 2), ("over_points", 3)):
        with refused(code):
            duel.do(A, "pick_army", models=[1, model], leader=1, final=True)
