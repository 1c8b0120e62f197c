from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.views import account_of
from campaigns.notices import inbox as notices
from campaigns.notices.facts import ReportToConfirm
from web.live import account_etag, live_page


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def inbox(request: HttpRequest) -> HttpResponse:
    """Opening a notice is a POST, because it marks it read."""
    account = account_of(request)
    if request.method == "POST":
        if opened := _number(request.POST, "open"):
            return redirect(notices.open_notice(account, opened))
        notices.mark_read(account, _number(request.POST, "up_to") or 0)
        return redirect("inbox")
    etag = account_etag(request, notices.mark(account))
    return live_page(request, "notices/inbox.html", etag, lambda: _context(request))


def _context(request: HttpRequest) -> dict[str, Any]:
    account, before = account_of(request), _number(request.GET, "before")
    shown, older = notices.page(account, before)
    return {
        "notices": shown,
        "confirmable": {
            notice.id: fact
            for notice in shown
            for fact in notice.facts[-1:]
            if isinstance(fact, ReportToConfirm) and fact.lineup and not notice.outdated
        },
        "older": older,
        "is_first_page": before is None,
        "could_get_mail": settings.MAIL_ENABLED and not account.email_confirmed,
    }


def _number(data: QueryDict, name: str) -> int | None:
    text = data.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 18 else None
