"""What follows each of the answers that Discord documents."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from campaigns.models import Webhook
from campaigns.rules import events
from campaigns.services.change import changing
from tests.campaigns.api.callers import within
from tests.campaigns.features.webhooks.mock_discord import TOKEN
from tests.campaigns.features.webhooks.posting import desk, sweep

pytestmark = pytest.mark.django_db


def refuse(channel, is_bad, status, code):
    """Returns the calls that the channel goes on to take."""
    taken = []

    def judge():
        if is_bad(call := channel.calls[-1]):
            channel.answers.append((status, {}, json.dumps({"code": code}).encode()))
        else:
            taken.append(call)

    channel.meanwhile = judge
    return taken


@pytest.mark.parametrize("code", [200000, 50035])
def test_only_the_line_that_will_never_pass_is_left_out(club, channel, code):
    taken = refuse(channel, lambda call: "darn" in call.content, 400, code)
    words = ["one", "two", "darn", "four", "five"]
    for word in words:
        with changing(club.pk, club.organiser) as change:
            change.note(events.Corrected(word))
    for minutes in range(0, 20, 2):
        sweep(minutes * 60)
    lines = [line for call in taken for line in call.content.split("\n")[1:]]
    assert [word for line in lines for word in words if word in line] == [
        word for word in words if word != "darn"
    ]
    assert "which was left out" in desk(club)
    status = within(club, "organiser").read("webhook/")
    assert (status["entries_waiting"], status["problem"]) == (0, "")


def test_a_picture_that_is_refused_costs_no_words(club, channel):
    taken = refuse(channel, lambda call: call.png, 413, 40005)
    for name in "ABC":
        club.play(name, "pass")
    sweep()
    assert "Turn 1 ends." in taken[0].content
    assert "left out" not in desk(club)


@pytest.mark.parametrize(("status", "code"), [(400, 220001), (401, 50027), (403, 160005)])
def test_a_channel_that_is_closed_for_a_while_loses_nothing(club, channel, status, code):
    refuse(channel, lambda call: True, status, code)
    club.play("A", "pass")
    for hours in range(4):
        sweep(hours * 3700)
    assert f"(status {status})" in desk(club)
    taken = refuse(channel, lambda call: False, status, code)
    sweep(20_000)
    assert ["A passed." in call.content for call in taken] == [True]


@pytest.mark.parametrize(("status", "is_typed_again"), [(403, True), (404, False)])
def test_saving_the_same_address_tries_again_at_once(club, channel, status, is_typed_again):
    channel.answers = [(status, {}, b"")]
    club.play("A", "pass")
    sweep()
    address = channel.address if is_typed_again else ""
    within(club, "organiser").do("PUT", "webhook/", {"address": address})
    sweep()
    assert len(channel.calls) == 2
    assert "webhook-problem" not in desk(club)


def test_saving_does_not_cut_short_a_pause_that_discord_asked_for(club, channel):
    channel.answers = [(429, {}, b'{"retry_after": 60}')]
    club.play("A", "pass")
    sweep()
    within(club, "organiser").do("PUT", "webhook/", {"address": channel.address})
    sweep()
    assert len(channel.calls) == 1


@pytest.mark.parametrize("version", ["", "/v6"])
def test_a_stored_address_of_any_version_is_called_as_version_10(club, channel, version):
    address = channel.address.replace("/api", f"/api{version}")
    Webhook.objects.update(address=f"{address}?thread_id=7")
    club.play("A", "pass")
    sweep()
    assert channel.calls[0].path == f"/api/v10/webhooks/123456/{TOKEN}?wait=true&thread_id=7"


def test_upgrading_starts_a_webhook_that_a_403_had_stopped(club, channel):
    Webhook.objects.update(problem="gone", status=403, not_before=timezone.now().replace(year=2999))
    club.play("A", "pass")
    migration = import_module("campaigns.migrations.0006_revive_webhooks")
    migration.revive(apps, SimpleNamespace(connection=connection))
    sweep()
    assert len(channel.calls) == 1


def test_a_certificate_that_is_not_trusted_is_named_and_logged(club, channel, monkeypatch, caplog):
    monkeypatch.delenv("SSL_CERT_FILE")
    club.play("A", "pass")
    sweep()
    assert channel.calls == []
    assert "could not verify Discord’s certificate" in desk(club)
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text
    assert TOKEN not in caplog.text
