import pytest
from django.db import connection

from campaigns.features.webhooks import discord
from campaigns.features.webhooks import service as webhooks
from campaigns.features.webhooks.wording import escaped
from campaigns.models import Webhook
from campaigns.rules import events
from campaigns.selectors.posters import map_png
from campaigns.services.change import changing
from tests.campaigns.api.callers import within
from tests.campaigns.features.webhooks.mock_discord import TOKEN
from tests.campaigns.features.webhooks.posting import desk, sweep
from tests.factories import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def no_connection(monkeypatch):
    monkeypatch.setattr(discord, "HTTPSConnection", lambda *a, **k: pytest.fail("connected"))


def test_new_entries_are_posted_once_in_order_and_secrets_never(club, channel):
    club.play("C", "plan", orders=[{"type": "alert"}])
    sweep()
    assert channel.calls == []
    club.play("A", "pass")
    club.organise("pause")
    sweep()
    sweep()
    (call,) = channel.calls
    assert call.content.startswith("**Autumn war**\nA passed.\nThe campaign is paused.")
    assert "alert" not in call.content
    assert call.allowed_mentions == {"parse": []}
    assert call.path.endswith(f"{TOKEN}?wait=true")


def test_a_late_post_has_the_map_as_the_turn_left_it(club, channel):
    then = map_png(club.situation, "After turn 1")
    for name in "ABC":
        club.play(name, "pass")
    assert club.campaign.turn == 2
    club.organise("reassign", sector="13", to=1, reason="A slip")
    assert map_png(club.situation, "After turn 1") != then
    sweep()
    assert [call.png for call in channel.calls] == [then, None]
    assert "Turn 1 ends." in channel.calls[0].content


def test_a_long_entry_is_split_and_resumed_where_it_failed(club, channel):
    with changing(club.pk, club.organiser) as change:
        change.note(events.Corrected("*" * 1500 + "🎲" * 1500))
    channel.answers = [(200, {}, b""), (500, {}, b"")]
    sweep()
    del channel.calls[1]
    sweep(31)
    assert all(len(call.content.encode("utf-16-le")) <= 4000 for call in channel.calls)
    text = "".join(call.content for call in channel.calls)
    assert (text.count("\\*"), text.count("🎲")) == (1500, 1500)


def test_markdown_links_and_mentions_stay_text():
    assert escaped("1. <@7>\n# [a](b://c) ||_~`") == r"1\. \<\@7\> \# \[a\](b\:\/\/c) \|\|\_\~\`"


@pytest.mark.parametrize(
    "answer",
    [
        (429, {}, b'{"retry_after": 100.5}'),
        (429, {"Retry-After": "100"}, b"<html>"),
        (429, {"Retry-After": "100"}, b'{"retry_after": 99457}'),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "100"}, b"{}"),
    ],
)
def test_nothing_is_sent_until_the_rate_limit_allows(club, channel, answer):
    channel.answers = [answer]
    club.play("A", "pass")
    sweep()
    club.play("B", "pass")
    sweep(60)
    assert len(channel.calls) == 1
    sweep(102)
    assert "B passed." in channel.calls[1].content
    assert ("A passed." in channel.calls[1].content) == (answer[0] == 429)


@pytest.mark.parametrize("status", [307, 400, 503])
def test_a_failure_backs_off_and_shows_on_the_desk(club, channel, status, caplog):
    channel.answers = [(status, {"Location": channel.address + "-moved"}, b"")] * 2
    club.play("A", "pass")
    for seconds, calls in ((0, 1), (1, 1), (31, 2), (62, 2)):
        sweep(seconds)
        assert len(channel.calls) == calls
    assert f"(status {status})" in desk(club)
    api = within(club, "organiser").read("webhook/")
    assert TOKEN not in f"{desk(club)}{desk(club, 'discord/')}{api}{caplog.text}"
    sweep(200)
    assert len({(call.path, call.content) for call in channel.calls}) == 1
    assert "webhook-problem" not in desk(club)


def test_a_dead_webhook_stops_until_it_is_replaced(club, channel):
    channel.answers = [(404, {}, b"")]
    club.play("A", "pass")
    sweep()
    sweep(80_000)
    assert len(channel.calls) == 1
    assert "posting has stopped" in desk(club)
    organiser = within(club, "organiser")
    organiser.do("PUT", "webhook/", {"address": channel.address + "2"})
    organiser.do("POST", "webhook/", status=204)
    sweep()
    assert "This is a test." in channel.calls[1].content
    assert "A passed." in channel.calls[2].content


@pytest.mark.race
@pytest.mark.django_db(transaction=True)
def test_during_a_post_play_goes_on_and_a_second_worker_sends_nothing(club, channel):
    def meanwhile():
        channel.meanwhile = lambda: None
        club.play("B", "pass")
        webhooks.post_due(Webhook.objects.get().pk)
        connection.close()

    channel.meanwhile = meanwhile
    club.play("A", "pass")
    sweep()
    assert [call.content.split("\n")[1:] for call in channel.calls] == [
        ["A passed."],
        ["B passed."],
    ]


def test_the_hosts_are_checked_again_at_sending(club, settings, no_connection):
    settings.WEBHOOK_HOSTS = []
    club.play("A", "pass")
    sweep()
    assert "no longer allows" in desk(club)


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("http://chat.invalid/api/webhooks/1/a", "not_a_webhook"),
        ("https://chat.invalid@other.invalid/api/webhooks/1/a", "not_a_webhook"),
        ("https://chat.invalid/api/webhooks/1/../../users", "not_a_webhook"),
        ("https://chat.invalid.other.invalid/api/webhooks/1/a", "webhook_host"),
        ("https://chat.invalid:8443/api/webhooks/1/a", "webhook_host"),
    ],
)
def test_other_addresses_are_refused(settings, no_connection, address, code):
    settings.WEBHOOK_HOSTS = ["chat.invalid"]
    organiser = within(Club(), "organiser")
    assert organiser.refused("PUT", "webhook/", {"address": address}) == (400, code)
    assert discord.send(address, "Hello").problem == "host"
