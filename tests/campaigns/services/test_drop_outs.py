from random import Random

import msgspec
import pytest

from campaigns import tasks
from campaigns.models import Campaign
from campaigns.rules import bots, offers
from campaigns.rules.moves import Report
from campaigns.rules.standings import standings
from campaigns.services import clock, seats
from campaigns.services.play import make_move
from campaigns.services.specs import Army
from mapgraph.generators.hexes import hex_map
from tests.campaigns.api.callers import within
from tests.campaigns.rules.table import DAY, HOUR
from tests.campaigns.services.records import SCHEDULE, in_combat, journalled, stage
from tests.factories import Club, account

pytestmark = pytest.mark.django_db


def test_twelve_players_finish_sixteen_turns_with_no_organiser_though_three_go_silent(time):
    club = Club(
        {f"P{n}": [] for n in range(1, 13)},
        {"auto_advance_seasons": True, "draw_order": "random"},
        start=False,
        map=msgspec.to_builtins(hex_map(12, seed=1)),
        schedule=SCHEDULE,
        capacity=13,
    )
    Campaign.objects.update(seed="season")
    situation, rng = club.organise("start"), Random(1)
    started, silent_from = situation.campaign.version, {2: 1, 7: 4, 11: 9}
    while (campaign := situation.campaign).phase != "finished":
        if campaign.turn == 6 and 13 not in situation.players:
            seats.join(campaign, account(), campaign.invitation, Army(name="Latecomer"))
        game = situation.game
        silent = {player for player, turn in silent_from.items() if turn <= campaign.turn}
        if owing := [player for player in offers.duties(game) if player not in silent]:
            move = bots.choose(game, owing[0], rng)
            if isinstance(move, Report) and silent & set(game.battles[move.battle].sides):
                side = (
                    "attacker" if move.player == game.battles[move.battle].attacker else "defender"
                )
                move = Report(move.battle, side, forfeit=True)
            situation = make_move(campaign, situation.players[owing[0]].account, move)
        else:
            time.move_to(game.clock.wake_at)
            time.shift(1)
            assert clock.begin_sweep() == [club.pk]
            clock.settle_if_due(club.pk)
            situation = club.situation
            assert situation.campaign.version > campaign.version
    game = situation.game
    assert [event["turn"] for event in journalled(club, "turn_ended")] == list(range(1, 17))
    assert {player for player, seat in game.seats.items() if seat.dormant} == set(silent_from)
    assert {row.player for row in standings(game)[-3:]} == set(silent_from)
    assert game.seats[13].played and game.progress.winners
    assert not campaign.journal.filter(number__gt=started, by_organiser=True).exists()


def test_when_everybody_withdraws_the_standings_load_and_two_newcomers_end_the_pause(time):
    club = Club(schedule=SCHEDULE, visibility="public")
    for name in "ABC":
        club.play(name, "withdraw")
    time.shift(30 * DAY)
    state = within(club).read()
    assert (state["paused"], clock.begin_sweep()) == (True, [])
    assert [player["rank"] for player in state["players"]] == [1, 1, 1]
    for name in "DE":
        assert club.campaign.paused_at
        seats.join(club.campaign, account(), club.campaign.invitation, Army(name=name))
    assert (club.campaign.paused_at, club.campaign.to_move) == (None, 4)


def test_a_defender_who_withdraws_forfeits_at_the_deadline_and_other_campaigns_go_on(time, caplog):
    club, other = Club(schedule=SCHEDULE), Club(schedule=SCHEDULE)
    club.challenge()
    club.play("B", "withdraw")
    time.shift(6 * HOUR)
    tasks.sweep()
    battle = club.campaign.challenges.get()
    assert (battle.result, battle.manner, club.situation.state.owners["13"]) == (
        "attacker",
        "forfeit",
        1,
    )
    assert (stage(club), stage(other)) == ((2, "conquest"), (2, "conquest"))
    assert (clock.begin_sweep(), "could not be settled" in caplog.text) == ([], False)


def test_neither_side_of_an_unanswered_report_is_absent(time):
    club = in_combat(Club(schedule=SCHEDULE, options={"dormant_after": 1}))
    club.play("A", "report", battle=1, result="attacker")
    time.shift(DAY)
    tasks.sweep()
    assert (stage(club), journalled(club, "turn_missed")) == ((2, "conquest"), [])


def test_an_outage_in_conquest_excuses_the_whole_turn(time):
    club = Club(schedule=SCHEDULE, options={"dormant_after": 1})
    club.challenge()
    for wait in (3 * DAY, DAY):
        time.shift(wait)
        tasks.sweep()
    assert (stage(club), journalled(club, "turn_missed")) == ((2, "conquest"), [])


def test_the_api_offers_aid_and_a_dormant_neighbours_sectors():
    club = Club({"A": ["10"], "B": ["13"], "C": ["15"], "D": ["17"]})
    club.campaign.players.filter(number__in=[1, 3]).update(team="North")
    club.play("D", "withdraw")
    club.challenge()
    caller = within(club, "C")
    choices = caller.read("players/3/choices/")
    assert (choices["aid"], "17" in choices["annex"]) == ([1], True)
    assert caller.move("aid", ally=1)["battles"][0]["support"]["attacker"]["front"] == ["10", "15"]
