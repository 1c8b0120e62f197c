"""Refuses a request that is too large or too frequent, before its body is read."""

from hashlib import sha256
from typing import Any
from unicodedata import normalize

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from web.guards.limits import ANONYMOUS_BYTES, limits, limits_of
from web.guards.policy import View
from web.guards.rates import network_of, spend
from web.problems import Problem
from web.visitors import known_as


class Gate:
    """Middleware. It goes before Django's CSRF check, which reads the body."""

    def __init__(self, view: View) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.view(request)

    def process_view(self, request: HttpRequest, view: View, *rest: Any) -> HttpResponse | None:
        assert request.resolver_match
        declared, is_api = limits_of(view), request.resolver_match.namespace == "api"
        try:
            if declared.each_request:
                spend(declared.each_request, network_of(request))
            if request.method not in ("GET", "HEAD"):
                _check_size(request, declared.most_bytes, is_api)
                _count_write(request, declared)
        except Problem as problem:
            return problem.response() if is_api else _page(request, problem)
        return None


def _check_size(request: HttpRequest, most: int, is_api: bool) -> None:
    # Django never reads past the declared length.
    try:
        size = int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return
    if size <= ANONYMOUS_BYTES:
        return
    # The API refuses a false token before it reads the body.
    token = request.headers.get("Authorization", "").lower().startswith("token ")
    if (token and is_api) or known_as(request.user):
        detail = _("The request is larger than the limit of %(limit)s.")
    else:
        most = ANONYMOUS_BYTES
        detail = _("The request is larger than the limit of %(limit)s for someone not logged in.")
    if size > most:
        raise Problem(413, "too_large", detail % {"limit": filesizeformat(most)})


def _count_write(request: HttpRequest, declared: limits) -> None:
    if declared.each_write:
        spend(declared.each_write, network_of(request))
    if declared.visitors_write and not request.user.is_authenticated:
        spend(declared.visitors_write, network_of(request))
    if declared.password_of and (username := declared.password_of(request)) is not None:
        _count_guess(username)


def _count_guess(username: str) -> None:
    """By account, so that guessing from many addresses gains nothing."""
    # Databases differ on which letters match, so fold at least as much as any of them.
    folded = normalize("NFKC", username).strip().upper().casefold()
    spend("password", sha256(folded.encode(errors="replace")).hexdigest())


def _page(request: HttpRequest, problem: Problem) -> HttpResponse:
    response = render(request, "refused.html", {"problem": problem}, status=problem.status)
    response["Cache-Control"] = "no-store"
    if problem.retry_after:
        response["Retry-After"] = problem.retry_after
    return response
