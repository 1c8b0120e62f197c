from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from accounts.models import User
from campaigns import tasks
from campaigns.models import Campaign, Notice, Player
from campaigns.rules.moves import ClosePhase
from campaigns.services.play import make_move
from tests.campaigns.notices.mail_server import first_link, headings, mailed_club
from tests.campaigns.rules.table import DAY, HOUR, MONDAY
from tests.campaigns.services.records import in_combat
from tests.factories import POSITION
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

MINUTE = timedelta(minutes=1)


def sweep_ten_times(time):
    for _ in range(10):
        time.shift(MINUTE)
        tasks.sweep()


def together(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        list(pool.map(run, calls))


def desk(club):
    return words(visitor(club.organiser).get(f"/campaigns/{club.slug}/desk/"))


def test_each_step_of_a_turn_is_mailed_to_those_whom_it_concerns(smtp):
    club = mailed_club()
    assert headings(smtp.collect()) == [("a", "Your go")]
    club.challenge()
    assert headings(smtp.collect()) == [("b", "A challenged you"), ("c", "Your go")]
    club.play("C", "pass")
    assert headings(smtp.collect()) == [("a", "A battle to fight"), ("b", "A battle to fight")]
    club.play("A", "report", battle=1, result="attacker")
    (mail,) = smtp.collect()
    assert headings([mail]) == [("b", "A report to confirm")]
    assert first_link(mail) == f"/campaigns/{club.slug}/battles/1/"
    club.play("B", "dispute", battle=1, reason="It was a draw")
    assert headings(smtp.collect()) == [
        ("a", "A report is disputed"),
        ("o", "A dispute to rule on"),
    ]
    club.organise("rule", battle=1, result="attacker", reason="Seen")
    mails = {mail["To"][0]: mail.get_content() for mail in smtp.collect()}
    assert "You took 13. You hold 6 sectors." in mails["a"]
    assert "You lost 13. You hold 4 sectors." in mails["b"]
    assert smtp.collect() == []


def test_organisers_hear_of_a_late_close_a_season_break_and_a_want_of_players(smtp, time):
    club = in_combat(mailed_club(options={"turns_per_season": 1}))
    time.shift(2 * DAY)
    tasks.sweep()
    assert ("o", "A phase closed late · Season 1 is over") in headings(smtp.collect())
    club.play("A", "withdraw")
    club.play("B", "withdraw")
    assert headings(smtp.collect()) == [("o", "Paused for want of players")]


def test_each_deadline_has_one_reminder_and_none_for_those_who_have_acted(smtp, time):
    club = in_combat(mailed_club())
    smtp.collect()
    time.shift(19 * HOUR)
    sweep_ten_times(time)
    assert headings(smtp.collect()) == [("a", "A deadline is near"), ("b", "A deadline is near")]
    club.play("A", "report", battle=1, result="draw")
    club.organise("set_deadline", at=MONDAY + 3 * DAY)
    smtp.collect()
    time.move_to(MONDAY + 3 * DAY - HOUR)
    sweep_ten_times(time)
    assert headings(smtp.collect()) == [("b", "A deadline is near")]


def test_a_standing_order_spares_its_player_the_reminder_and_the_desk_cannot_tell(smtp, time):
    club = mailed_club()
    smtp.collect()
    club.play("C", "plan", orders=[{"type": "pass"}])
    assert Notice.objects.count() == 1
    Campaign.objects.update(remind_at=MONDAY, wake_at=MONDAY)
    tasks.sweep()
    smtp.refused = {"b@example.org"}
    assert headings(smtp.collect()) == [("a", "A deadline is near")]
    assert club.accounts["B"].notices.get().mail_failure == "address"
    assert not club.accounts["C"].notices.exists()
    assert "Mail that did not go" not in desk(club)


def test_missing_a_turn_and_losing_the_last_sector_is_one_notice(smtp, time):
    position = {"B": ["13"], "A": POSITION["A"], "C": POSITION["C"]}
    club = mailed_club(position=position, options={"unplayed": "attacker"})
    time.shift(2 * HOUR)
    club.play("A", "challenge", opponent=1, to="13", **{"from": "10"})
    club.play("C", "pass")
    smtp.collect()
    time.shift(DAY)
    tasks.sweep()
    (mail,) = [mail for mail in smtp.collect() if mail["To"] == "b@example.org"]
    assert "You missed this turn." in mail.get_content()
    assert "You lost 13, the last of your land." in mail.get_content()


@pytest.mark.parametrize("stop", ["pause", "finish"])
def test_a_month_brings_no_mail_from_a_paused_or_finished_campaign(smtp, time, stop):
    club = in_combat(mailed_club())
    club.organise(stop)
    smtp.collect()
    before = Notice.objects.count()
    time.shift(31 * DAY)
    tasks.sweep()
    tasks.settle(club.pk)
    assert (smtp.collect(), Notice.objects.count()) == ([], before)


@pytest.mark.race
@pytest.mark.django_db(transaction=True)
def test_racing_closes_write_one_notice_each_and_racing_workers_mail_it_once(smtp, time):
    club = in_combat(mailed_club())
    Notice.objects.all().delete()
    seen = club.campaign
    time.shift(DAY)
    together(tasks.sweep, tasks.sweep, lambda: make_move(seen, club.organiser, ClosePhase()))
    assert sorted(Notice.objects.values_list("player", flat=True)) == [1, 2, 3]
    together(tasks.send_notices, tasks.send_notices, tasks.send_notices)
    assert [to for to, _ in headings(smtp.collect())] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("first", "shown"),
    [
        (datetime(2027, 3, 24), ["24 Mar 2027, 20:00 CET", "31 Mar 2027, 20:00 CEST"]),  # noqa: DTZ001
        (datetime(2027, 10, 27), ["27 Oct 2027, 20:00 CEST", "3 Nov 2027, 20:00 CET"]),  # noqa: DTZ001
    ],
)
def test_a_weekly_deadline_keeps_its_hour_in_mail_when_the_clocks_change(smtp, time, first, shown):
    time.move_to(first.replace(tzinfo=UTC) - 2 * DAY)
    club = mailed_club(
        schedule={
            "time_zone": "Europe/Paris",
            "first_conquest": f"{first:%Y-%m-%d}T20:00",
            "first_combat": f"{first + 3 * DAY:%Y-%m-%d}T20:00",
            "every_days": 7,
        }
    )
    for expected in shown:
        time.move_to(club.campaign.deadline - HOUR)
        tasks.sweep()
        assert any(f"Conquest closes on Wed {expected}" in m.get_content() for m in smtp.collect())
        time.shift(HOUR)
        tasks.sweep()


