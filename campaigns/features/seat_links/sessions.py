"""What a browser remembers of the links that it has opened."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse

from campaigns.models import Player
from campaigns.selectors.link_visitors import SESSION_KEY, SeatVisitor, opened_links
from web.guards.policy import View


def recognise_links(view: View) -> View:
    """Middleware. A browser that is logged in is its account, whatever links it has opened."""

    def respond(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated and (digests := opened_links(request.session)):
            request.user = SeatVisitor(digests)
        return view(request)

    return respond


def remember(request: HttpRequest, player: Player) -> None:
    """One seat for each campaign. Links that have ended are forgotten on the way."""
    held = request.user.seats if isinstance(request.user, SeatVisitor) else []
    if request.user.is_authenticated:
        logout(request)
    seats = [player if seat == player else seat for seat in held]
    others = [seat for seat in held if seat.campaign_id != player.campaign_id]
    if player not in held:
        # The first names the visitor: a borrowed phone must not send another army's moves.
        seats = [*others, player] if others == held else [player, *others]
        request.session.cycle_key()
    request.session[SESSION_KEY] = [seat.link_digest for seat in seats]
    request.user = SeatVisitor(opened_links(request.session))


def forget(request: HttpRequest, only_ended: bool = False) -> None:
    if isinstance(request.user, SeatVisitor):
        request.session[SESSION_KEY] = request.user.digests if only_ended else []
