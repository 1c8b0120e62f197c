"""Pages that follow other people's moves. static/js/live.js asks for them again, with an ETag."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.translation import get_language

from web.restore_mark import last_restore
from web.seen import digest


def live_page(
    request: HttpRequest, template: str, etag: str, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """An unchanged poll is answered before `context` is called, so it costs almost nothing."""
    polling = "X-Live" in request.headers
    response = get_conditional_response(request, etag) if polling else None
    if response is None:
        live = {"etag": etag, "polling": polling, "answering": "X-Account" in request.headers}
        response = render(request, template, {**context(), **live})
    if polling:
        response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    patch_vary_headers(response, ["X-Live", "X-Live-Basis", "X-Live-Page"])
    return response


def already_has(request: HttpRequest, basis: str) -> bool:
    """Whether the page that asks was drawn from this same state, given to it as `basis`."""
    return request.headers.get("X-Live-Basis") == basis


def account_etag(request: HttpRequest, shown: object) -> str:
    """For a page of no one campaign. Logging in again changes the token that its forms need."""
    seen = request.get_full_path(), request.session.session_key, get_language(), last_restore()
    return f'"{digest((seen, shown))}"'
