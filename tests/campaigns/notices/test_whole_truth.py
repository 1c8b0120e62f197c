"""Whoever is affected is told, once, and a notice that has become false says so."""

from contextlib import suppress
from datetime import timedelta
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.utils import timezone

from campaigns.features.account_deletion.service import leave
from campaigns.features.battle_dates.service import arrange
from campaigns.features.handovers.service import accept_seat, offer_seat
from campaigns.notices import audience
from campaigns.notices.facts import OrderPlayed
from campaigns.rules import engine
from campaigns.rules.moves import Start
from rulekit.refusal import Refusal
from tests.campaigns.rules.random_club import KINDS, club_campaign, club_move
from tests.campaigns.rules.random_play import CALENDAR, table_for
from tests.campaigns.rules.table import paris
from tests.campaigns.services.records import in_combat, told
from tests.factories import Club, account
from tests.rosters.armies import TROOPER, Series
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db


def date(club, name, step, at=None):
    at = at or (timezone.now() + timedelta(days=2)).replace(
        hour=12, minute=0, second=0, microsecond=0
    )
    arrange(club.campaign, club.accounts[name], 1, None, step, at)


def test_a_cancelled_date_is_told_and_its_agreement_says_that_it_no_longer_stands():
    club = in_combat(Club())
    date(club, "A", "propose")
    date(club, "B", "accept")
    assert "no longer" not in told(club, "A")[0]
    date(club, "B", "cancel")
    off, agreed, *_ = told(club, "A")
    assert "is cancelled by B." in off
    assert agreed.endswith("This date no longer stands.")
    assert "No longer true" in words(visitor(club.accounts["A"]).get("/inbox/"))


@pytest.mark.parametrize(("by", "to", "how"), [("B", "A", "declined"), ("A", "B", "withdrawn")])
def test_a_proposal_that_is_dropped_is_told(by, to, how):
    club = in_combat(Club())
    date(club, "A", "propose")
    date(club, by, "drop")
    assert f"is {how} by {by}." in told(club, to)[0]


def test_a_dispute_and_its_ruling_are_told_and_so_is_an_amendment():
    club = in_combat(Club())
    club.play("A", "report", battle=1, result="attacker")
    club.play("B", "dispute", battle=1, reason="A draw")
    assert "An organiser will rule on it." in told(club, "A")[0]
    club.organise("rule", battle=1, result="attacker", reason="Seen")
    assert told(club, "A")[0].count("Your battle’s result") == 1
    club.organise("rule", battle=1, result="draw", reason="Seen again")
    ruling, outcome, *_ = told(club, "A")
    assert "Seen again" in ruling
    assert outcome.endswith("An organiser has since amended this result.")


def test_an_opponent_who_hands_over_or_leaves_is_told_of():
    club, newcomer = in_combat(Club()), account()
    accept_seat(offer_seat(club.campaign, club.accounts["B"], 2).token, newcomer)
    for reader in ("A", "organiser"):
        assert "B: somebody else now plays this army." in told(club, reader)[0]
    assert told(club, "B") == ["You no longer hold the seat of this army: B."]
    assert "Inbox, 1 unread notice" in html(visitor(club.accounts["B"]).get("/"))
    leave(newcomer)
    assert "B: nobody holds this seat now" in told(club, "A")[0]
    assert "B:" not in " ".join(told(club, "C"))


def test_a_standing_order_that_is_played_is_told_to_its_player():
    club = Club()
    club.play("B", "plan", orders=[{"type": "annex", "sector": "21"}])
    club.play("A", "pass")
    (notice,) = told(club, "B")
    assert "21" in notice


@pytest.mark.parametrize("go_comes", [True, False])
def test_orders_of_which_none_was_legal_are_told_once(go_comes):
    club = Club()
    club.play("B", "plan", orders=[{"type": "annex", "sector": "3"}])
    if go_comes:
        club.play("A", "pass")
    club.organise("close_phase")
    assert " ".join(told(club, "B")).count("none of the orders that you had left was legal") == 1
    assert "none of the orders" not in " ".join(told(club, "A") + told(club, "C"))
    assert club.campaign.notices.filter(is_secret=True).count() == 1


def test_a_notice_is_marked_while_a_rewind_undoes_it():
    club = Club()
    version = club.challenge().campaign.version
    club.organise("rewind", to=version - 1, reason="A slip")
    assert told(club, "B")[-1].endswith("A rewind has since undone this.")
    club.organise("rewind", to=version, reason="No slip")
    assert "undone this" not in told(club, "B")[-1]


