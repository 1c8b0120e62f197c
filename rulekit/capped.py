"""Work on a stranger's file, done where it cannot take the server down with it."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from tempfile import TemporaryFile
from typing import Any, TypeVar

from rulekit.turns import turn

Result = TypeVar("Result")

# Set in the child.
INSIDE = "RULEKIT_CAPPED"


class OverCap(Exception):
    """The work ran out of memory or time, or its process died."""


def run_capped(work: Callable[..., Result], *args: Any, megabytes: int, seconds: float) -> Result:
    """`work(*args)` in a child process: its result, its exception, or `OverCap`.

    `work` is a top-level function whose module needs no Django. All that goes in and out is
    pickled. Only Linux enforces `megabytes`, which includes about 30 for Python itself.
    Children take turns, or ten uploads would take ten times the cap, so this may raise `Busy`.
    """
    if INSIDE in os.environ:
        return work(*args)
    # Not multiprocessing, which a Celery worker may not use, and which imports `__main__` again.
    command = [sys.executable, "-P", "-m", __name__, str(megabytes)]
    # OpenBLAS reserves memory for each core as numpy is imported.
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    try:
        # Through a file, so that a large upload is not copied in memory.
        with turn(), TemporaryFile() as given:
            pickle.dump((work, args), given)
            given.seek(0)
            child = subprocess.run(
                command,
                stdin=given,
                env=os.environ | settings | {INSIDE: "1"},
                capture_output=True,
                timeout=seconds,
                check=True,
            )
    except subprocess.SubprocessError as error:
        raise OverCap(getattr(error, "stderr", None)) from error
    result, raised = pickle.loads(child.stdout)
    if raised:
        raise raised
    return result


def _cap(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # macOS refuses the limit, and so does a host that has set a lower one.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def _serve(megabytes: int) -> None:
    answer: tuple[Any, Exception | None]
    with redirect_stdout(sys.stderr):
        work, args = pickle.load(sys.stdin.buffer)
        _cap(megabytes)
        try:
            answer = work(*args), None
        except MemoryError:
            raise
        except Exception as error:
            answer = None, error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
