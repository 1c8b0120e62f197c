"""Celery's beat schedule, run by threads of the web process when there is no broker."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from django.db import close_old_connections, connections
from django.utils.module_loading import autodiscover_modules

from salient.celery import app
from web import disk

# An entry as in `CELERY_BEAT_SCHEDULE`, whose "schedule" is a number of seconds.
Entry = Mapping[str, Any]

SECONDS_TO_FINISH = 10

log = logging.getLogger(__name__)


@contextmanager
def running(schedule: Mapping[str, Entry]) -> Iterator[None]:
    """One thread for each entry, so that slow work never delays the closing of a phase."""
    autodiscover_modules("tasks")
    # Celery binds tasks on first use, which is not safe from two threads at once.
    app.finalize()
    stop = Event()
    threads = [
        Thread(target=_repeat, args=(entry, stop), name=name, daemon=True)
        for name, entry in schedule.items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(SECONDS_TO_FINISH)


def _repeat(entry: Entry, stop: Event) -> None:
    while not stop.is_set():
        try:
            # No request ends in this thread, so nothing else drops a broken connection.
            close_old_connections()
            app.tasks[entry["task"]].apply(entry.get("args"), entry.get("kwargs"), throw=True)
        except Exception as error:
            if found := disk.fault_behind(error):
                log.error("%s: %s %s", entry["task"], *disk.word_for_owner(found))
            else:
                log.exception("%s failed, and will run again", entry["task"])
        stop.wait(entry["schedule"])
    connections.close_all()
