"""Lists of campaigns, and adding to them."""

from datetime import datetime

from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec import Struct

from accounts.endpoint import AccountEndpoint
from campaigns.api.base import RulesEndpoint
from campaigns.models import Campaign, Visibility
from campaigns.rules.moves import Phase
from campaigns.rules.offers import Duty
from campaigns.selectors.access import public_campaigns
from campaigns.selectors.overview import Glance, overview
from campaigns.selectors.state import CampaignState
from campaigns.services.setup import create_campaign, create_series, delete_as_owner
from campaigns.services.specs import NewCampaign, NewSeries
from rulekit.refusal import Forbidden, Malformed
from web.api.endpoint import operation
from web.api.paging import Cursor, Page, PageSize, next_page
from web.guards.limits import FILE_BYTES, limits


class MyCampaign(Struct, frozen=True):
    """It waits for `duty` from the caller as a player, and for `chore` as an organiser."""

    slug: str
    name: str
    visibility: Visibility
    phase: Phase
    turn: int
    paused: bool
    player: int | None
    is_organiser: bool
    duty: Duty | None
    owes_list: bool
    chore: str | None
    due: datetime | None


class PublicCampaign(Struct, frozen=True):
    slug: str
    name: str
    phase: Phase
    turn: int


class PublicQuery(Struct, frozen=True):
    offset: Cursor = 0
    size: PageSize = 50


@limits(most_bytes=FILE_BYTES)
class CampaignsView(RulesEndpoint):
    @operation(login=True)
    def get(self) -> list[MyCampaign]:
        """The campaigns that the caller plays or organises; first, those waiting for them."""
        return [_mine(glance) for glance in overview(self.account)]

    @operation(status=201)
    def post(self, body: NewCampaign) -> CampaignState:
        """An organiser creates a campaign, in its lobby."""
        campaign = create_campaign(self.account, body)
        self.headers["Location"] = reverse("api:campaign", args=[campaign.slug])
        return self.fresh_state(campaign)


@limits(each_write="events")
class SeriesView(RulesEndpoint):
    @operation(status=201)
    def post(self, body: NewSeries) -> CampaignState:
        """Any account creates a series, in its lobby, and becomes its organiser."""
        campaign = create_series(self.account, body)
        self.headers["Location"] = reverse("api:campaign", args=[campaign.slug])
        return self.fresh_state(campaign)


class PublicCampaignsView(AccountEndpoint):
    @operation()
    def get(self, query: PublicQuery) -> Page[PublicCampaign]:
        """The public campaigns that a site organiser made, newest first."""
        end = query.offset + query.size
        rows = list(public_campaigns()[query.offset : end + 1])
        return Page(
            [PublicCampaign(c.slug, c.name, Phase(c.phase), c.turn) for c in rows[: query.size]],
            next_page(self.request, "offset", end) if len(rows) > query.size else None,
        )


class CampaignNamed(Struct, frozen=True, forbid_unknown_fields=True):
    """The campaign's `name`, as a confirmation."""

    name: str


class OwnersDeletionView(RulesEndpoint):
    admits_links = True

    @operation()
    def post(self, slug: str, body: CampaignNamed) -> None:
        """The site's owner deletes any campaign, at any stage, for good."""
        if not self.account.is_superuser:
            raise Forbidden("owner_only")
        campaign = get_object_or_404(Campaign, slug=slug)
        if body.name != campaign.name:
            raise Malformed("wrong_name")
        delete_as_owner(campaign, self.account)


def _mine(glance: Glance) -> MyCampaign:
    campaign = glance.campaign
    return MyCampaign(
        slug=campaign.slug,
        name=campaign.name,
        visibility=Visibility(campaign.visibility),
        phase=Phase(campaign.phase),
        turn=campaign.turn,
        paused=campaign.paused_at is not None,
        player=glance.seat.number if glance.seat else None,
        is_organiser=glance.is_organiser,
        duty=glance.duty,
        owes_list=glance.owes_list,
        chore=glance.chore,
        due=glance.due,
    )
