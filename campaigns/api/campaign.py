"""One campaign: its state, settings, map and starting position, and the moves made in it."""

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request

from campaigns.api.base import CampaignEndpoint
from campaigns.rules.moves import Move
from campaigns.selectors.access import Visitor, etag, etag_for_token
from campaigns.selectors.loaded_maps import map_in_play
from campaigns.selectors.situation import options_of
from campaigns.selectors.state import CampaignState, as_of, campaign_state
from campaigns.services import setup
from campaigns.services.maps import replace_map
from campaigns.services.play import make_move
from campaigns.services.specs import Position, SettingsChanges
from mapgraph.native import Map, carrying
from web.api.authentication import accepted_digest, count_token
from web.api.endpoint import operation
from web.guards.limits import FILE_BYTES, limits
from web.seen import digest


class CampaignView(CampaignEndpoint):
    def perform_authentication(self, request: Request) -> None:
        """The one way round knox, for polls that find nothing new. Most requests are those."""
        polling = self.contract.etag and "HTTP_IF_NONE_MATCH" in request.META
        if polling and (digest := accepted_digest(request)):
            tag = etag_for_token(self.kwargs["slug"], digest)
            if tag and self.caller_has(tag):
                count_token(digest)
                self.stop_if_unchanged(tag)
        super().perform_authentication(request)

    def locate(self, slug: str, visitor: Visitor) -> None:
        super().locate(slug, visitor)
        if self.contract.etag:
            # Before the rest of the campaign is loaded.
            self.stop_if_unchanged(etag(self.campaign, self.viewer))

    @operation(etag=True)
    def get(self) -> CampaignState:
        """The campaign as the caller may see it. Poll it with `If-None-Match`."""
        situation = self.situation
        self.stop_if_unchanged(etag(situation.campaign, as_of(situation, self.viewer)))
        return campaign_state(situation, self.viewer)

    @operation()
    def patch(self, body: SettingsChanges) -> CampaignState:
        """An organiser changes settings. `options` and `schedule` are each replaced whole."""
        setup.change_settings(self.campaign, self.account, body)
        return self.fresh_state(self.campaign)

    @operation()
    def delete(self) -> None:
        """An organiser deletes a campaign that has not started."""
        setup.delete_campaign(self.campaign, self.account)


class MoveQuery(Struct, frozen=True):
    version: int | None = None


class MovesView(CampaignEndpoint):
    @operation(headers={"Idempotency-Key": "A move sent again with the same key applies once."})
    def post(self, body: Move, query: MoveQuery) -> CampaignState:
        """Makes one move. An organiser may add `player` to move for any seat.

        With `version`, it is refused as `stale` unless the campaign is still at that version.
        """
        key = self.request.headers.get("Idempotency-Key", "")
        after = make_move(self.campaign, self.actor, body, key, version=query.version)
        return campaign_state(after, self.viewer)


class MapQuery(Struct, frozen=True):
    strict: bool = False


class StateOnNewMap(CampaignState, frozen=True, kw_only=True):
    """`lost` says what the starting position and the seasons have lost with the old map."""

    lost: list[str]


@limits(most_bytes=FILE_BYTES)
class MapView(CampaignEndpoint):
    needs_map = True

    @operation(etag=True)
    def get(self) -> Map:
        """The map in play, with no hidden sector. Owners and today's sites are in the state."""
        campaign = self.campaign
        flipped = tuple((a, b) for a, b in campaign.flipped_borders)
        shown = map_in_play(campaign.map_digest, tuple(campaign.hidden), flipped)
        kinds = options_of(campaign).site_kinds
        self.stop_if_unchanged(f'"{shown.key}{digest(kinds) if kinds else ""}"')
        return carrying(shown.native, kinds)

    @operation()
    def put(self, body: Map, query: MapQuery) -> StateOnNewMap:
        """An organiser replaces the map, before the start. Seats and the invitation are kept.

        With `strict`, it is refused as `map_in_use` if anything would be lost.
        """
        lost = replace_map(self.campaign, self.account, body, may_lose=() if query.strict else None)
        return StateOnNewMap(**asdict(self.fresh_state(self.campaign)), lost=lost)


class PositionView(CampaignEndpoint):
    needs_map = True

    @operation()
    def put(self, body: Position) -> CampaignState:
        """An organiser enters the position of a campaign begun on paper, before its start."""
        setup.require_land_for_turn(body)
        setup.set_position(self.campaign, self.account, body)
        return self.fresh_state(self.campaign)
