"""Counting requests in the cache, in fixed windows. With no cache, nobody is refused."""

from ipaddress import IPv6Address, IPv6Network
from time import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import ngettext

from web.guards.allowances import Rate
from web.problems import Problem

# A process reports to the cache once for each such share of a busy caller's allowance.
BATCHES = 300
MOST_TALLIES = 10_000

# By limit and caller: the window, the requests not yet reported, and the last total heard.
_tallies: dict[tuple[str, str], list[int]] = {}


def spend(name: str, caller: str) -> None:
    """Counts one request, and raises a 429 if it is one too many."""
    if rate := settings.RATE_LIMITS[name]:
        now = int(time())
        if _report(name, caller, rate, now // rate.seconds, 1) > rate.most:
            raise _too_many(rate, now)


def spend_in_batches(name: str, caller: str) -> None:
    """As `spend`, but most calls touch only memory, so each process may allow a batch too many.

    It takes no lock: a count lost between two threads does no harm.
    """
    if not (rate := settings.RATE_LIMITS[name]):
        return
    now = int(time())
    window = now // rate.seconds
    tally = _tallies.get((name, caller))
    if tally is None or tally[0] != window:
        if len(_tallies) >= MOST_TALLIES:
            _tallies.clear()
        tally = _tallies[name, caller] = [window, 0, 0]
    tally[1] += 1
    if tally[1] * BATCHES >= rate.most:
        count, tally[1] = tally[1], 0
        tally[2] = _report(name, caller, rate, window, count)
    if tally[2] > rate.most:
        raise _too_many(rate, now)


def refuse_if_spent(name: str, caller: str) -> None:
    """Counts nothing, and goes by what this process last heard from `spend_in_batches`."""
    if (tally := _tallies.get((name, caller))) and (rate := settings.RATE_LIMITS[name]):
        now = int(time())
        if tally[0] == now // rate.seconds and tally[2] > rate.most:
            raise _too_many(rate, now)


def client_address(request: HttpRequest) -> str:
    """Who is asking. Each proxy appends its caller; anything before that, the client wrote."""
    if settings.PROXIES:
        callers = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        if len(callers) >= settings.PROXIES and (caller := callers[-settings.PROXIES].strip()):
            return caller
    return request.META.get("REMOTE_ADDR", "")


def network_of(request: HttpRequest) -> str:
    """The caller's address. An IPv6 subscriber has a whole /64, so that counts as one."""
    address = client_address(request)
    if ":" not in address:
        return address
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return "unknown"
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def _report(name: str, caller: str, rate: Rate, window: int, count: int) -> int:
    key = f"rate:{name}:{window}:{caller}"
    try:
        return count if cache.add(key, count, rate.seconds) else cache.incr(key, count) or 0
    except Exception:
        # Whatever is wrong with the cache, it must not stop a game.
        return 0


def _too_many(rate: Rate, now: int) -> Problem:
    wait = rate.seconds - now % rate.seconds
    minutes = -(-wait // 60)
    detail = ngettext(
        "That has been tried too often. Wait %(minutes)s minute, then try again.",
        "That has been tried too often. Wait %(minutes)s minutes, then try again.",
        minutes,
    )
    return Problem(429, "rate_limited", detail % {"minutes": minutes}, retry_after=wait)
