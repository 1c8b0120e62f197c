from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.features.chronicle.selector import Chronicle, chronicle
from campaigns.features.chronicle.standings_sheet import Separator, standings_csv
from rulekit.csv_files import CSV
from web.api.endpoint import operation
from web.downloads import download


class WhichSeparator(Struct, frozen=True):
    separator: Separator | None = None


class WhichSeason(Struct, frozen=True):
    season: Annotated[int, Meta(ge=1, le=20)] | None = None


class ChronicleView(CampaignEndpoint):
    @operation()
    def get(self, query: WhichSeason) -> Chronicle:
        """Each turn's battles with their stories and photos, and the position after each turn."""
        return chronicle(self.situation, query.season)


class StandingsCsvView(CampaignEndpoint):
    @operation(media_type=CSV)
    def get(self, query: WhichSeparator) -> HttpResponse:
        """The standings, for a spreadsheet. The separator follows the language by default."""
        content = standings_csv(self.situation, query.separator)
        return download(self.request, content, CSV, f"{self.campaign.slug}-standings.csv")
