from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.rules import engine
from campaigns.rules.moves import Rule, Start
from campaigns.rules.state import Battle
from campaigns.selectors.journal import entries
from campaigns.selectors.situation import from_row, read, with_battle
from campaigns.services import clock, seats, setup
from campaigns.services.play import make_move, setup_of_ruling
from campaigns.services.specs import ArmyChanges, Holding, Position
from campaigns.wording.refusals import word_refusal
from rulekit.refusal import Refusal
from tests.campaigns.rules.random_play import random_campaign, random_move, random_wait
from tests.campaigns.rules.table import HOUR, attack
from tests.campaigns.services.records import SCHEDULE, every_row, restored
from tests.factories import Club, account

pytestmark = pytest.mark.django_db


def with_history(situation):
    battles = {row.number: from_row(row, Battle) for row in situation.campaign.challenges.all()}
    return replace(situation.state, battles=battles)


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def check_stored(before, expected):
    """The rows hold what the rules gave, and the entry, if any, leads back to the state before."""
    after = read(Campaign.objects.get())
    assert after.state == expected.state.without_history()
    due, reminder = expected.state.clock.wake_at, after.campaign.remind_at
    assert after.campaign.wake_at == (due and min(due, reminder or due))
    assert after.campaign.version == before.campaign.version + bool(expected.events)
    if expected.events:
        earlier = restored(with_history(after), after.campaign.journal.first().restore)
        assert earlier.without_history() == before.state
    return after


@pytest.mark.parametrize("seed", range(12))
def test_a_random_campaign_is_stored_as_played_and_every_entry_can_be_undone(time, seed):
    rng, organiser = Random(seed), account(is_organiser=True)
    setup.create_campaign(organiser, random_campaign(rng))
    Campaign.objects.update(seed=str(seed))
    situation = read(Campaign.objects.get())
    started = engine.play(situation.setup, situation.state, Start(), timezone.now())
    make_move(situation.campaign, organiser, Start())
    situation = check_stored(situation, started)
    for _ in range(120):
        now = random_wait(situation.game, rng)
        if now > situation.game.now:
            time.move_to(now)
            # The traveller goes by a float, which can fall just short of the deadline.
            time.shift(0.001)
            clock.settle_if_due(situation.campaign.pk)
            now = timezone.now()
            situation = check_stored(
                situation, engine.settle(situation.setup, situation.state, now)
            )
        if situation.campaign.phase == "finished":
            break
        move = random_move(situation.game, rng)
        state = with_battle(situation, move.battle) if isinstance(move, Rule) else situation.state
        try:
            expected = engine.play(setup_of_ruling(situation, state, move), state, move, now)
        except Refusal as refusal:
            rows = every_row()
            with pytest.raises(Refusal) as caught:
                make_move(situation.campaign, organiser, move)
            assert (caught.value.code, every_row()) == (refusal.code, rows)
            assert word_refusal(caught.value)
            continue
        reply = make_move(situation.campaign, organiser, move)
        situation = check_stored(situation, expected)
        assert (reply.state, columns(reply.campaign)) == (
            situation.state,
            columns(situation.campaign),
        )
        assert [*map(columns, reply.players.values())] == [
            *map(columns, situation.players.values())
        ]
    journal = entries(situation, size=1000)
    assert [entry.number for entry in journal] == list(range(situation.campaign.version, 0, -1))


def test_a_loaded_state_holds_this_turns_battles_and_open_disputes_only():
    club = Club()
    for turn in (1, 2, 3):
        club.challenge()
        if turn == 1:
            club.play("A", "report", battle=1, result="draw")
            club.play("B", "dispute", battle=1, reason="I won")
        if turn < 3:
            club.organise("close_phase")
            club.organise("close_phase")
    assert list(club.situation.state.battles) == [1, 3]


@pytest.mark.parametrize(
    "change",
    [
        lambda club: seats.remove_seat(club.campaign, club.organiser, 2),
        lambda club: seats.edit_army(club.campaign, club.organiser, 2, ArmyChanges(team="North")),
        lambda club: seats.vacate_seats(club.accounts["B"]),
        lambda club: setup.set_position(
            club.campaign, club.organiser, Position([Holding(1, ["8"], 2, 1)], 3, ["8"])
        ),
    ],
    ids=["remove_seat", "team", "vacate", "position"],
)
def test_a_change_of_set_up_can_be_undone_too_except_for_who_has_a_seat(change):
    club = Club(start=False)
    club.play("B", "set_lasting_choice", choice="alert")
    before = club.situation.state
    change(club)
    after = club.situation.state
    assert after != before
    kept = {number: before.seats[number] for number in after.seats}
    assert restored(after, club.campaign.journal.first().restore) == replace(before, seats=kept)


def ring(pairs, sectors):
    """Players two by two along a ring, each pair sharing a border."""
    ids = [str(number) for number in range(sectors)]
    chart = {
        "sectors": [{"id": id} for id in ids],
        "borders": list(zip(ids, ids[1:] + ids[:1], strict=True)),
    }
    share = sectors // (2 * pairs)
    position = {f"P{n}": ids[n * share : (n + 1) * share] for n in range(2 * pairs)}
    options = {"turns_per_season": 52, "unplayed": "attacker", "go_clock": False}
    return Club(position, options, map=chart, schedule=SCHEDULE)


def queries_in_a_turn(club, time):
    """Of a plan, a move, and the closes that play everyone's challenge and apply every result."""
    counts = []

    def count(call, *args, **fields):
        with CaptureQueriesContext(connection) as queries:
            call(*args, **fields)
        counts.append(len(queries))

    game = club.situation.game
    order = game.progress.order
    for player in order[1:]:
        rival = player + 1 if player % 2 else player - 1
        target = min(game.board.around(game.realm(player)) & game.realm(rival))
        source = min(game.board.neighbours(target) & game.realm(player))
        club.play(f"P{player - 1}", "plan", orders=[attack(rival, target, source)])
    count(club.play, f"P{order[-1] - 1}", "set_lasting_choice", choice="alert")
    time.shift(6 * HOUR)
    count(clock.settle_if_due, club.pk)
    battle = club.situation.game.turn_battles()[0]
    assert len(club.situation.game.turn_battles()) == len(order) / 2
    count(club.play, f"P{battle.attacker - 1}", "report", battle=battle.id, result="attacker")
    count(club.organise, "close_phase")
    count(club.play, f"P{club.campaign.to_move - 1}", "alert")
    club.organise("close_phase")
    return counts


def test_queries_do_not_grow_with_sectors_players_or_history(time):
    fewest = queries_in_a_turn(ring(pairs=2, sectors=24), time)
    large = ring(pairs=12, sectors=1200)
    assert [queries_in_a_turn(large, time) for _ in range(3)] == [fewest] * 3
