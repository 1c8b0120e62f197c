"""Real threads, each with its own connection. Any order of arrival must give a right result."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from campaigns import tasks
from campaigns.rules import claims, moves
from campaigns.services import seats
from campaigns.services.play import make_move
from campaigns.services.specs import Army
from rulekit.refusal import Refusal
from salient.celery import app
from tests.campaigns.rules.table import DAY, HOUR
from tests.campaigns.services.records import SCHEDULE, in_combat, journalled, stage
from tests.factories import POSITION, Club, account

# As the scheduler does before it starts its threads.
app.finalize()

pytestmark = [pytest.mark.race, pytest.mark.usefixtures("transactional_db")]

ROUNDS = range(4)


@pytest.fixture(autouse=True)
def _no_sweep_hides_an_error(caplog):
    yield
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


def at_once(*calls):
    """Gives "done" or the refusal's code for each call. Any other error is raised."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            barrier.wait(timeout=60)
            call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()
        return "done"

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def move(club, who, move, **extra):
    """A request that has read its campaign, and is about to make its move."""
    return partial(make_move, club.campaign, club.accounts.get(who, club.organiser), move, **extra)


def two_with_a_go(time):
    """A's go has run out, so both A and B may act."""
    club = Club(schedule=SCHEDULE)
    time.shift(2 * HOUR)
    tasks.settle(club.pk)
    return club


@pytest.mark.parametrize(
    "close", [moves.ClosePhase(), moves.ClosePhase(turn=1, phase=moves.Phase.COMBAT)]
)
def test_two_sweeps_and_the_organiser_close_a_due_phase_once(time, close):
    for _ in ROUNDS:
        club = in_combat(Club(schedule=SCHEDULE))
        club.play("A", "report", battle=1, result="attacker")
        time.shift(DAY)
        results = at_once(tasks.sweep, tasks.sweep, move(club, "organiser", close))
        assert results == ["done", "done", "stale" if close.turn else "done"]
        assert (stage(club), club.situation.state.seats[1].won) == ((2, "conquest"), 1)
        assert len(journalled(club, "turn_ended")) == len(journalled(club, "captured")) == 1


def test_a_report_changed_as_the_phase_closes_counts_in_full_or_is_refused():
    for _ in ROUNDS:
        club = in_combat(Club())
        club.play("A", "report", battle=1, result="attacker", story="Won")
        change = moves.Report(1, "defender", story="Lost")
        changed, closed = at_once(
            move(club, "A", change), move(club, "organiser", moves.ClosePhase())
        )
        battle, owners = club.campaign.challenges.get(), club.situation.state.owners
        assert (closed, stage(club)) == ("done", (2, "conquest"))
        assert (changed, battle.result, battle.attacker_story, owners["10"], owners["13"]) in [
            ("done", "defender", "Lost", 2, 2),
            ("battle_over", "attacker", "Won", 1, 1),
        ]


@pytest.mark.parametrize(
    ("position", "phase"), [(POSITION, "conquest"), ({"A": [], "B": []}, "deployment")]
)
def test_a_sweep_during_the_start_leaves_the_first_phase_open(position, phase):
    for _ in ROUNDS:
        club = Club(position, start=False, schedule=SCHEDULE)
        start = move(club, "organiser", moves.Start())
        assert set(at_once(start, tasks.sweep, partial(tasks.settle, club.pk))) == {"done"}
        assert (stage(club), club.campaign.to_move) == ((1, phase), 1)
        assert club.campaign.journal.first().kind == "start"


def test_one_of_two_people_gets_the_last_seat():
    for _ in ROUNDS:
        campaign = Club(start=False, capacity=4).campaign
        join = partial(seats.join, campaign, token=campaign.invitation)
        results = at_once(*(partial(join, account(), army=Army(name=name)) for name in "XY"))
        assert (sorted(results), campaign.players.count()) == (["campaign_full", "done"], 4)


def test_one_of_two_players_annexes_a_sector(time):
    for _ in ROUNDS:
        club = two_with_a_go(time)
        results = at_once(*(move(club, name, moves.Annex("6")) for name in "AB"))
        winner = results.index("done") + 1
        assert sorted(results) == ["done", "sector_taken"]
        assert (club.situation.state.owners["6"], club.campaign.acted) == (winner, [winner])


def test_one_of_two_players_challenges_a_rival(time):
    for _ in ROUNDS:
        club = two_with_a_go(time)
        results = at_once(
            move(club, "A", moves.Challenge(3, "15", "10")),
            move(club, "B", moves.Challenge(3, "15", "13")),
        )
        assert sorted(results) == ["done", "opponent_engaged"]
        assert club.campaign.challenges.get().attacker == results.index("done") + 1


def test_a_form_sent_from_two_tabs_at_once_applies_once():
    for _ in ROUNDS:
        club = Club()
        results = at_once(*(move(club, "A", moves.Annex("6"), key="k") for _ in range(2)))
        assert (results, len(journalled(club, "annexed"))) == (["done", "done"], 1)


def test_one_of_two_players_claims_a_sector():
    for _ in ROUNDS:
        club = Club(options={"play": "open", "recorded_games": True, "claims": {"draw": 1}})
        club.organise("record_game", sides=[[1], [2]], winner=None)
        results = at_once(*(move(club, name, moves.ClaimSector("6")) for name in "AB"))
        winner, game = results.index("done") + 1, club.situation.game
        assert sorted(results) == ["cannot_claim_held", "done"]
        assert (game.owners["6"], claims.unspent(game)) == (winner, {3 - winner: 1})


def test_one_claim_spent_from_two_tabs_takes_one_sector():
    for _ in ROUNDS:
        club = Club(options={"play": "open", "recorded_games": True, "claims": {"win": 1}})
        club.organise("record_game", sides=[[1], [2]], winner=0)
        results = at_once(*(move(club, "A", moves.ClaimSector(sector)) for sector in "16"))
        assert (sorted(results), len(journalled(club, "claimed"))) == (["done", "no_claims"], 1)


def test_two_tabs_that_save_an_army_at_once_keep_both_changes():
    club = Club()
    address, tabs = f"/campaigns/{club.slug}/players/1/edit/", [Client(), Client()]
    for tab in tabs:
        tab.force_login(club.accounts["A"])
    for round_ in ROUNDS:
        page = tabs[0].get(address).context
        shown = {field.html_name: field.value() or "" for field in page["form"]}
        shown["seen"] = re.search(r'value="([^"]*)"', str(page["merge"]))[1]
        changes = {"name": f"Army {round_}"}, {"warlord": f"Warlord {round_}"}
        at_once(*(partial(t.post, address, shown | c) for t, c in zip(tabs, changes, strict=True)))
        seat = club.campaign.players.get(number=1)
        assert (seat.name, seat.warlord) == (f"Army {round_}", f"Warlord {round_}")
