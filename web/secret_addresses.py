"""A personal link's address is a password, so it must not travel beyond its own page."""

import logging
import re

from django.http import HttpRequest, HttpResponse

from web.guards.policy import View

PERSONAL_LINK = re.compile(r"/play/[\w-]{20,}")


def is_secret(request: HttpRequest) -> bool:
    return PERSONAL_LINK.match(request.path_info) is not None


def keep_to_the_page(view: View) -> View:
    """Middleware, so that a refusal's page at such an address is covered too."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = view(request)
        if is_secret(request):
            # With "no-referrer" a form's Origin is null, which fails the CSRF check.
            response["Referrer-Policy"] = "strict-origin"
            response["Cache-Control"] = "no-store"
            response["X-Robots-Tag"] = "noindex"
        return response

    return respond


class DiscreetFormatter(logging.Formatter):
    """Django logs the address of a request that fails."""

    def format(self, record: logging.LogRecord) -> str:
        return PERSONAL_LINK.sub("/play/…", super().format(record))
