"""What a request is told when the database cannot be reached."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from web.problems import RETRY_SECONDS, unavailable


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, so it also covers middleware, and costs a sound request nothing."""
    if not isinstance(sys.exc_info()[1], OperationalError | InterfaceError):
        return defaults.server_error(request)
    if request.path_info.startswith("/api/"):
        return unavailable().response()
    # Without the request, whose account would be looked up in the database.
    page = render_to_string("503.html")
    return HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
