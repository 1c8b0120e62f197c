"""Keeps a serving process small. docs/speed.md has the figures."""

import ctypes
import gc
import platform

M_ARENA_MAX = -8


def economise() -> None:
    """Before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        # Else each thread keeps a heap of its own, though only one runs Python at a time.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def settle() -> None:
    """Frees what migrating left behind. What remains is for good, so no collection need scan it."""
    gc.collect()
    gc.freeze()
    # At the usual 700, drawing one page sets off several collections that find nothing.
    gc.set_threshold(10_000)
