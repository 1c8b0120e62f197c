from contextlib import suppress
from random import Random

import pytest
from django.utils import timezone
from msgspec.structs import replace

from campaigns.features.archives.secrecy import public_battle, public_seat
from campaigns.features.attached_lists.service import attach_list
from campaigns.models import Campaign
from campaigns.rules.moves import Rewind, Start
from campaigns.rules.state import Clock
from campaigns.selectors.desk import dates_ahead
from campaigns.selectors.past import whole_state
from campaigns.selectors.situation import read
from campaigns.services import clock, seats, setup
from campaigns.services.play import make_move
from campaigns.services.specs import Army, ArmyChanges
from rulekit.refusal import Refusal
from tests.campaigns.api.callers import within
from tests.campaigns.rules.random_club import KINDS, club_campaign, club_move
from tests.campaigns.rules.random_play import (
    CALENDAR,
    random_campaign,
    random_move,
    random_story,
    random_wait,
)
from tests.campaigns.rules.table import DAY, HOUR, paris, refused
from tests.campaigns.services.records import SCHEDULE, in_combat, stage, told
from tests.factories import Club, account
from tests.rosters.armies import TROOPER, AttritionClub, Series
from tests.rosters.builder_files import army_file
from tests.rosters.test_played_campaigns import stray_move

pytestmark = pytest.mark.django_db


def game_state(campaign):
    """All that is public, but for the deadlines and the count that numbers battles."""
    situation = read(campaign)
    state, times = whole_state(situation), situation.state.clock
    return (
        situation.setup.options,
        replace(
            state,
            progress=replace(state.progress, battles_declared=0, ready=(), unready=()),
            clock=Clock(held_for_dispute=times.held_for_dispute, short_handed=times.short_handed),
            seats={number: public_seat(seat) for number, seat in state.seats.items()},
            battles={n: public_battle(b) for n, b in state.battles.items() if not b.superseded},
            rosters={key: roster for key, roster in state.rosters.items() if roster.frozen},
        ),
        bool(times.paused_at),
    )


def everything(campaign):
    """Secrets and dates included."""
    situation = read(campaign)
    return whole_state(situation), situation.setup.options, dates_ahead(situation)


def rewind(club, to):
    return club.organise("rewind", to=to, reason="A mistake")


@pytest.mark.parametrize("seed", range(10))
def test_a_rewind_to_any_entry_finds_exactly_the_state_that_was_there(time, seed):
    rng = Random(seed)
    if seed < 7:
        organiser, spec, choose = account(is_organiser=True), random_campaign(rng), random_move
        setup.create_campaign(organiser, spec)
        Campaign.objects.update(story=random_story([s.id for s in spec.map.sectors], rng))
    else:
        organiser, choose = Series(frozen=False).organiser, stray_move
        Campaign.objects.get().players.update(account=None)
    Campaign.objects.update(seed=str(seed))
    play_and_rewind(time, rng, organiser, choose)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.claims], ids=str)
def test_a_rewind_is_as_exact_in_every_way_of_playing(time, kind):
    rng, organiser = Random(str(kind)), account(is_organiser=True)
    spec = club_campaign(rng, kind)
    setup.create_campaign(organiser, spec)
    story = random_story([sector.id for sector in spec.map.sectors], rng)
    Campaign.objects.update(story=story, seed=str(kind))
    play_and_rewind(time, rng, organiser, club_move)