def test_mail_follows_each_person_s_time_zone_and_topics(smtp):
    club = mailed_club()
    User.objects.filter(email="a@example.org").update(time_zone="Asia/Tokyo")
    User.objects.filter(email="b@example.org").update(muted=["challenge"])
    User.objects.filter(email="c@example.org").update(email_confirmed=False)
    assert "JST" in smtp.collect()[0].get_content()
    club.challenge()
    assert (smtp.collect(), Notice.objects.count()) == ([], 3)


def test_a_failure_is_retried_later_and_shown_on_the_desk_without_the_address(smtp, time):
    smtp.refused = {"a@example.org"}
    club = mailed_club()
    assert smtp.collect() == []
    assert f"{club.accounts['A'].username} · The mail server refused the address" in desk(club)
    assert "example.org" not in desk(club)
    smtp.refused = set()
    assert (smtp.collect(), Notice.objects.get().mailed_at) == ([], None)
    time.shift(MINUTE)
    assert headings(smtp.collect()) == [("a", "Your go")]
    assert "Mail that did not go" not in desk(club)


def test_play_goes_on_while_the_server_is_down_and_stale_notices_are_not_mailed(smtp, time):
    smtp.stop()
    club = mailed_club()
    smtp.collect()
    assert "could not be reached" in desk(club)
    club.challenge()
    smtp.start()
    time.shift(MINUTE)
    assert headings(smtp.collect()) == [("b", "A challenged you"), ("c", "Your go")]
    club.organise("finish")
    time.shift(DAY)
    assert smtp.collect() == []


@pytest.mark.parametrize(
    "name", ["X\r\nBcc: x@example.org", "X\u2028Bcc: x@example.org", "=?utf-8?q?=0D=0ABcc:_x?="]
)
def test_a_name_cannot_add_a_header(smtp, name):
    club = mailed_club()
    plain = smtp.collect()[0]
    Campaign.objects.update(name=name)
    Player.objects.filter(number=1).update(name=name)
    club.challenge()
    mails = smtp.collect()
    assert [mail.keys() for mail in mails] == [plain.keys()] * 2
    assert all(mail["Subject"].isprintable() for mail in mails)


def test_one_click_unsubscribes_with_no_log_in_and_opening_the_link_does_not(smtp):
    club = mailed_club()
    (mail,) = smtp.collect()
    link, stranger = mail["List-Unsubscribe"].strip("<> "), Client(enforce_csrf_checks=True)
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in mail.get_content()
    assert "Stop the mail" in words(stranger.get(link))
    assert stranger.post(link[:-3] + "/").status_code == 404
    assert not User.objects.filter(unsubscribed=True).exists()
    assert "unsubscribed" in words(stranger.post(link, {"List-Unsubscribe": "One-Click"}))
    in_combat(club)
    assert {to for to, _ in headings(smtp.collect())} == {"b"}


def test_paired_players_are_told_why_by_mail_and_on_their_sheet(smtp):
    club = mailed_club(options={"pair_everyone": True})
    smtp.collect()
    club.organise("close_phase")
    mails = smtp.collect()
    titles = [title for _, title in headings(mails)]
    assert titles == ["You have been paired · A battle to fight"] * 2
    why = "Neither army had a battle when conquest closed"
    assert all(why in mail.get_content() for mail in mails)
    reader = visitor(club.organiser)
    assert why in words(reader.get(f"/campaigns/{club.slug}/battles/1/"))
    club.organise("close_phase")
    club.challenge()
    assert why in words(reader.get(f"/campaigns/{club.slug}/battles/1/"))
    assert why not in words(reader.get(f"/campaigns/{club.slug}/battles/2/"))
