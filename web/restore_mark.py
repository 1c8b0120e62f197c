"""How a running process learns that the site was restored under it."""

from django.conf import settings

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


def is_new() -> bool:
    """True once after each restore. It costs one `stat`."""
    global _seen
    before, _seen = _seen, _read()
    return _seen != before
