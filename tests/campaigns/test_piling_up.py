"""What can be repeated is folded or limited, and what is old is removed."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.module_loading import import_string

from campaigns.features.battle_dates.service import arrange
from campaigns.models import Notice
from campaigns.notices.folding import MAIL_WAITS
from campaigns.services.seats import edit_army
from campaigns.services.specs import ArmyChanges
from rulekit.refusal import Refusal
from tests.campaigns.api.callers import within
from tests.factories import Club
from web.guards import rates

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [3600 * 500_000]
    monkeypatch.setattr(rates, "time", lambda: now[0])
    return now


@pytest.fixture
def club():
    club = Club()
    club.challenge()
    return club


def told(club, kind):
    return [one for one in club.accounts["B"].notices.all() if kind in one.facts[0]["type"]]


def test_reporting_and_withdrawing_50_times_leaves_5_notices_and_the_last_is_mailed_later(
    club, monkeypatch
):
    monkeypatch.setattr(type(club.organiser), "gets_mail_about", lambda self, topic: True)
    before = club.campaign.version
    for _ in range(50):
        with suppress(Refusal):
            club.play("A", "report", battle=1, result="draw")
            club.play("A", "withdraw_report", battle=1)

    assert club.campaign.version - before == 60
    notices = told(club, "report_to_confirm")
    assert [one.mail_due - one.at for one in notices] == [MAIL_WAITS] + [timedelta()] * 4
    assert notices[0].entry == club.campaign.version - 1


def test_of_many_proposed_dates_the_last_is_always_told(club):
    dates = [timezone.now().replace(microsecond=0) + timedelta(days=n) for n in range(1, 9)]
    for at in dates:
        arrange(club.campaign, club.accounts["A"], 1, None, "propose", at)
    notices = told(club, "date")
    assert len(notices) == 5
    assert notices[0].facts[0]["at"].startswith(f"{dates[-1]:%Y-%m-%d}")


def test_army_edits_stop_at_30_an_hour_and_stop_nothing_else(club, clock):
    def edit(who, number, warlord):
        edit_army(club.campaign, who, number, ArmyChanges(warlord=warlord))

    for n in range(30):
        edit(club.accounts["A"], 1, f"Warlord {n}")
    ada, change = within(club, "A"), {"warlord": "Ysolde"}

    assert ada.refused("PATCH", "players/1/", change) == (409, "too_many_repeats")
    assert "30 times within the hour" in ada.send("PATCH", "players/1/", change).json()["detail"]
    ada.move("report", battle=1, result="draw")
    edit(club.accounts["B"], 2, "Bors")
    clock[0] += 3600
    assert ada.do("PATCH", "players/1/", change)["warlord"] == "Ysolde"


def test_an_organiser_is_counted_for_each_army_apart(club, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "repeats": rates.Rate(1, 3600)}
    for number in (1, 2, 3):
        club.organise("give_title", to=number, title="Bold")
    with pytest.raises(Refusal, match="too_many_repeats"):
        club.organise("give_title", to=1, title="Bolder")


def test_the_hourly_tasks_remove_expired_sessions_and_old_read_notices(club):
    now = timezone.now()
    for key, days in (("expired", -1), ("live", 1)):
        Session.objects.create(session_key=key, expire_date=now + timedelta(days=days))
    Notice.objects.all().delete()
    row = {"account": club.organiser, "campaign": club.campaign, "facts": []}
    _old, *kept = (
        Notice.objects.create(at=now - timedelta(days=days), is_read=is_read, **row)
        for days, is_read in ((91, True), (89, True), (91, False))
    )

    for name in ("sessions", "notices"):
        import_string(settings.CELERY_BEAT_SCHEDULE[name]["task"])()

    assert Session.objects.get().session_key == "live"
    assert list(Notice.objects.order_by("pk")) == kept
