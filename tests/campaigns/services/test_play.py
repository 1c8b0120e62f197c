import msgspec
import pytest

from campaigns.rules import moves
from campaigns.services import seats
from campaigns.services.organisers import add_organiser
from campaigns.services.play import make_move, tell_story
from campaigns.services.specs import NewSeat
from tests.campaigns.rules.table import HOUR, annex, refused
from tests.campaigns.services.records import SCHEDULE, every_row, in_combat, journalled, stage
from tests.factories import Club, account

pytestmark = pytest.mark.django_db


def test_a_move_makes_one_journal_entry_that_says_who_and_when():
    club = Club()
    version = club.campaign.version
    club.play("A", "annex", sector="6")
    entry = club.campaign.journal.first()
    assert entry.number == club.campaign.version == version + 1
    assert (entry.kind, entry.turn, entry.phase) == ("annex", 1, "conquest")
    assert (entry.actor, entry.player, entry.by_organiser) == (club.accounts["A"], 1, False)
    assert list(entry.restore["sectors"]) == ["6"]


def test_an_organiser_may_move_for_any_seat_and_the_journal_says_so():
    club = Club()
    club.organise("pass", player=1)
    entry = club.campaign.journal.first()
    assert (entry.actor, entry.player, entry.by_organiser) == (club.organiser, 1, True)


@pytest.mark.parametrize(
    ("who", "kind", "fields", "code"),
    [
        ("stranger", "pass", {}, "no_seat"),
        ("stranger", "pass", {"player": 1}, "not_your_seat"),
        ("B", "pass", {"player": 1}, "not_your_seat"),
        ("A", "close_phase", {}, "organisers_only"),
        ("organiser", "pass", {}, "no_seat"),
        ("organiser", "pass", {"player": 9}, "unknown_player"),
        ("organiser", "plan", {"player": 2, "orders": []}, "secret_move"),
        ("organiser", "set_lasting_choice", {"player": 2, "choice": "alert"}, "secret_move"),
    ],
)
def test_a_move_without_the_right_changes_nothing(who, kind, fields, code):
    club = Club()
    people = {**club.accounts, "organiser": club.organiser, "stranger": account(is_organiser=True)}
    before = every_row()
    with refused(code):
        club.move_as(people[who], kind, **fields)
    assert every_row() == before


def test_secret_moves_are_stored_and_leave_no_public_trace():
    club = Club(schedule=SCHEDULE)
    campaigns, _, *others = every_row()
    club.play("B", "plan", orders=[annex("11")])
    club.play("B", "set_lasting_choice", choice="alert")
    seat, after = club.situation.state.seats[2], every_row()
    assert (seat.plan, seat.lasting_choice) == ((moves.Annex("11"),), "alert")
    # What restores them waits for the next entry, and is never served.
    assert after[0][0]["secret_restore"]["seats"]["2"]["plan"] == []
    assert [[after[0][0] | {"secret_restore": {}}], *after[2:]] == [campaigns, *others]


def test_the_journal_tells_the_order_that_was_played_and_none_of_the_others():
    club = Club()
    club.play("B", "plan", orders=[annex("24"), annex("21")])
    club.play("A", "pass")
    told = msgspec.json.encode([entry.events for entry in club.campaign.journal.all()])
    assert (b'"24"' in told, b'"21"' in told) == (True, False)


def test_an_organiser_may_leave_orders_for_a_seat_with_no_account():
    club = Club(start=False)
    seats.add_seat(club.campaign, club.organiser, NewSeat(name="D"))
    club.organise("start")
    assert club.organise("plan", player=4, orders=[{"type": "alert"}]).state.seats[4].plan


def test_a_form_sent_twice_applies_once_and_is_no_error():
    club = Club()
    first, second = (
        make_move(club.campaign, club.accounts["A"], moves.Annex("6"), key="k") for _ in range(2)
    )
    assert first.state == second.state
    assert len(journalled(club, "annexed")) == 1


