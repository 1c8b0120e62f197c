import pytest

from campaigns.rules import events
from tests.campaigns.rules.table import DAY, HOUR, MONDAY, TIMED, A, B, refused
from tests.rosters.armies import COMMANDER, HACKER, TAG, TROOPER
from tests.rosters.rules.duel import Duel


def test_the_first_battle_has_only_army_lists_and_later_ones_wait_for_the_phase():
    duel = Duel()
    assert duel.steps == ("army", "army")
    with refused("still_preparing"):
        duel.fight().do(A, "report", result="draw")


def test_half_time_takes_the_defaults_and_a_pause_delays_it():
    duel = Duel(schedule=TIMED).fight({TROOPER: "dead"})
    duel.organise("pause")
    duel.at(MONDAY + DAY)
    duel.organise("resume")
    duel.at(MONDAY + DAY + 11 * HOUR)
    assert duel.steps == ("upkeep", "upkeep")
    duel.at(MONDAY + DAY + 12 * HOUR)
    camp = duel.camp(A)
    assert duel.steps == ("army", "army")
    assert (camp.unmaintained, camp.preparation.spent, len(camp.preparation.rolls)) == ([TAG], 0, 1)


def test_a_moved_deadline_moves_the_defaults_but_never_repeats_them():
    duel = Duel(schedule=TIMED).fight()
    duel.organise("set_deadline", at=MONDAY + 4 * DAY)
    assert duel.clock.wake_at == MONDAY + 2 * DAY
    duel.at(MONDAY + 2 * DAY)
    duel.organise("set_deadline", at=MONDAY + 8 * DAY)
    assert duel.clock.wake_at == MONDAY + 8 * DAY


def test_only_an_organiser_outside_the_battle_forces_it_and_a_plan_made_stands():
    duel = Duel().fight().to_plans()
    duel.do(A, "plan_covertly", plan={"actions": {"recon": 0}})
    with refused("forcing_own_battle"):
        duel.judge("force_defaults", organisers=(A,))
    duel.judge("force_defaults")
    assert [roll.kind for roll in duel.camp(A).preparation.rolls] == ["recon"]


@pytest.mark.parametrize("ending", ["unplayed", "forfeit", "void"])
def test_a_battle_that_does_not_count_leaves_no_casualties_and_no_action_points(ending):
    duel = Duel().report({TROOPER: "dead"}, victory_points=(5, 1))
    if ending == "void":
        duel.judge("rule", result="void", reason="Wrong mission")
    elif ending == "forfeit":
        duel.do(A, "report", result="attacker", forfeit=True)
    else:
        duel.do(A, "withdraw_report")
    if duel.progress.turn == 1:
        duel.end_turn()
    camp, seat = duel.camp(A), duel.state.seats[A]
    assert (camp.roster.casualties(), camp.points_left, duel.steps[0]) == ([], 0, "army")
    assert (seat.won, seat.victory_points) == (ending == "forfeit", 0)


@pytest.mark.parametrize(("ruled", "points"), [(False, [6, 6]), (True, [6, 9])])
def test_a_disputed_or_overturned_report_keeps_its_casualties_but_not_its_score(ruled, points):
    duel = Duel(baggage="action_points")
    duel.report({TROOPER: "dead"}, victory_points=(5, 1), stolen=(2, 0), kept=(2, 0))
    duel.do(B, "dispute", reason="I won")
    if ruled:
        duel.judge("rule", result="defender", reason="B won")
    else:
        duel.end_turn()
    assert duel.camp(A).roster.casualties() == [TROOPER]
    assert [duel.camp(n).points_left for n in (A, B)] == points
    assert duel.state.seats[A].victory_points == 0


def test_a_silent_side_enters_its_casualties_until_its_next_phase_begins():
    duel = Duel().report()
    duel.end_turn()
    duel.play(B, "enter_losses", battle=1, losses={"fates": {TROOPER: "dead"}})
    assert duel.camp(B).roster.casualties() == [TROOPER]
    duel.do(B, "upkeep")
    with refused("losses_closed"):
        duel.play(B, "enter_losses", battle=1, losses={})


def test_only_a_fielded_model_can_be_a_casualty():
    duel = Duel()
    duel.do(A, "pick_army", models=[COMMANDER], leader=COMMANDER, final=True)
    with refused("not_fielded"):
        duel.report({TROOPER: "dead"})


def test_a_lost_model_counts_for_nothing_and_returns_whole_when_corrected():
    duel = Duel()
    whole = duel.camp(A).roster
    duel.fight({COMMANDER: "dead", HACKER: "dead"}).to_plans(die=20)
    lost = duel.camp(A).roster
    assert lost.points(lost.surviving()) == 290 - 70
    duel.amend(1, {})
    back = duel.camp(A).roster
    assert (back.models, back.statuses(), back.commander) == (whole.models, whole.statuses(), 1)
    assert duel.reveal({"actions": {"recon": 0}}).steps[0] == "roll"
    assert duel.happened(events.LossesEntered)[-1].reason == "Misread"


def test_a_correction_reopens_a_final_army_that_it_makes_illegal():
    duel = Duel().fight().to_plans().reveal({})
    duel.do(A, "pick_army", models=[COMMANDER, TROOPER], leader=COMMANDER, final=True)
    duel.amend(1, {TROOPER: "dead"})
    assert duel.steps[0] == "recovery"


def test_an_organiser_amends_their_own_losses_only_when_there_is_no_other():
    duel = Duel().fight({TROOPER: "dead"})
    with refused("judge_and_party"):
        duel.amend(1, {}, organisers=(A, A, None))
    duel.amend(1, {}, organisers=(A, A))
    assert duel.camp(A).roster.casualties() == []


@pytest.mark.parametrize(
    ("second", "score", "winners"),
    [
        ("draw", {"victory_points": (0, 9)}, (A,)),
        ("defender", {"victory_points": (0, 3)}, (B,)),
        ("defender", {"victory_points": (0, 2)}, (A, B)),
        ("defender", {"victory_points": (0, 2), "stolen": (1, 0)}, (A,)),
    ],
)
def test_victories_decide_a_series_then_victory_points_then_it_is_shared(second, score, winners):
    duel = Duel(battles=2).fight(victory_points=(3, 1)).fight(result=second, **score)
    assert (duel.progress.phase, duel.progress.winners) == ("finished", winners)
