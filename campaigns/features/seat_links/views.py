"""Making personal links and their cards, and coming in by one."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.features.seat_links import service, sessions
from campaigns.models import Player
from campaigns.selectors.link_visitors import SeatVisitor
from campaigns.views.guards import Visit, campaign_page, telling_refusals
from campaigns.views.presence import own_seat
from web.guards.limits import limits
from web.links import shareable

OPEN = "campaigns/seat_links/open.html"
# How many cards an A4 sheet takes at each size that seat-cards.css has.
SHEETS = {"large": 12, "medium": 24}


@never_cache
@campaign_page("members", ("GET", "POST"))
def seat_link(visit: Visit, number: int) -> HttpResponse:
    player = own_seat(visit, number)
    if visit.posted is None:
        return visit.page("campaigns/seat_links/link.html", player=player, nonce=_nonce())
    with telling_refusals(visit.request):
        if "end" not in visit.posted:
            return _cards(visit, [player], reverse("seat_link", args=[visit.campaign.slug, number]))
        service.end_link(visit.campaign, visit.actor, number)
        messages.success(visit.request, _("The link no longer works."))
        if visit.viewer.link:
            return redirect("home")
    return visit.go_to("seat_link", number)


@never_cache
@campaign_page("organisers", ("GET", "POST"))
def seat_cards(visit: Visit) -> HttpResponse:
    players = visit.situation.with_accounts()
    if visit.posted is None:
        return visit.page("campaigns/seat_links/choose.html", players=players, nonce=_nonce())
    with telling_refusals(visit.request):
        chosen = [p for p in players if str(p.number) in visit.posted.getlist("seats")]
        if not chosen:
            raise ValidationError(_("Please tick the armies that need a card."))
        return _cards(visit, chosen, reverse("desk", args=[visit.campaign.slug]))
    return visit.go_to("seat_cards")


def _nonce() -> str:
    return get_random_string(64)


def _cards(visit: Visit, players: list[Player], back: str) -> HttpResponse:
    """The answer to the form itself, since the links are stored nowhere to redirect to."""
    request, seen = visit.request, {}
    for player in players:
        shown = visit.posted.get(f"made-{player.number}", "")
        seen[player.number] = int(shown[:9]) if shown.isdecimal() else player.links_made
    nonce = visit.posted.get("nonce") or _nonce()
    cards = service.make_cards(visit.campaign, visit.actor, seen, nonce)
    if visit.viewer.link:
        sessions.remember(request, cards[0].player)
    return visit.page(
        "campaigns/seat_links/cards.html",
        cards=[
            (card.player, shareable(request, reverse("open_seat_link", args=[card.token])))
            for card in cards
        ],
        size=next((size for size, most in SHEETS.items() if len(cards) <= most), "small"),
        back=back,
    )


@limits(each_request="links")
@require_http_methods(["GET", "HEAD", "POST"])
def open_seat_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST lets anyone in: a chat's preview of the link is a GET."""
    visitor = request.user
    try:
        player = service.find_seat(token)
        holds_it = visitor.is_authenticated and visitor.pk == player.account_id
        is_in = holds_it or (isinstance(visitor, SeatVisitor) and visitor.plays(player))
        if request.method != "POST":
            return render(request, OPEN, {"player": player, "is_in": is_in})
        if not is_in:
            sessions.remember(request, service.open_link(token))
            messages.success(request, _("Welcome. You command %(army)s.") % {"army": player})
    except Http404:
        return render(request, OPEN, status=404)
    return redirect(player.campaign)


@require_POST
def forget_seat_links(request: HttpRequest) -> HttpResponse:
    sessions.forget(request, only_ended="ended" in request.POST)
    return redirect("home")