def test_a_repeated_close_does_not_close_a_second_phase():
    club = Club()
    for _ in range(2):
        make_move(club.campaign, club.organiser, moves.ClosePhase(), key="k")
    assert stage(club) == (2, "conquest")


def test_a_key_belongs_to_one_account_and_a_refusal_does_not_spend_it():
    club = Club()
    with refused("not_your_go"):
        make_move(club.campaign, club.accounts["B"], moves.Pass(), key="k")
    for name in "AB":
        make_move(club.campaign, club.accounts[name], moves.Pass(), key="k")
    assert club.campaign.to_move == 3


def test_a_late_move_meets_the_state_after_the_deadline_which_stays_settled(time):
    club = Club(schedule=SCHEDULE)
    club.challenge()
    time.shift(6 * HOUR)
    with refused("stale"):
        club.play("C", "annex", sector="14", turn=1, phase="conquest")
    entry = club.campaign.journal.first()
    assert (stage(club), entry.kind, entry.actor) == ((1, "combat"), "clock", None)


@pytest.mark.parametrize("meant_for", [{}, {"turn": 1}])
def test_a_close_that_the_deadline_beat_does_not_close_combat_too(time, meant_for):
    club = Club(schedule=SCHEDULE)
    club.challenge()
    time.shift(6 * HOUR)
    club.organise("close_phase", **meant_for)
    assert stage(club) == (1, "combat")


def test_a_close_that_the_deadline_beat_does_not_close_the_next_conquest_too(time):
    club = Club(schedule=SCHEDULE)
    time.shift(6 * HOUR)
    club.organise("close_phase", phase="conquest")
    assert stage(club) == (2, "conquest")


def test_a_close_that_names_a_phase_that_has_passed_is_stale(time):
    club = Club(schedule=SCHEDULE)
    time.shift(6 * HOUR)
    with refused("stale"):
        club.organise("close_phase", turn=1)
    assert stage(club) == (2, "conquest")


def test_support_stays_as_it_was_when_the_challenge_was_made():
    club = Club(options={"unplayed": "attacker", "turns_per_season": 1})
    declared = club.challenge().state.battles[1]
    club.organise("close_phase")
    club.organise("close_phase")
    state = club.situation.state
    assert (state.owners["13"], state.battles[1].support) == (1, declared.support)


def test_an_organiser_who_fought_rules_only_if_no_colleague_can():
    club = in_combat(Club())
    add_organiser(club.campaign, club.organiser, club.accounts["A"].username)
    ruling = {"battle": 1, "result": "attacker", "reason": "I won"}
    with refused("judge_and_party"):
        club.play("A", "rule", **ruling)
    club.organiser.is_active = False
    club.organiser.save()
    club.play("A", "rule", **ruling)
    assert journalled(club, "settled")[0]["own_battle"]


def test_each_side_tells_its_own_story_with_the_result_or_later():
    club = in_combat(Club())
    club.play("A", "report", battle=1, result="draw", story="At dawn")
    club.play("A", "report", battle=1, result="draw", story="At dusk")
    club.play("B", "confirm", battle=1)
    tell_story(club.campaign, club.accounts["B"], 1, 2, "We held")
    tell_story(club.campaign, club.accounts["B"], 1, 2, "We held")
    battle = club.campaign.challenges.get()
    assert (battle.attacker_story, battle.defender_story) == ("At dusk", "We held")
    assert [event["player"] for event in journalled(club, "story_told")] == [1, 2]


@pytest.mark.parametrize(
    ("battle", "player", "code"),
    [(1, 1, "not_your_seat"), (1, 3, "not_your_battle"), (2, 3, "unknown_battle")],
)
def test_nobody_else_tells_a_battles_story(battle, player, code):
    club = in_combat(Club())
    with refused(code):
        tell_story(club.campaign, club.accounts["C"], battle, player, "I saw it")
