"""Refuses a request that is too large or too frequent, before its body is read."""

from hashlib import sha256
from typing import Any
from unicodedata import normalize
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from rulekit.text import MB
from web.guards.limits import ANONYMOUS_BYTES, ORDINARY_BYTES, limits, limits_of
from web.guards.policy import View
from web.guards.rates import network_of, spend
from web.problems import Problem
from web.sizes import word_size
from web.visitors import known_as


class FileTooLarge(Problem):
    """Told on the page of the form that sent it, where another can be chosen."""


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
                _check_size(request, declared, is_api)
                _count_write(request, declared)
        except Problem as problem:
            if is_api:
                return problem.response()
            return _back_to_the_form(request, problem) or _page(request, problem)
        return None


def _check_size(request: HttpRequest, declared: limits, is_api: bool) -> None:
    # Django never reads past the declared length.
    try:
        size = int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return
    if size <= ANONYMOUS_BYTES:
        return
    # The API refuses a false token before it reads the body.
    token = request.headers.get("Authorization", "").lower().startswith("token ")
    if not ((token and is_api) or known_as(request.user)):
        detail = _("The request is larger than the limit of %(limit)s for someone not logged in.")
        raise Problem(413, "too_large", detail % {"limit": word_size(ANONYMOUS_BYTES)})
    most = declared.most_bytes
    if size <= most:
        return
    if most > ORDINARY_BYTES and request.content_type == "multipart/form-data":
        # The body's limit leaves room for the form around the file, which is not its sender's care.
        limit = word_size(declared.file_megabytes * MB or most - MB)
        detail = _("This file is larger than the limit of %(limit)s.") % {"limit": limit}
        raise FileTooLarge(413, "too_large", detail)
    detail = _("The request is larger than the limit of %(limit)s.")
    raise Problem(413, "too_large", detail % {"limit": word_size(most)})


def _back_to_the_form(request: HttpRequest, problem: Problem) -> HttpResponse | None:
    came_from = request.headers.get("Referer", "")
    if not isinstance(problem, FileTooLarge):
        return None
    if not url_has_allowed_host_and_scheme(came_from, request.get_host()):
        return None
    page = urlsplit(came_from)._replace(scheme="", netloc="").geturl()
    if not url_has_allowed_host_and_scheme(page, None):
        return None
    messages.error(request, problem.detail)
    return HttpResponseRedirect(page)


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