def play_and_rewind(time, rng, organiser, choose):
    seen, rewinds = {}, 0

    def look():
        campaign = Campaign.objects.get()
        if campaign.version not in seen:
            seen[campaign.version] = game_state(campaign)
        return read(campaign)

    for step in range(1, 91):
        situation = look()
        if (now := random_wait(situation.game, rng)) > situation.game.now:
            time.move_to(now)
            time.shift(0.001)
            clock.settle_if_due(situation.campaign.pk)
            situation = look()
        campaign = situation.campaign
        if (step % 15 == 0 or step > 84 or campaign.phase == "finished") and len(seen) > 1:
            to = rng.choice([version for version in seen if seen[version]][:-1])
            present = everything(campaign)
            after = make_move(campaign, organiser, Rewind(to, "Again")).campaign
            kinds = {event["type"] for event in after.journal.first().events}
            # Orders that were kept may be played at once.
            if kinds <= {"rewound", "orders_given"}:
                assert game_state(Campaign.objects.get()) == seen[to]
            if rewinds % 2:
                make_move(after, organiser, Rewind(campaign.version, "Undo"))
                assert everything(Campaign.objects.get()) == present
                seen[after.version] = None
            assert after.battles_declared == campaign.battles_declared
            assert after.wake_at is None or after.wake_at > timezone.now()
            rewinds += 1
        else:
            move = Start() if campaign.phase == "lobby" else choose(situation.game, rng)
            with suppress(Refusal):
                make_move(campaign, organiser, move)
    assert rewinds > 5


def test_a_rewind_gives_a_fresh_deadline_and_never_reuses_a_battles_number(time):
    club = Club(schedule=SCHEDULE)
    in_combat(club)
    time.shift(20 * HOUR)
    assert rewind(club, 2).campaign.deadline == timezone.now() + 6 * HOUR
    assert list(club.challenge().state.battles) == [2]
    with refused("unknown_battle"):
        club.organise("rule", battle=1, result="void", reason="Gone")


def test_undoing_a_rewind_brings_back_the_battle_its_story_and_its_list():
    club = in_combat(Club())
    attach_list(club.campaign, club.accounts["A"], 1, None, army_file(Pikes=100))
    club.play("A", "report", battle=1, result="attacker", story="At dawn")
    caller, version = within(club, "B"), club.campaign.version
    assert caller.read("battles/1/lists/")[0]["army"]["points"] == 100
    before = caller.read("battles/1/"), caller.read("battles/1/lists/")

    def superseded():
        return [e["version"] for e in caller.read("journal/")["results"] if e["superseded"]]

    rewind(club, 2)
    assert superseded() == list(range(version, 2, -1))
    assert caller.get("battles/1/lists/").status_code == 404
    rewind(club, version)
    assert superseded() == [version + 1]
    assert (caller.read("battles/1/"), caller.read("battles/1/lists/")) == before
    assert club.campaign.challenges.get().attacker_story == "At dawn"


def test_a_rewind_leaves_newcomers_and_armies_as_they_are():
    club = Club()
    seats.join(club.campaign, account(), club.campaign.invitation, Army(name="D"))
    seats.edit_army(club.campaign, club.accounts["A"], 1, ArmyChanges(name="Reds", story="Old"))
    players = rewind(club, 2).players
    assert [player.name for player in players.values()] == ["Reds", "B", "C", "D"]
    assert players[1].story == "Old"


def test_a_rewind_does_not_show_a_seats_new_holder_the_old_ones_orders():
    club = Club()
    club.play("C", "plan", orders=[{"type": "alert"}])
    version = club.play("A", "pass").campaign.version
    seats.vacate_seats(club.accounts["C"])
    assert rewind(club, version).state.seats[3].plan == ()


def test_a_rewind_gives_no_second_draw_of_the_order_or_of_a_roll_off():
    club, seen = (
        Club(options={"draw_order": "random", "unplayed": "roll_off", "pair_everyone": True}),
        set(),
    )
    for _ in range(6):
        club.organise("close_phase")
        state = club.organise("close_phase").state
        seen.add((state.progress.order, frozenset(state.owners.items())))
        rewind(club, 2)
    assert len(seen) == 1


def test_a_rewind_restores_the_lists_and_gives_no_second_recovery_roll():
    series, dice = Series(), set()
    version, whole = series.campaign.version, series.roster("A")
    for _ in range(4):
        series.fight(a={TROOPER: "dead"})
        series.prepare("A", "upkeep")
        series.prepare("A", "recover", model=TROOPER)
        dice.add(repr(series.camp("A").preparation.rolls))
        rewind(series, version)
        assert series.roster("A") == whole
    assert len(dice) == 1


