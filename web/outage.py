"""What a request is told when the database cannot be reached, or cannot be written to."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from web import disk
from web.problems import RETRY_SECONDS, Problem, unavailable


def outage_for(error: BaseException | None) -> Problem | None:
    if found := disk.fault_behind(error):
        disk.remember(found)
        if found == "disk_full":
            detail = _("The site’s disk is full, so this was not saved. Tell the site’s owner.")
        else:
            detail = _(
                "The site’s data is read-only, so this was not saved. Tell the site’s owner."
            )
        return Problem(503, found, detail)
    return unavailable() if isinstance(error, OperationalError | InterfaceError) else None


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, so it also covers middleware, and costs a sound request nothing."""
    if (problem := outage_for(sys.exc_info()[1])) is None:
        return defaults.server_error(request)
    if request.path_info.startswith("/api/"):
        return problem.response()
    # Without the request, whose account would be looked up in the database.
    page = render_to_string("503.html", {"unsaved": problem.code != "unavailable" and problem})
    return HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
