from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns import tasks
from campaigns.features import demo
from campaigns.models import Campaign
from campaigns.rules import bots, offers
from campaigns.rules.moves import AdvanceSeason, Away, CarryOver, ClosePhase, Pause, Report
from campaigns.selectors.situation import read
from campaigns.services.play import make_move
from mapgraph.fronts import isolated_groups

pytestmark = pytest.mark.django_db


class Visit:
    def __init__(self):
        demo.create()
        self.visitor = User.objects.get(username=demo.PLAYER)
        self.organiser = User.objects.get(username=demo.ORGANISER)
        self.seat = demo.war().players.get(account=self.visitor).number

    @property
    def game(self):
        return read(demo.war()).game

    def play(self, move):
        make_move(demo.war(), self.visitor, move)

    def challenge(self):
        game = self.game
        self.play(offers.actions_on(game, self.seat, offers.targets(game, self.seat).ground[0])[0])
        return self.game.engagements()[self.seat]


def let_bots_finish():
    assert any(demo.play_bots() == 0 for _ in range(200)), "The bots never came to rest"


@pytest.fixture
def visit():
    return Visit()


def test_the_demo_opens_on_a_war_in_progress_with_the_visitors_go_waiting(visit):
    campaign, game = demo.war(), visit.game
    targets = offers.targets(game, visit.seat)

    assert (campaign.visibility, campaign.phase, campaign.turn) == ("public", "conquest", 6)
    assert len(game.seats) == 8
    assert 80 <= len(game.board.sectors) <= 100
    assert campaign.to_move == visit.seat
    assert campaign.go_deadline > timezone.now() + timedelta(hours=6)
    assert targets.ground and targets.annex
    assert len(game.turn_battles()) >= 2
    assert any(isolated_groups(game.board, game.realm(player)) for player in game.seats)
    assert demo.play_bots() == 0


def test_its_history_was_played_by_the_players_over_some_weeks(visit):
    journal = demo.war().journal.order_by("number")
    times = [entry.at for entry in journal]

    assert times == sorted(times)
    assert times[0] + timedelta(weeks=2) < times[-1] < timezone.now()
    assert not journal.filter(kind="clock").exists()
    assert not journal.filter(by_organiser=True, player__isnull=False).exists()
    assert demo.war().challenges.exclude(attacker_story="").count() >= 3


def test_only_the_two_printed_accounts_can_log_in(visit):
    able = [user for user in User.objects.all() if user.has_usable_password()]

    assert set(able) == {visit.visitor, visit.organiser}
    assert all(user.check_password(demo.PASSWORD) and not user.is_superuser for user in able)


def test_the_demo_is_the_same_every_time():
    def position():
        with transaction.atomic():
            state = read(demo.create()).state
            transaction.set_rollback(True)
        return state.owners, state.progress, state.battles

    assert position() == position()


def test_bots_wait_for_the_visitors_own_report_and_then_confirm_it(visit):
    battle = visit.challenge()

    let_bots_finish()

    assert visit.game.progress.phase == "combat"
    assert [b.id for b in visit.game.turn_battles() if b.status != "settled"] == [battle.id]
    assert visit.game.battles[battle.id].report is None

    visit.play(Report(battle.id, "attacker"))
    tasks.play_bots.delay()

    assert visit.game.owners[battle.target] == visit.seat


def test_bots_rest_while_the_campaign_is_paused(visit):
    visit.challenge()
    make_move(demo.war(), visit.organiser, Pause())

    assert demo.play_bots() == 0


def test_the_second_campaign_waits_for_its_organiser_to_advance_the_season(visit):
    let_bots_finish()
    skirmish = Campaign.objects.get(slug=demo.SKIRMISH)
    assert skirmish.phase == "season_break"

    make_move(skirmish, visit.organiser, AdvanceSeason())
    let_bots_finish()

    seat = skirmish.players.get(account=visit.visitor).number
    assert seat in offers.duties(read(Campaign.objects.get(slug=demo.SKIRMISH)).game)


def test_the_series_has_a_strategic_phase_waiting_and_can_be_finished_alone(visit):
    def series():
        return read(Campaign.objects.get(slug=demo.SERIES))

    game, rng = series().game, Random(1)
    assert (game.progress.turn, offers.duties(game)) == (3, {1: "prepare"})
    assert len(game.rosters[1, 1].casualties()) >= 2
    while series().game.progress.phase != "finished":
        make_move(series().campaign, visit.visitor, bots.choose(series().game, 1, rng))
        let_bots_finish()
    assert series().game.seats[1].played == 4


def test_one_visitor_can_play_alone_to_the_end(visit):
    rng = Random(1)
    while not demo.is_over():
        move = bots.choose(visit.game, visit.seat, rng)
        assert move is not None, "The campaign waits for somebody who is not there"
        visit.play(move)
        let_bots_finish()

    assert demo.war().turn == 16
    assert demo.war().winners


def test_bots_play_on_while_the_visitor_is_away_and_wait_when_they_are_back(visit):
    visit.play(Away())
    let_bots_finish()

    assert visit.game.progress.turn == 7
    assert visit.seat in offers.duties(visit.game)


def test_bots_come_back_from_dormancy_and_end_the_pause(visit):
    while not visit.game.clock.short_handed:
        make_move(demo.war(), visit.organiser, ClosePhase())
    for _ in range(10):
        demo.play_bots()

    assert visit.game.clock.paused_at is None
    assert [n for n, seat in visit.game.seats.items() if seat.dormant] == [visit.seat]


def test_a_bot_declines_to_carry_a_battle_over(visit):
    battle = visit.challenge()
    visit.play(CarryOver(battle.id))
    demo.play_bots()

    assert visit.game.battles[battle.id] == battle
