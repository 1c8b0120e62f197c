"""Heavy work is done one piece at a time, and only a few requests may wait for it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock, Semaphore, local

_turn = Lock()
_site_folder: Path | None = None


class Busy(Exception):
    """Others are already waiting. Nothing was done, and asking again later will work."""


class _Own(local):
    places: Semaphore | None = None
    has_place = False
    has_turn = False


_own = _Own()


def share_turns(folder: Path) -> None:
    """Takes turns with every process that names this folder, and not only between threads."""
    global _site_folder
    _site_folder = folder


@contextmanager
def rationed(places: Semaphore) -> Iterator[None]:
    """Around a request. Its first turn takes one of `places`, and keeps it to the end.

    So work of many turns is never refused half-way. Outside a request, work waits however long.
    """
    _own.places = places
    try:
        yield
    finally:
        if _own.has_place:
            places.release()
        _own.places, _own.has_place = None, False


def take_place() -> None:
    """Raises `Busy` if there is none."""
    if _own.places is not None and not _own.has_place:
        if not _own.places.acquire(blocking=False):
            raise Busy
        _own.has_place = True


@contextmanager
def turn() -> Iterator[None]:
    """Waits for it, or raises `Busy`. Never ask while holding a lock of the database."""
    if _own.has_turn:
        yield
        return
    take_place()
    with _turn, _turn_among_processes():
        _own.has_turn = True
        try:
            yield
        finally:
            _own.has_turn = False


@contextmanager
def _turn_among_processes() -> Iterator[None]:
    if sys.platform == "win32" or _site_folder is None or not _site_folder.is_dir():
        yield
        return
    import fcntl

    folder = os.open(_site_folder, os.O_RDONLY)
    try:
        # Some network disks have no locks.
        with suppress(OSError):
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)
