"""Each connection is an open file, and a process may have only so many: 256 at first on macOS."""

import sys
from contextlib import suppress

# For the database, templates and uploads. With none left, every page fails and accepting spins.
SPARE = 128


def room_for(connections: int) -> int:
    """Raises this process's limit towards twice as many files. Returns the connections that fit."""
    if sys.platform == "win32":
        return connections
    import resource

    wanted = 2 * connections
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    now, ceiling = (wanted if n == resource.RLIM_INFINITY else min(n, wanted) for n in limits)
    if now < ceiling:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, limits[1]))
            now = ceiling
    return min(connections, max(now - SPARE, now // 2))
