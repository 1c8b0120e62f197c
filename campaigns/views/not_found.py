"""The site's 404, which is also all that an outsider sees of a private campaign."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import requires_csrf_token

from accounts.forms import LoginForm
from web.secret_addresses import is_secret

CAMPAIGN = re.compile(r"/campaigns/[\w-]+/", re.ASCII)


@requires_csrf_token
def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Drawn from the address alone, so that it never shows whether a campaign is there."""
    context: dict[str, Any] = {}
    # A request can fail before the middleware has said who made it.
    if hasattr(request, "user") and not request.user.is_authenticated:
        campaign = CAMPAIGN.match(request.path_info)
        back = request.get_full_path()
        if request.method == "POST" or is_secret(request):
            back = campaign[0] if campaign else reverse("home")
        context = {"form": LoginForm(request=request), "next": back, "may_be_private": campaign}
    return render(request, "404.html", context, status=404)
