from datetime import timedelta

import pytest

from accounts.models import User
from campaigns.features.handovers.service import free_seat
from campaigns.notices import mail, mentions
from campaigns.services.organisers import add_organiser
from tests.campaigns.api.callers import within
from tests.factories import Club
from tests.routes.walk import who_of_these_can_tell
from tests.visitors import visitor, words

pytestmark = pytest.mark.django_db


def give(club, name, **fields):
    User.objects.filter(pk=club.accounts[name].pk).update(**fields)


def latest(club, name):
    return within(club, name).read("/api/v1/me/inbox/")["results"][0]


def test_those_awaited_are_reminded_once_an_hour_by_mail_and_mention(smtp, time):
    club = Club(options={"play": "sealed"})
    organiser, version = within(club, "organiser"), club.campaign.version
    give(club, "A", email="a@example.org", email_confirmed=True, discord_id="1" * 18)
    club.play("C", "plan", orders=[{"type": "pass"}])
    assert organiser.do("POST", "reminders/") == {"reached": [1], "missed": [2]}
    assert club.campaign.version == version + 1
    assert [latest(club, name)["title"] for name in "ABC"] == [
        *["The campaign is waiting for you"] * 2,
        "Give your orders",
    ]
    mail.send_due()
    assert [letter["To"] for letter in smtp.received] == ["a@example.org"]
    (mention,) = mentions.waiting(club.situation, version + 1)
    assert (mention.player, mention.facts[0].duty) == (1, "orders")

    time.shift(timedelta(minutes=59))
    assert organiser.refused("POST", "reminders/") == (409, "reminded_already")
    assert organiser.read("reminders/")["next_at"]
    time.shift(timedelta(minutes=1))
    club.play("A", "plan", orders=[{"type": "pass"}])
    assert latest(club, "A")["outdated"]
    assert organiser.do("POST", "reminders/") == {"reached": [], "missed": [2]}


def test_a_reminder_that_could_go_to_nobody_does_not_use_up_the_hour():
    club = Club()
    add_organiser(club.campaign, club.organiser, club.accounts["A"].username)
    assert within(club, "A").refused("POST", "reminders/") == (409, "nobody_to_remind")
    free_seat(club.campaign, club.organiser, 1)
    assert within(club, "organiser").refused("POST", "reminders/") == (409, "nobody_to_remind")


def test_a_reminder_does_not_show_who_has_a_standing_order(settings):
    settings.MAIL_ENABLED = True
    club, answers = Club(), []
    give(club, "C", email="c@example.org", email_confirmed=True, discord_id="3" * 18)

    def remind():
        answer = within(club, "organiser").do("POST", "reminders/")
        answers.append((answer, mentions.waiting(club.situation, club.campaign.version)))

    def remind_after_an_order():
        club.play("C", "plan", orders=[{"type": "pass"}])
        remind()

    root = f"/campaigns/{club.slug}/"
    paths = [f"{root}desk/", f"/api/v1{root}desk/", f"/api/v1{root}reminders/"]
    people = {"organiser": (visitor(club.organiser), paths)}
    assert who_of_these_can_tell(people, remind, remind_after_an_order) == {}
    assert answers[0] == answers[1]


def test_the_desk_reminds_and_shows_who_cannot_be_reached(settings):
    settings.MAIL_ENABLED = True
    club = Club()
    club.challenge()
    club.play("C", "pass")
    free_seat(club.campaign, club.organiser, 3)
    give(club, "A", email="a@example.org", email_confirmed=True)
    give(club, "B", email="b@example.org", email_confirmed=True, unsubscribed=True)
    assert within(club, "organiser").read("reminders/") == {"next_at": None, "unreachable": [2, 3]}

    client, desk = visitor(club.organiser), f"/campaigns/{club.slug}/desk/"
    before = words(client.get(desk))
    assert "Remind those we wait for" in before
    assert "Cannot be reached B C No mail" in before
    after = words(client.post(f"{desk}remind/", follow=True))
    assert "on its way to: A." in after
    assert "can carry the reminder to: B." in after
    assert "Remind those we wait for" not in after
    assert "in 60 min" in words(client.post(f"{desk}remind/", follow=True))
    assert latest(club, "B")["path"] == f"/campaigns/{club.slug}/battles/1/"
