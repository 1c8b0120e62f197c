from typing import Annotated

from msgspec import Meta, Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.rules.storyline import Season
from campaigns.selectors.loaded_maps import loaded_map
from campaigns.selectors.seasons import storyline_warnings, whole_storyline
from campaigns.selectors.situation import options_of, read
from campaigns.services.storyline import set_storyline, use_example_storyline
from mapgraph.native import Map, carrying
from web.api.endpoint import operation


class NewSeasons(Struct, frozen=True, forbid_unknown_fields=True):
    seasons: Annotated[tuple[Season, ...], Meta(max_length=1000)]


class WrittenStory(Struct, frozen=True):
    """Every season, those to come included. The first `opened` of them cannot change."""

    seasons: list[Season]
    opened: int
    hidden: tuple[str, ...]
    warnings: list[str]


class StoryEndpoint(CampaignEndpoint):
    needs_map = True

    def written(self) -> WrittenStory:
        self.campaign.refresh_from_db()
        situation = read(self.campaign)
        progress = situation.state.progress
        return WrittenStory(
            whole_storyline(situation),
            progress.seasons_opened,
            progress.hidden,
            storyline_warnings(situation),
        )


class SeasonsView(StoryEndpoint):
    @operation(login=True)
    def get(self) -> WrittenStory:
        """For organisers: the whole story."""
        self.require_organiser()
        return self.written()

    @operation()
    def put(self, body: NewSeasons) -> WrittenStory:
        """An organiser replaces the story. Seasons that have opened must be sent unchanged."""
        set_storyline(self.campaign, self.account, body.seasons)
        return self.written()


class ExampleStoryView(StoryEndpoint):
    @operation()
    def post(self) -> WrittenStory:
        """An organiser replaces the seasons to come with the example, fitted to this map."""
        use_example_storyline(self.campaign, self.account)
        return self.written()


class WholeMapView(StoryEndpoint):
    @operation(login=True)
    def get(self) -> Map:
        """For organisers: the map as it was given, with its hidden sectors."""
        self.require_organiser()
        return carrying(
            loaded_map(self.campaign.map_digest).native, options_of(self.campaign).site_kinds
        )
