"""Refuses a request that is too large or too frequent, before its body is read."""

from hashlib import sha256
from typing import Any
from unicodedata import normalize

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from salient.api.errors import Problem
from salient.guards.policy import View
from salient.guards.rates import network_of, spend

ANONYMOUS_BYTES = 256 * 1024
ORDINARY_BYTES = 2 * 1024 * 1024
# The largest of all: a campaign's archive, sent from its page, and the form around it.
ARCHIVE_BYTES = 201 * 1024 * 1024

# Routes that take a file or a whole map.
TAKE_FILES = {
    "add_photo",
    "attach_list",
    "create_campaign",
    "edit_list",
    "import_campaign",
    "maps",
    "sketch",
    "api:archives",
    "api:attached-lists",
    "api:campaigns",
    "api:library",
    "api:list-files",
    "api:map-imports",
    "api:map-pictures",
    "api:map-sketch",
    "api:photos",
}
# Routes with a secret in their address, where looking counts too.
LINKS = {
    "confirm_address",
    "invitation",
    "join_table",
    "owner_setup",
    "reset_password",
    "take_seat",
    "api:claim",
    "api:invitation",
    "api:join",
    "api:offered-seat",
    "api:table-guest",
}
# The limit that a write to each route spends.
WRITES = {
    "account_login": "login",
    "api:deletion": "login",
    "account_signup": "signup",
    "open_table": "tables",
    "tournament_round": "tables",
    "api:round-tables": "tables",
    "api:tables": "tables",
    "create_series": "events",
    "new_tournament": "events",
    "api:series": "events",
    "api:tournaments": "events",
    "forgotten_password": "mail",
    "preferences": "mail",
    "send_confirmation": "mail",
    "api:confirmation": "mail",
    "api:preferences": "mail",
}
# Pages whose form makes an account for a visitor who has none.
SIGN_UP_ON = {"invitation", "take_seat"}


class Gate:
    """Middleware. It goes before Django's CSRF check, which reads the body."""

    def __init__(self, view: View) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.view(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match
        route = request.resolver_match.view_name
        try:
            if route in LINKS:
                spend("links", network_of(request))
            if request.method not in ("GET", "HEAD"):
                _check_size(request, route)
                _count_write(request, route)
        except Problem as problem:
            return problem.response() if route.startswith("api:") else _page(request, problem)
        return None


def _check_size(request: HttpRequest, route: str) -> None:
    # Django never reads past the declared length.
    try:
        size = int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return
    if size <= ANONYMOUS_BYTES:
        return
    # The API refuses a false token before it reads the body.
    token = request.headers.get("Authorization", "").lower().startswith("token ")
    if (token and route.startswith("api:")) or request.user.is_authenticated:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if route in TAKE_FILES else ORDINARY_BYTES
        if route == "import_campaign":
            most = ARCHIVE_BYTES
        detail = _("The request is larger than the limit of %(limit)s.")
    else:
        most = ANONYMOUS_BYTES
        detail = _("The request is larger than the limit of %(limit)s for someone not logged in.")
    if size > most:
        raise Problem(413, "too_large", detail % {"limit": filesizeformat(most)})


def _count_write(request: HttpRequest, route: str) -> None:
    if name := WRITES.get(route):
        spend(name, network_of(request))
    if route in SIGN_UP_ON and not request.user.is_authenticated:
        spend("signup", network_of(request))
    elif route == "account_login":
        _count_guess(request.POST.get("login", ""))
    elif route in ("account_change_password", "delete_account") and request.user.is_authenticated:
        _count_guess(request.user.get_username())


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