def test_a_notice_says_when_its_deadline_has_moved():
    club = in_combat(Club(schedule={"conquest": "PT6H", "combat": "P1D"}))
    club.organise("set_deadline", at=timezone.now() + timedelta(days=3))
    assert told(club, "A")[0].endswith("The deadline has since moved.")


@pytest.mark.parametrize("path", ["/", "/inbox/", "/campaigns/{other}/"])
def test_the_home_page_the_inbox_and_the_envelope_follow_play(path):
    club, other = Club(), Club(visibility="public")
    reader, path = visitor(club.accounts["B"]), path.format(other=other.slug)
    etag = reader.get(path, headers={"X-Live": "1"})["ETag"]
    poll = {"X-Live": "1", "If-None-Match": etag}
    assert reader.get(path, headers=poll).status_code == 304
    club.challenge()
    assert "Inbox, 1 unread notice" in html(reader.get(path, headers=poll))


def test_times_inside_notices_and_the_journal_are_marked_for_the_readers_zone():
    club = Club(schedule=CALENDAR)
    at = paris("2027-01-09T20:00")
    club.organise("set_deadline", at=at)
    in_combat(club)
    reader = visitor(club.accounts["A"])
    assert 'due by <time datetime="2027-01-10T21:00:00+00:00" data-local>' in html(
        reader.get("/inbox/")
    )
    journal = html(reader.get(f"/campaigns/{club.slug}/journal/"))
    assert 'moves to <time datetime="2027-01-09T19:00:00+00:00" data-local>' in journal


def test_in_conquest_a_date_after_the_results_are_due_is_warned_of():
    club = Club(schedule=CALENDAR)
    club.challenge()
    sheet = f"/campaigns/{club.slug}/battles/1/"
    for day, is_late in (("09", False), ("11", True)):
        date(club, "A", "propose", paris(f"2027-01-{day}T20:00"))
        page = words(visitor(club.accounts["B"]).get(sheet))
        assert ("That is after the deadline for results" in page) == is_late


def test_another_players_go_counts_down_to_the_end_of_that_go():
    club = Club(schedule=CALENDAR)
    page = html(visitor(club.accounts["C"]).get(f"/campaigns/{club.slug}/"))
    assert f'data-countdown="{club.campaign.go_deadline.isoformat()}"' in page


def test_a_plan_that_a_correction_drops_is_told():
    series = Series()
    series.fight(a={TROOPER: "dead"})
    series.reach_plans()
    series.prepare("A", "plan_covertly", plan={})
    series.organise("rule", battle=1, result="defender", reason="A slip")
    assert "your covert plan is dropped" in told(series, "A")[0]
    assert "your covert plan" not in told(series, "B")[0]


def test_an_upgrade_takes_the_next_turns_annexation_out_of_a_stored_outcome():
    club = in_combat(Club())
    club.play("B", "plan", orders=[{"type": "annex", "sector": "21"}])
    club.organise("rule", battle=1, result="attacker", reason="Seen")
    notice = club.accounts["B"].notices.first()
    notice.facts[0]["sectors"] = 5
    notice.save()
    migration = import_module("campaigns.migrations.0004_notice_entry")
    migration.count_sectors_at_the_turns_end(apps, None)
    assert "You hold 4 sectors." in told(club, "B")[0]
    assert "You hold 6 sectors." in told(club, "A")[0]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_in_random_play_whoever_loses_land_or_has_an_order_played_is_told_once(kind):
    rng, heard = Random(f"told {kind}"), 0
    table = table_for(club_campaign(rng, kind), rng)
    for _ in range(200):
        old = table.state
        move = Start() if old.progress.phase == "lobby" else club_move(table.game, rng)
        with suppress(Refusal):
            outcome = engine.play(table.setup, old, move, table.now)
            table.apply(move)
            hearers = audience.for_players(old, outcome)
            heard += len(hearers)
            for own in hearers.values():
                once = [fact for fact in own if not isinstance(fact, OrderPlayed)]
                assert len(set(once)) == len(once)
            losers = {p for s, p in old.owners.items() if outcome.state.owners.get(s) != p}
            ordered = {
                e.player for e in outcome.events if getattr(e, "chosen", "") == "standing_order"
            }
            assert {p for p in losers | ordered if not old.seats[p].dormant} <= hearers.keys()
    assert heard
