"""The link that organisers share, and what its holders can do with its token."""

from typing import Any

from django.urls import reverse
from msgspec import Struct
from rest_framework.request import Request

from campaigns.api.base import CampaignEndpoint, RulesEndpoint
from campaigns.api.seats import SeatedArmy, seated_army
from campaigns.models import Campaign
from campaigns.rules.moves import Number, Phase
from campaigns.selectors.access import find_invitation
from campaigns.selectors.link_visitors import opened_links
from campaigns.selectors.state import CampaignState
from campaigns.services import seats
from campaigns.services.specs import Army
from web.api.endpoint import operation
from web.guards.limits import limits
from web.links import shareable


class InvitationLink(Struct, frozen=True):
    token: str
    link: str


class Invitation(Struct, frozen=True):
    """A seat that nobody holds can be claimed. `player` is the caller's seat, if they have one."""

    slug: str
    name: str
    description: str
    phase: Phase
    capacity: int
    players: list[SeatedArmy]
    player: int | None


class SeatClaim(Struct, frozen=True, forbid_unknown_fields=True):
    player: Number


class InvitationLinkView(CampaignEndpoint):
    @operation(login=True)
    def get(self) -> InvitationLink:
        """The invitation, for organisers to share."""
        self.require_organiser()
        return self._link(self.campaign.invitation)

    @operation()
    def post(self) -> InvitationLink:
        """An organiser makes a new invitation, which ends the old one."""
        return self._link(seats.renew_invitation(self.campaign, self.account))

    def _link(self, token: str) -> InvitationLink:
        return InvitationLink(token, shareable(self.request, reverse("invitation", args=[token])))


class TokenEndpoint(RulesEndpoint):
    """A route under `invitations/<token>/`, where the token stands in for membership."""

    campaign: Campaign

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.campaign = find_invitation(kwargs["token"])


@limits(each_request="links")
class InvitationView(TokenEndpoint):
    @operation()
    def get(self) -> Invitation:
        """What an invitation is to."""
        campaign, caller = self.campaign, self.request.user.pk
        players = list(campaign.players.all())
        return Invitation(
            slug=campaign.slug,
            name=campaign.name,
            description=campaign.description,
            phase=Phase(campaign.phase),
            capacity=campaign.capacity,
            players=[seated_army(player, to_member=False) for player in players],
            player=next((p.number for p in players if caller and p.account_id == caller), None),
        )


@limits(each_request="links")
class JoinView(TokenEndpoint):
    @operation(status=201)
    def post(self, token: str, body: Army) -> CampaignState:
        """Takes a new seat."""
        seats.join(self.campaign, self.account, token, body)
        return self.fresh_state(self.campaign)


@limits(each_request="links")
class ClaimView(TokenEndpoint):
    @operation()
    def post(self, token: str, body: SeatClaim) -> CampaignState:
        """Takes a seat that nobody holds, or one that this session plays by its personal link."""
        links = opened_links(self.request.session)
        seats.claim(self.campaign, self.account, token, body.player, links)
        return self.fresh_state(self.campaign)
