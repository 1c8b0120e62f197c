"""What is slow to work out, in the cache: one copy under each name, and so many bytes in all."""

import pickle
import zlib
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from django.core.cache import cache

from rulekit.turns import turn

Value = TypeVar("Value")

MOST_BYTES = 32 * 1024 * 1024
# Each copy counts as at least this, which also bounds the ledger.
LEAST_BYTES = 16 * 1024
KEPT_SECONDS = 6 * 3600
# Each copy's key and size, the oldest first.
LEDGER = "kept"

_writing = Lock()


def kept(name: str, stamp: object, work_out: Callable[[], Value]) -> Value:
    """`stamp` must differ whenever the value would. A new value replaces the old."""
    value: Value | None = if_kept(name, stamp)
    if value is None:
        value = work_out()
        keep(name, stamp, value)
    return value


def kept_in_turn(name: str, stamp: object, work_out: Callable[[], Value]) -> Value:
    """For heavy work. Whoever has waited behind the same work finds it done. May raise `Busy`."""
    value: Value | None = if_kept(name, stamp)
    if value is not None:
        return value
    with turn():
        return kept(name, stamp, work_out)


def if_kept(name: str, stamp: object) -> Any:
    found = cache.get(f"{LEDGER}:{name}")
    return pickle.loads(zlib.decompress(found[1])) if found and found[0] == stamp else None


def keep(name: str, stamp: object, value: object) -> None:
    key, packed = f"{LEDGER}:{name}", zlib.compress(pickle.dumps(value), 1)
    # If two processes write at once, one's copy may miss the ledger. It still expires.
    with _writing:
        sizes: dict[str, int] = cache.get(LEDGER, {})
        sizes.pop(key, None)
        if len(packed) <= MOST_BYTES:
            sizes[key] = max(len(packed), LEAST_BYTES)
            cache.set(key, (stamp, packed), KEPT_SECONDS)
        while sum(sizes.values()) > MOST_BYTES:
            oldest = next(iter(sizes))
            del sizes[oldest]
            cache.delete(oldest)
        cache.set(LEDGER, sizes, KEPT_SECONDS)
