from functools import cached_property
from typing import Any, NoReturn

from django.http import Http404
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.endpoint import AccountEndpoint
from accounts.models import User
from campaigns.models import Campaign, Player
from campaigns.selectors.access import Actor, Viewer, Visitor, find
from campaigns.selectors.link_visitors import SeatVisitor
from campaigns.selectors.situation import Situation, read
from campaigns.selectors.state import CampaignState, campaign_state
from campaigns.wording.refusals import word_refusal
from rulekit.refusal import Forbidden, Refusal


class RulesEndpoint(AccountEndpoint):
    """A route that the rules of campaigns may refuse."""

    @property
    def account(self) -> User:
        """For all that a personal link may not do."""
        if isinstance(self.request.user, SeatVisitor):
            raise Forbidden("needs_account")
        return super().account

    @property
    def actor(self) -> Actor:
        """For playing a seat."""
        return self.request.user if isinstance(self.request.user, SeatVisitor) else self.account

    def word_refusal(self, refusal: Refusal) -> str:
        return word_refusal(refusal)

    def fresh_state(self, campaign: Campaign) -> CampaignState:
        """After a change, which may have been to the caller's own seat or role."""
        campaign, viewer = find(campaign.slug, self.actor)
        return campaign_state(read(campaign), viewer)


class CampaignEndpoint(RulesEndpoint):
    """A route under `campaigns/<slug>/`. An outsider gets a 404 before their request is read."""

    campaign: Campaign
    viewer: Viewer
    needs_map = False
    admits_links = True

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.locate(kwargs["slug"], request.user)

    def locate(self, slug: str, visitor: Visitor) -> None:
        self.campaign, self.viewer = find(slug, visitor)
        if self.needs_map and self.campaign.is_series:
            raise Http404

    def permission_denied(self, request: Request, *args: Any, **kwargs: Any) -> NoReturn:
        if request.method in SAFE_METHODS:
            # Reading a private campaign is a 404 on every route, even those that need a login.
            find(self.kwargs["slug"], request.user)
        super().permission_denied(request, *args, **kwargs)

    def word_refusal(self, refusal: Refusal) -> str:
        # The services name the players in their refusals; the rules, asked directly, cannot.
        if refusal.context is None and "situation" in vars(self):
            refusal.context = self.situation.names
        return super().word_refusal(refusal)

    @cached_property
    def situation(self) -> Situation:
        return read(self.campaign)

    def player(self, number: int) -> Player:
        if number not in self.situation.players:
            raise Http404
        return self.situation.players[number]

    def require_organiser(self) -> None:
        """For reads. The services check each write themselves, under the lock."""
        if not self.viewer.is_organiser:
            raise Forbidden("organisers_only")
