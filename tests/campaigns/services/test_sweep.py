import pytest
from django.core import mail
from django.utils import timezone

from campaigns import tasks
from campaigns.models import Campaign, Heartbeat
from campaigns.services import clock
from tests.campaigns.rules.table import DAY, HOUR, MONDAY
from tests.campaigns.services.records import SCHEDULE, every_row, in_combat, journalled, stage
from tests.factories import Club

pytestmark = pytest.mark.django_db


def test_a_campaign_wakes_at_the_earlier_of_its_go_clock_and_its_deadline(time):
    club = Club(schedule=SCHEDULE)
    assert (club.campaign.wake_at, clock.begin_sweep()) == (MONDAY + 2 * HOUR, [])
    time.shift(2 * HOUR)
    tasks.sweep()
    assert (club.campaign.to_move, club.campaign.wake_at) == (2, MONDAY + 4 * HOUR)
    assert Heartbeat.objects.get().at == timezone.now()


def test_a_task_that_comes_early_twice_or_for_a_deleted_campaign_does_nothing(time):
    club = in_combat(Club(schedule=SCHEDULE))
    time.shift(DAY)
    tasks.sweep()
    before = every_row()
    tasks.settle(club.pk)
    tasks.settle(club.pk + 1)
    assert (stage(club), every_row()) == ((2, "conquest"), before)


@pytest.mark.parametrize("stop", ["finish", "pause"])
def test_a_month_changes_nothing_in_a_finished_or_paused_campaign(time, stop):
    club = in_combat(Club(schedule=SCHEDULE))
    club.organise(stop)
    before = every_row()
    time.shift(31 * DAY)
    assert clock.begin_sweep() == []
    tasks.settle(club.pk)
    assert (every_row(), mail.outbox) == (before, [])


def test_a_report_stands_when_the_other_side_is_silent(time):
    club = in_combat(Club(schedule=SCHEDULE))
    club.play("A", "report", battle=1, result="attacker")
    time.shift(DAY)
    tasks.sweep()
    state = club.situation.state
    assert (state.owners["13"], club.campaign.challenges.get().settled_by) == (1, "silence")
    assert [state.seats[player].played for player in (1, 2)] == [1, 1]


def test_an_outage_across_three_deadlines_closes_one_phase_and_forfeits_nothing(time):
    club = Club(schedule=SCHEDULE, options={"unplayed": "attacker"})
    club.challenge()
    time.shift(2 * DAY)
    for _ in range(3):
        tasks.sweep()
    assert (stage(club), club.campaign.deadline) == ((1, "combat"), timezone.now() + DAY)
    assert club.campaign.challenges.get().status == "open"
    assert len(journalled(club, "closed_late")) == 1


def test_a_campaign_that_raises_is_put_back_and_blocks_no_other(time, caplog):
    broken, sound = Club(schedule=SCHEDULE), Club(schedule=SCHEDULE)
    options = broken.campaign.options
    Campaign.objects.filter(pk=broken.pk).update(options={"seasons": "many"})
    time.shift(6 * HOUR)
    tasks.sweep()
    assert (stage(broken), stage(sound)) == ((1, "conquest"), (2, "conquest"))
    assert ("could not be settled" in caplog.text, clock.begin_sweep()) == (True, [])
    Campaign.objects.filter(pk=broken.pk).update(options=options)
    time.shift(clock.RETRY_AFTER)
    tasks.sweep()
    assert stage(broken) == (2, "conquest")
