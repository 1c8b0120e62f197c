"""The server's half of static/js/outbox.js, which sends forms without leaving the page."""

from collections.abc import Callable
from copy import copy
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render

from web import presses
from web.visitors import known_as


class Outbox:
    """Middleware. It goes after the CSRF check and the messages, and serves every view."""

    def __init__(self, view: Callable[[HttpRequest], HttpResponse]) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.view(request)
        if key := getattr(request, "press", None):
            presses.finish(key, request, response)
        if "X-Account" in request.headers and isinstance(response, HttpResponseRedirect):
            return self.in_one_trip(request, response)
        if request.method == "POST" and presses.was_taken(request, response):
            # Tells the next page that the form's draft can go.
            response.set_cookie("taken", "1", max_age=60, samesite="Lax")
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match
        if request.method != "POST" or request.resolver_match.namespace == "api":
            return None
        account = str(known_as(request.user) or "visitor")
        if request.headers.get("X-Account", account) != account:
            # It was queued for somebody who is no longer the one logged in.
            return HttpResponse(status=401)
        if (key := presses.key_of(request)) is None:
            return None
        if (answer := presses.begin(key)) is None:
            request.press = key  # type: ignore[attr-defined]
        return answer

    def in_one_trip(self, request: HttpRequest, redirect: HttpResponseRedirect) -> HttpResponse:
        """The script's own page, if the redirect leads there. Otherwise only the messages."""
        target, here = urlsplit(redirect.url), request.headers.get("X-Live-Page")
        if not target.netloc and target.path == here:
            page = self.view(_get(request, target.path, target.query))
        else:
            page = render(request, "outbox_answer.html")
            # A script that is waiting goes on to that page, which then shows them.
            messages.get_messages(request).used = here is None  # type: ignore[union-attr]
        page["Content-Location"] = redirect.url
        page.cookies.update(redirect.cookies)
        return page


def _get(posted: HttpRequest, path: str, query: str) -> HttpRequest:
    """The copy shares the reader, their session and the messages just left for them."""
    request = copy(posted)
    prefix = posted.path.removesuffix(posted.path_info)
    request.method, request.path, request.path_info = "GET", path, path.removeprefix(prefix)
    request.META = {**posted.META, "REQUEST_METHOD": "GET", "QUERY_STRING": query}
    request.GET = QueryDict(query)
    return request
