import fcntl
import os
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

import pytest

from rulekit import turns
from rulekit.capped import run_capped
from rulekit.turns import Busy, rationed, turn


def ask(places):
    with rationed(places), turn():
        return "served"


def test_a_request_keeps_its_place_between_turns_and_then_gives_it_back():
    places = Semaphore(1)
    with ThreadPoolExecutor(1) as other:
        with rationed(places):
            for _ in range(2):
                with turn(), turn():
                    pass
                with pytest.raises(Busy):
                    other.submit(ask, places).result()
        assert other.submit(ask, places).result() == "served"


def test_a_turn_holds_other_processes_back(tmp_path, monkeypatch):
    monkeypatch.setattr(turns, "_site_folder", tmp_path)
    folder = os.open(tmp_path, os.O_RDONLY)
    with turn(), pytest.raises(BlockingIOError):
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    os.close(folder)


def own_and_inner_process():
    return os.getpid(), run_capped(os.getpid, megabytes=200, seconds=60)


def test_a_child_starts_no_child_of_its_own():
    own, inner = run_capped(own_and_inner_process, megabytes=400, seconds=60)
    assert own == inner != os.getpid()