def test_a_finished_campaign_can_be_taken_up_again(time):
    club = in_combat(Club(schedule=SCHEDULE))
    version = club.campaign.version
    club.organise("finish")
    time.shift(30 * DAY)
    campaign = rewind(club, version).campaign
    assert (stage(club), campaign.winners) == ((1, "combat"), [])
    assert campaign.deadline == timezone.now() + DAY


def test_a_rewind_keeps_the_weeks_dates_and_its_undo_changes_nothing(time):
    club = in_combat(Club(schedule=CALENDAR))
    time.move_to(paris("2027-01-07T12:00"))
    version = club.play("A", "report", battle=1, result="attacker").campaign.version
    before = everything(club.campaign)
    assert rewind(club, version - 1).campaign.deadline == paris("2027-01-10T22:00")
    assert dates_ahead(club.situation) == before[2]
    rewind(club, version)
    assert everything(club.campaign) == before


def test_a_rewind_keeps_a_deadline_set_by_hand():
    club = in_combat(Club())
    version = club.organise("set_deadline", at=paris("2027-02-01T20:00")).campaign.version
    club.play("A", "report", battle=1, result="attacker")
    assert rewind(club, version).campaign.deadline == paris("2027-02-01T20:00")


def test_a_rewind_into_a_combat_that_has_closed_gives_it_the_next_closing(time):
    club = in_combat(Club(schedule=CALENDAR))
    version = club.campaign.version
    time.move_to(paris("2027-01-10T22:00"))
    clock.settle_if_due(club.pk)
    time.move_to(paris("2027-01-13T12:00"))
    assert rewind(club, version).campaign.deadline == paris("2027-01-17T22:00")


def test_a_rewind_of_an_award_keeps_the_secret_work_done_since():
    club = AttritionClub(frozen=False)
    version = club.organise("award", to=1, points=2, reason="Paint").campaign.version
    club.play("C", "plan", orders=[{"type": "alert"}])
    club.play("C", "set_lasting_choice", choice="annex")
    club.play("C", "write_list", faction="ariadna", models=[])
    before = club.situation.state
    after = rewind(club, version - 1).state
    assert (after.seats[1].awarded, after.seats[3], after.rosters) == (
        0,
        before.seats[3],
        before.rosters,
    )
    assert told(club, "C") == []
    assert rewind(club, version).state == before


def test_orders_for_a_later_turn_are_dropped_and_their_player_is_told():
    club = Club()
    version = club.campaign.version
    in_combat(club).play("C", "plan", orders=[{"type": "alert"}])
    present = club.campaign.version
    assert rewind(club, version).state.seats[3].plan == ()
    assert "A rewind has dropped your standing orders." in told(club, "C")[0]
    assert "dropped" not in " ".join(told(club, "A") + told(club, "B"))
    assert len(rewind(club, present).state.seats[3].plan) == 1


def test_an_order_that_was_played_waits_again_after_a_rewind():
    club = Club()
    version = club.campaign.version
    club.play("B", "plan", orders=[{"type": "alert"}])
    assert club.play("A", "pass").state.seats[2].alert
    seat = rewind(club, version).state.seats[2]
    assert (seat.alert, len(seat.plan)) == (False, 1)


def test_work_done_between_a_rewind_and_its_undo_is_kept():
    club = Club()
    version = club.organise("award", to=1, points=2, reason="Paint").campaign.version
    rewind(club, version - 1)
    club.play("C", "plan", orders=[{"type": "alert"}])
    assert len(rewind(club, version).state.seats[3].plan) == 1


def test_a_player_whose_time_off_is_undone_is_told():
    club = Club()
    version = club.campaign.version
    club.play("C", "away", turns=[3])
    rewind(club, version)
    assert "the time off that you had announced" in told(club, "C")[0]


def test_undoing_a_rewind_freezes_the_list_that_was_frozen_and_not_a_later_draft():
    series = Series(frozen=False)
    version = series.campaign.version
    series.freeze("A")
    frozen = series.roster("A")
    assert rewind(series, version).state.rosters[1, 1].models == frozen.models
    series.play("A", "write_list", faction="nomads", models=[])
    rewind(series, version + 1)
    assert series.roster("A") == frozen
    assert "A rewind has dropped your draft list." in told(series, "A")[0]
