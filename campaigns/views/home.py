from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from campaigns.selectors.access import public_campaigns
from campaigns.selectors.overview import overview
from campaigns.wording.orders import CHORES, DUTIES

PUBLIC_SHOWN = 20


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    glances = overview(request.user) if isinstance(request.user, User) else []
    mine = [
        {"glance": g, "duty": g.duty and DUTIES[g.duty][0], "chore": g.chore and CHORES[g.chore]}
        for g in glances
    ]
    others = public_campaigns().exclude(pk__in=[glance.campaign.pk for glance in glances])
    return render(request, "campaigns/home.html", {"mine": mine, "public": others[:PUBLIC_SHOWN]})
