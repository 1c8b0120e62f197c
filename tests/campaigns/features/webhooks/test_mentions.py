from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns import tasks
from campaigns.models import Campaign, Player
from tests.campaigns.api.callers import within
from tests.campaigns.features.webhooks.posting import sweep
from tests.campaigns.services.records import SCHEDULE
from tests.factories import Club, account
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db

IDS = {"A": "1" * 18, "B": "2" * 18, "C": "3" * 18}
NAMES = {number: name for name, number in IDS.items()}


def give_id(person, number):
    body = {"discord_id": number}
    return visitor(person).patch("/api/v1/me/preferences/", body, "application/json")


def started(channel, **spec):
    club = Club(start=False, schedule=SCHEDULE, **spec)
    for name, number in IDS.items():
        assert give_id(club.accounts[name], number).json()["discord_id"] == number
    within(club, "organiser").do("PUT", "webhook/", {"address": channel.address})
    club.organise("start")
    return club


def posted(channel):
    sweep()
    calls, channel.calls = channel.calls, []
    return calls


def pinged(channel):
    users = (call.allowed_mentions.get("users", []) for call in posted(channel))
    return "".join(NAMES[number] for listed in users for number in listed)


def test_a_go_a_challenge_and_a_report_are_mentioned_once_after_their_entry(channel):
    club = started(channel)
    journal, mention = posted(channel)
    assert journal.allowed_mentions == {"parse": []}
    assert mention.allowed_mentions == {"parse": [], "users": [IDS["A"]]}
    link = f"http://testserver/campaigns/{club.slug}/"
    assert mention.content == f"**Autumn war**\n<@{IDS['A']}> A · Your go <{link}>"
    club.challenge()
    assert pinged(channel) == "BC"
    club.play("C", "pass")
    assert pinged(channel) == ""
    club.play("A", "report", battle=1, result="draw")
    assert f"<@{IDS['B']}> B · A report to confirm <{link}battles/1/>" in posted(channel)[1].content
    assert posted(channel) == []


def test_sealed_orders_are_asked_of_those_who_are_publicly_not_ready(channel):
    club = started(channel, options={"play": "sealed"})
    club.play("B", "plan", orders=[{"type": "pass"}])
    assert pinged(channel) == "AC"


def test_nobody_is_mentioned_for_what_is_done_or_after_taking_their_id_back(channel):
    club = started(channel)
    club.challenge()
    give_id(club.accounts["B"], "")
    assert pinged(channel) == "C"


def test_a_seats_former_holder_is_not_mentioned(channel):
    started(channel)
    Player.objects.filter(number=1).update(account=account())
    assert pinged(channel) == ""


def test_a_mention_that_failed_is_sent_again(channel):
    started(channel)
    channel.answers = [(200, {}, b"{}"), (503, {}, b"")]
    failed = posted(channel)[-1]
    sweep(31)
    assert channel.calls == [failed]


def test_a_name_pings_nobody(channel):
    club = started(channel)
    Player.objects.filter(number=1).update(name=f"@everyone <@{IDS['C']}> <@&7>")
    club.challenge()
    Player.objects.filter(number=3).update(account=None)
    calls = posted(channel)
    assert calls[-1].allowed_mentions == {"parse": [], "users": [IDS["B"]]}
    assert "".join(call.content for call in calls).count("<@") == 1


def test_the_channel_reads_the_same_whoever_has_a_standing_order(channel):
    club, seen = started(channel, options={"go_clock": False}), []
    posted(channel)
    # It is never legal, so that it stays a secret even when its player's go comes.
    hopeless = [{"type": "annex", "sector": "5"}]
    for orders in ([], hopeless):
        with transaction.atomic():
            club.play("C", "plan", orders=orders)
            steps = [posted(channel)]
            past = timezone.now() - timedelta(minutes=1)
            Campaign.objects.update(remind_at=past, wake_at=past)
            tasks.sweep()
            assert club.accounts["C"].notices.exists() == (not orders)
            steps.append(posted(channel))
            within(club, "organiser").do("POST", "reminders/")
            steps.append(posted(channel))
            club.challenge()
            seen.append([*steps, posted(channel)])
            transaction.set_rollback(True)
    assert seen[0] == seen[1]
    assert "A · The campaign is waiting for you" in seen[0][2][0].content
    assert seen[0][-1][-1].allowed_mentions["users"] == [IDS["B"], IDS["C"]]


@pytest.mark.parametrize("typed", ["ann#1234", "123", "&" + "1" * 18, "١" * 18, "1" * 21])
def test_what_is_not_an_id_is_refused_with_its_reason(typed):
    person = account()
    assert give_id(person, typed).status_code == 400
    page = visitor(person).post("/accounts/mail/", {"discord_id": typed})
    assert "17 to 20 digits" in words(page)
    assert User.objects.get().discord_id == ""
