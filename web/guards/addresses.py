"""A request under an address that the site was not told of is told which setting to change."""

import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import csrf

from web.guards.policy import View
from web.problems import Problem

log = logging.getLogger(__name__)


def known_host(view: View) -> View:
    """Middleware. It goes before Django's own check, and after the choice of language."""

    def respond(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            host = request.META.get("HTTP_HOST", "")
            if not (name := split_domain_port(host)[0]):
                raise
            log.warning("Refused the host %s: see SALIENT_URL and SALIENT_ALLOWED_HOSTS", name)
            scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
            lines = [
                _("This site has not been told that %(host)s is its name.") % {"host": name},
                _how_to_set(f"{scheme}://{host}"),
                _("To keep its address and add this name, put %(host)s in SALIENT_ALLOWED_HOSTS.")
                % {"host": name},
            ]
            if request.path_info.startswith("/api/"):
                return Problem(400, "unknown_host", " ".join(lines)).response()
            return _page(lines, 400)
        return view(request)

    return respond


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if lines := origin_mismatch(request):
        return _page([*lines, _("Nothing was changed.")], 403)
    return csrf.csrf_failure(request, reason)


def origin_mismatch(request: HttpRequest) -> list[str]:
    """What to say if the browser was at one address and a proxy presented another."""
    origin = request.headers.get("Origin", "")
    seen = f"{request.scheme}://{request.get_host()}"
    if not origin.startswith(("http://", "https://")) or origin in (
        seen,
        *settings.CSRF_TRUSTED_ORIGINS,
    ):
        return []
    told = _("This was sent from %(origin)s, but reached the site as %(seen)s.")
    return [
        told % {"origin": origin, "seen": seen},
        _("If the first is somebody else’s site, it was right to refuse."),
        _how_to_set(origin),
    ]


def _how_to_set(address: str) -> str:
    if "SALIENT_URL" in settings.GIVEN_VARIABLES:
        cure = _(
            "If you run this site and %(address)s is its address, change SALIENT_URL to that, "
            "and restart it."
        )
    else:
        cure = _(
            "If you run this site and %(address)s is its address, save that as the public address "
            "on its Site page, from the computer that runs it. Or set SALIENT_URL, and restart it."
        )
    return cure % {"address": address}


def _page(lines: list[str], status: int) -> HttpResponse:
    # Without the request, or the page would offer a change of language that must fail too.
    return HttpResponse(render_to_string("unknown_address.html", {"lines": lines}), status=status)
