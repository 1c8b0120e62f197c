"""Keeps a serving process small. docs/speed.md has the figures."""

import ctypes
import gc
import platform
import sys

# The REST framework imports each of these if it can, for features that Salient does not use.
UNUSED = ("django.contrib.postgres", "pygments", "requests")
M_ARENA_MAX = -8


def economise() -> None:
    """Before Django is imported."""
    for name in UNUSED:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    if platform.libc_ver()[0] == "glibc":
        # Else each thread keeps a heap of its own, though only one runs Python at a time.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def settle() -> None:
    """Frees what migrating left behind. What remains is for good, so no collection need scan it."""
    gc.collect()
    gc.freeze()
    # At the usual 700, drawing one page sets off several collections that find nothing.
    gc.set_threshold(10_000)
