"""Handing a seat over, and taking one."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.forms import SignupForm
from accounts.models import User
from campaigns.features.handovers import service
from campaigns.features.handovers.selector import find_handover, handover_of
from campaigns.rules.moves import Phase
from campaigns.selectors.situation import read
from campaigns.views import panels
from campaigns.views.guards import Visit, campaign_page, telling_refusals
from campaigns.views.invitations import replacing_invitation
from campaigns.views.presence import own_seat
from web.guards.limits import limits
from web.links import shareable

TAKE = "campaigns/presence/take_seat.html"


@campaign_page("members", ("GET", "POST"))
def hand_over(visit: Visit, number: int) -> HttpResponse:
    # Not by a personal link, which would give the army to an account for good.
    player, request, account = own_seat(visit, number), visit.request, visit.account
    if visit.posted is None:
        offer = handover_of(player)
        link = offer and shareable(request, reverse("take_seat", args=[offer.token]))
        return visit.page("campaigns/presence/hand_over.html", player=player, link=link)
    with telling_refusals(request):
        match visit.posted.get("do"):
            case "offer":
                service.offer_seat(visit.campaign, account, number)
            case "cancel":
                service.cancel_offer(visit.campaign, account, number)
                messages.success(request, _("The link no longer works."))
            case "free":
                with replacing_invitation(visit) as wanted:
                    service.free_seat(visit.campaign, account, number, wanted)
                messages.success(request, _("The seat of %(army)s is free.") % {"army": player})
                return visit.go_to("desk") if visit.viewer.is_organiser else redirect("home")
    return visit.go_to("hand_over", number)


@limits(each_request="links", visitors_write="signup")
@require_http_methods(["GET", "HEAD", "POST"])
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    try:
        player = find_handover(token).player
    except Http404:
        return render(request, TAKE, status=404)
    campaign, account = player.campaign, request.user
    situation = read(campaign)
    battle = situation.game.engagements().get(player.number)
    context = {
        "invited_to": campaign,
        "player": situation.players.get(player.number, player),
        "row": battle and panels.battle_row(situation, battle),
    }
    if campaign.phase == Phase.FINISHED:
        return render(request, TAKE, context)
    if not isinstance(account, User):
        signup = SignupForm(request.POST if request.method == "POST" else None)
        if signup.is_valid():
            login(request, signup.save(request))
            return redirect(request.path)
        return render(request, TAKE, {**context, "signup": signup})
    if request.method == "POST":
        with telling_refusals(request):
            service.accept_seat(token, account)
            messages.success(request, _("Welcome. You command %(army)s.") % {"army": player})
            if battle and battle.status in ("reported", "disputed"):
                return redirect("battle", campaign.slug, battle.id)
            return redirect(campaign)
    held = next((p for p in situation.players.values() if p.account_id == account.pk), None)
    return render(request, TAKE, {**context, "held": held})
