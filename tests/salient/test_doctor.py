import os
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Device, Letter, SamplePush, User
from campaigns.models import Heartbeat, Notice, Push, Webhook
from campaigns.services.clock import begin_sweep
from salient.backups import making
from salient.hosting import health
from tests.factories import Club
from tests.processes import Installation, free_port
from tests.visitors import visitor, words


def ago(**length):
    return timezone.now() - timedelta(**length)


def wrong():
    return {check.key: check for check in health.checks() if check.state == "wrong"}


@pytest.fixture
def disk(monkeypatch):
    usage = SimpleNamespace(free=2**30)
    monkeypatch.setattr(health.shutil, "disk_usage", lambda folder: usage)
    return usage


@pytest.fixture
def _sound(owner, disk):
    begin_sweep()


def test_a_running_site_needs_neither_address_nor_mail_to_be_sound(_sound):
    call_command("doctor", stdout=(said := StringIO()))

    assert "advice Mail: No mail server is set" in said.getvalue()
    assert "wrong" not in said.getvalue()


def test_the_doctor_and_the_page_give_each_fault_with_the_same_cure(_sound, owner, disk, settings):
    Heartbeat.objects.update(at=ago(minutes=3))
    disk.free, settings.DEBUG = 2**20, True
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"

    with pytest.raises(CommandError, match="4 things are wrong") as failure:
        call_command("doctor", stdout=(said := StringIO()))

    assert failure.value.returncode == 1
    assert set(wrong()) == {"scheduler", "disk", "debug", "redis"}
    for text in (" ".join(said.getvalue().split()), words(visitor(owner).get("/site/"))):
        for check in wrong().values():
            assert check.cure and " ".join(f"{check.finding} {check.cure}".split()) in text


def test_a_backup_is_missed_after_a_sites_first_hour_and_stale_after_two_days(_sound, monkeypatch):
    if not making.on_sqlite():
        monkeypatch.setattr(making, "on_sqlite", lambda: True)
        monkeypatch.setattr(making, "live_database", making.folder)
    User.objects.update(date_joined=ago(hours=2))
    assert wrong()["backup"].finding == "This site has no backup."

    (file := making.folder() / "daily-2027-01-01.zip").touch()
    assert not wrong()

    os.utime(file, (0, ago(days=3).timestamp()))
    assert set(wrong()) == {"backup"}


def test_failed_mail_counts_until_a_later_one_gets_through_and_never_if_secret(_sound, settings):
    settings.MAIL_ENABLED, club = True, Club(start=False)
    failed = {"at": ago(hours=2), "mail_failure": "settings"}
    notice = {"campaign": club.campaign, "facts": [], **failed}
    Notice.objects.create(account=club.accounts["A"], is_secret=True, **notice)
    assert not wrong()

    Notice.objects.create(account=club.accounts["A"], **notice)
    Letter.objects.create(account=club.accounts["B"], **failed)
    assert "2 people failed. The mail server refused" in wrong()["deliveries"].finding

    Letter.objects.create(account=club.accounts["A"], at=ago(hours=1), mailed_at=ago(hours=1))
    assert "1 person failed" in wrong()["deliveries"].finding


def test_a_failed_push_counts_in_the_same_way(_sound):
    club, failed = Club(start=False), {"at": ago(hours=2), "mail_failure": "unreachable"}
    reader = club.accounts["A"]
    device = Device.objects.create(account=reader, added_at=ago(days=1))
    notice = Notice.objects.create(
        account=reader, campaign=club.campaign, facts=[], at=ago(hours=2), is_secret=True
    )
    Push.objects.create(notice=notice, device=device, **failed)
    assert not wrong()

    Notice.objects.update(is_secret=False)
    assert "1 device failed. The push service could not" in wrong()["deliveries"].finding

    SamplePush.objects.create(device=device, at=ago(hours=1), mailed_at=ago(hours=1))
    assert not wrong()


def test_mail_that_nothing_sends_and_a_failing_webhook_are_found(_sound, owner, settings):
    settings.MAIL_ENABLED = True
    Letter.objects.create(account=owner, at=ago(hours=1), mail_due=ago(hours=1))
    Webhook.objects.create(campaign=Club(start=False).campaign, entry=0, problem="unreachable")

    assert wrong()["deliveries"].finding == (
        "Messages have been waiting for over half an hour. "
        "Posts to Discord are failing for “Autumn war”. Discord could not be reached."
    )


@pytest.mark.parametrize(
    ("content", "said"),
    [(None, "no site in"), (b"", "salient migrate"), (b"no database" * 99, "salient restore")],
    ids=["missing", "unmigrated", "damaged"],
)
def test_the_doctor_explains_a_database_that_cannot_be_used(tmp_path, content, said):
    site = Installation(tmp_path)
    site.data.mkdir()
    if content is not None:
        (site.data / making.DATABASE).write_bytes(content)

    done = site.run("doctor", check=False)

    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert said in done.stdout
    assert (site.data / making.DATABASE).exists() == (content is not None)
