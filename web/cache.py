"""A cache in Redis that never fails a request."""

import logging
import time
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

TIMEOUT_SECONDS = 0.25
# After a failure Redis is left alone this long, so that few requests wait out the timeout.
REST_SECONDS = 3

log = logging.getLogger(__name__)
# By address, and not on the backend, of which Django makes one for each thread.
_resting_until: dict[str, float] = {}


def _failing_open(name: str) -> Any:
    def method(self: "FailOpenCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= _resting_until.get(self.address, 0):
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                _resting_until[self.address] = time.monotonic() + REST_SECONDS
                log.warning("Caching in this process, because Redis failed: %s", error)
        return getattr(self.stand_in, name)(*args, **kwargs)

    return method


class StandIn(LocMemCache):
    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        # The caller may have added this counter to Redis just before it went away.
        self.add(key, 0, version=version)
        return super().incr(key, delta, version)


class FailOpenCache(RedisCache):
    """While Redis is away each process uses its own memory, so rate limits still count."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        impatient = {
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "socket_timeout": TIMEOUT_SECONDS,
            "retry": Retry(NoBackoff(), 0),
        }
        super().__init__(server, {**params, "OPTIONS": impatient})
        self.address = server
        self.stand_in = StandIn(server, params)

    add = _failing_open("add")
    get = _failing_open("get")
    set = _failing_open("set")
    touch = _failing_open("touch")
    delete = _failing_open("delete")
    incr = _failing_open("incr")
    has_key = _failing_open("has_key")
    get_many = _failing_open("get_many")
    set_many = _failing_open("set_many")
    delete_many = _failing_open("delete_many")
