from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from campaigns.notices import inbox
from campaigns.selectors.access import public_campaigns
from campaigns.selectors.call_ups import for_home_page, unanswered
from campaigns.selectors.overview import Glance, overview
from campaigns.wording.orders import CHORES, DUTIES
from web.live import account_etag, live_page

PUBLIC_SHOWN = 20


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "campaigns/home.html", _context([]))
    account = request.user
    waiting = set(unanswered(account).values_list("campaign", flat=True))
    etag = account_etag(request, (inbox.mark(account), len(waiting)))

    def context() -> dict[str, Any]:
        glances = overview(account, for_home_page(account))
        # Anybody can make a series that waits for this person, so those come last.
        glances.sort(key=lambda g: g.campaign.pk in waiting and not g.campaign.by_site_organiser)
        return _context(glances) | {"called_up": len(waiting)}

    return live_page(request, "campaigns/home.html", etag, context)


def _context(glances: list[Glance]) -> dict[str, Any]:
    mine = [
        {"glance": g, "duty": g.duty and DUTIES[g.duty][0], "chore": g.chore and CHORES[g.chore]}
        for g in glances
    ]
    others = public_campaigns().exclude(pk__in=[glance.campaign.pk for glance in glances])
    return {"mine": mine, "public": others[:PUBLIC_SHOWN]}
