"""Pages that follow other people's moves. static/js/live.js asks for them again, with an ETag."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import resolve
from django.utils.cache import get_conditional_response, patch_vary_headers

View = Callable[..., HttpResponse]


def live_page(
    request: HttpRequest, template: str, etag: str, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """An unchanged poll is answered before `context` is called, so it costs almost nothing."""
    polling = "X-Live" in request.headers
    response = get_conditional_response(request, etag) if polling else None
    if response is None:
        live = {"etag": etag, "polling": polling, "answering": "X-Live-Page" in request.headers}
        response = render(request, template, {**context(), **live})
    if polling:
        response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    patch_vary_headers(response, ["X-Live", "X-Live-Basis", "X-Live-Page"])
    return response


def already_has(request: HttpRequest, basis: str) -> bool:
    """Whether the page that asks was drawn from this same state, given to it as `basis`."""
    return request.headers.get("X-Live-Basis") == basis


def in_one_trip(view: View) -> View:
    """For a view that redirects after a POST: a script is given the page, not the way to it.

    Only a redirect to the page that the script is on is followed, and that page's own view
    decides what the reader may see.
    """

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        if not isinstance(response, HttpResponseRedirect):
            return response
        target = urlsplit(response.url)
        if target.netloc or target.path != request.headers.get("X-Live-Page"):
            return response
        page = _get(request, target.path, target.query)
        page["Content-Location"] = response.url
        page.cookies.update(response.cookies)
        return page

    return answer


def _get(posted: HttpRequest, path: str, query: str) -> HttpResponse:
    """The copy shares the reader, their session and the messages just left for them."""
    request = copy(posted)
    prefix = posted.path.removesuffix(posted.path_info)
    request.method, request.path, request.path_info = "GET", path, path.removeprefix(prefix)
    request.META = {**posted.META, "REQUEST_METHOD": "GET", "QUERY_STRING": query}
    request.GET = QueryDict(query)
    request.resolver_match = match = resolve(request.path_info)
    return match.func(request, *match.args, **match.kwargs)
