import threading

from salient import scheduler
from salient.celery import app
from salient.management.commands.serve import Command
from tests.processes import GIVE_UP_SECONDS


def entry(name, work):
    app.task(name=f"tests.{name}", shared=False)(work)
    return {name: {"task": f"tests.{name}", "schedule": 0.01}}


def test_a_task_that_fails_is_logged_and_runs_again(caplog):
    runs = threading.Semaphore(0)

    def fail():
        runs.release()
        raise RuntimeError("out of dice")

    with scheduler.running(entry("failing", fail)):
        assert runs.acquire(timeout=GIVE_UP_SECONDS)
        assert runs.acquire(timeout=GIVE_UP_SECONDS)

    assert "out of dice" in caplog.text
    assert "failing" not in [thread.name for thread in threading.enumerate()]


def test_a_slow_task_holds_up_no_other():
    release, ran = threading.Event(), threading.Event()

    def slow():
        release.wait()

    def quick():
        ran.set()

    with scheduler.running({**entry("slow", slow), **entry("quick", quick)}):
        got_through = ran.wait(GIVE_UP_SECONDS)
        release.set()

    assert got_through


def test_the_server_leaves_the_schedule_to_celery_when_there_is_a_broker(settings):
    assert Command().schedule() == settings.CELERY_BEAT_SCHEDULE

    settings.REDIS_URL = "redis://127.0.0.1/0"

    assert Command().schedule() == {}


def test_a_real_site_schedules_no_bots(settings):
    tasks = [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]

    assert "campaigns.tasks.play_bots" not in tasks
