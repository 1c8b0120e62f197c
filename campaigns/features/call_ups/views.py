from collections import Counter
from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.views import account_of
from campaigns.features.call_ups import selector, service
from campaigns.views.guards import telling_refusals
from web.forms import plain


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def call_ups(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        # One that is gone was answered on another page.
        with telling_refusals(request), suppress(Http404):
            _answer(request)
        return redirect("call_ups")
    found = selector.listed(account_of(request))
    callers = Counter(one.by for one in found if one.by and not one.accepted)
    insistent = [by for by, count in callers.items() if count > 1]
    return render(request, "campaigns/call_ups.html", {"call_ups": found, "insistent": insistent})


def _answer(request: HttpRequest) -> None:
    account = account_of(request)
    slug, role, by = (plain(request.POST.get(name, "")) for name in ("campaign", "role", "by"))
    if request.POST.get("answer") == "accept":
        service.accept(account, slug, role)
        messages.success(request, _("You have accepted."))
        return
    if by:
        service.decline_all_from(account, by)
    else:
        service.decline(account, slug, role)
    messages.success(request, _("You have declined."))
