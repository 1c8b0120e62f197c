"""Handing a seat over."""

from django.urls import reverse
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint, RulesEndpoint
from campaigns.api.seats import SeatedArmy, seated_army
from campaigns.features.handovers import service
from campaigns.features.handovers.selector import find_handover, handover_of
from campaigns.models import Handover
from campaigns.selectors.state import CampaignState
from rulekit.refusal import Forbidden
from web.api.endpoint import operation
from web.guards.limits import limits
from web.links import shareable


class HandoverLink(Struct, frozen=True):
    """Both are null while the seat is not on offer."""

    token: str | None = None
    link: str | None = None


class OfferedSeat(Struct, frozen=True):
    slug: str
    name: str
    player: SeatedArmy


class HandoverLinkView(CampaignEndpoint):
    @operation(login=True)
    def get(self, number: int) -> HandoverLink:
        """The seat's hand-over link, for its holder or an organiser."""
        player = self.player(number)
        if not self.viewer.may_move_for(player):
            raise Forbidden("not_your_seat")
        if self.viewer.link:
            raise Forbidden("needs_account")
        return self._link(handover_of(player))

    @operation(status=201)
    def post(self, number: int) -> HandoverLink:
        """Makes a link that works once, and ends any earlier one."""
        return self._link(service.offer_seat(self.campaign, self.account, number))

    @operation()
    def delete(self, number: int) -> None:
        """Ends the link."""
        service.cancel_offer(self.campaign, self.account, number)

    def _link(self, offer: Handover | None) -> HandoverLink:
        if offer is None:
            return HandoverLink()
        path = reverse("take_seat", args=[offer.token])
        return HandoverLink(offer.token, shareable(self.request, path))


class SeatHolderView(CampaignEndpoint):
    @operation()
    def delete(self, number: int) -> None:
        """Frees the seat, dropping its unrevealed secrets."""
        service.free_seat(self.campaign, self.account, number)


@limits(each_request="links")
class OfferedSeatView(RulesEndpoint):
    @operation()
    def get(self, token: str) -> OfferedSeat:
        """The seat that a hand-over link offers."""
        player = find_handover(token).player
        campaign = player.campaign
        return OfferedSeat(campaign.slug, campaign.name, seated_army(player, to_member=False))

    @operation()
    def post(self, token: str) -> CampaignState:
        """Takes the seat, without its last holder's unrevealed secrets."""
        return self.fresh_state(service.accept_seat(token, self.account).campaign)
