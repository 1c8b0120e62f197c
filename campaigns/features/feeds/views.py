from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.views import account_of
from campaigns.features.feeds.selector import calendar_of, feed_address
from campaigns.features.feeds.service import remove_feed, renew_feed
from campaigns.models import CalendarFeed
from web.links import shareable


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def calendar(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if request.method != "POST":
        address = feed_address(request, account)
        webcal = address and "webcal:" + address.partition(":")[2]
        return render(request, "campaigns/calendar.html", {"address": address, "webcal": webcal})
    if "remove" in request.POST:
        remove_feed(account)
        messages.success(request, _("Your calendar feed is off."))
    else:
        renew_feed(account)
        messages.success(request, _("Here is your new address. No earlier one works."))
    return redirect("calendar")


@never_cache
@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    feed = get_object_or_404(CalendarFeed, token=token, account__is_active=True)
    with translation.override(feed.language):
        body = calendar_of(feed.account, shareable(request, "/").rstrip("/"))
    return HttpResponse(body, content_type="text/calendar; charset=utf-8")
