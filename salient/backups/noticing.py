"""How a running process learns that the site was restored under it."""

import os
from typing import Any

from django.conf import settings
from django.core.cache import cache

from salient import folders

MARK = "restored"
_PATH = settings.DATA_DIR / MARK


def _read() -> int:
    try:
        return _PATH.stat().st_mtime_ns
    except FileNotFoundError:
        return 0


_seen = _read()


def last_restore() -> int:
    """Differs after each restore. For ETags and cache keys, since versions are then used again."""
    return _seen


def catch_up(**signal: Any) -> None:
    """Runs before each request and task of an SQLite site, and costs one `stat`."""
    global _seen
    if (mark := _read()) != _seen:
        if not os.environ.get("SALIENT_SECRET_KEY"):
            settings.SECRET_KEY = folders.secret_key(settings.DATA_DIR)
        _seen = mark
        cache.clear()
