import os
import sys
import time

import pytest

from rulekit.capped import OverCap, run_capped

CAPS = {"megabytes": 200, "seconds": 60}


def test_the_work_is_done_in_another_process():
    assert run_capped(os.getpid, **CAPS) != os.getpid()


def test_what_the_work_prints_does_not_spoil_its_result():
    assert run_capped(print, "noise", **CAPS) is None


def test_the_works_own_exception_comes_back():
    with pytest.raises(ValueError, match="many"):
        run_capped(int, "many", **CAPS)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory")
def test_work_that_takes_too_much_memory_is_stopped():
    with pytest.raises(OverCap):
        run_capped(bytes, 300 << 20, **CAPS)


def test_work_that_never_ends_is_stopped():
    with pytest.raises(OverCap):
        run_capped(time.sleep, 600, megabytes=200, seconds=0.2)


def test_work_that_kills_its_process_spares_ours():
    with pytest.raises(OverCap):
        run_capped(os.abort, **CAPS)
