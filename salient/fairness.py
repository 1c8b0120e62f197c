"""Sharing one interpreter between long work and short requests."""

import sys

SWITCH_SECONDS = 0.0005


def favour_short_requests() -> None:
    """A thread gives up the interpreter at each query, and at each row that SQLite returns.

    Beside a busy thread it then waits out the whole switch interval, which is 5 ms by default.
    """
    sys.setswitchinterval(SWITCH_SECONDS)
