from django.http import HttpResponse

from campaigns.api.base import CampaignEndpoint
from campaigns.selectors import posters
from web.api.endpoint import operation
from web.downloads import PNG, SVG, download


class MapSvgView(CampaignEndpoint):
    needs_map = True

    @operation(media_type=SVG, etag=True)
    def get(self) -> HttpResponse:
        """The current map as SVG, with its title and legend."""
        content = posters.map_svg(self.situation)
        return download(self.request, content, SVG, f"{self.campaign.slug}.svg")


class MapPngView(CampaignEndpoint):
    needs_map = True

    @operation(media_type=PNG, etag=True)
    def get(self) -> HttpResponse:
        """The current map as a PNG of at most 9 megapixels, with its title and legend."""
        content = posters.current_png(self.campaign, self.viewer)
        return download(self.request, content, PNG, f"{self.campaign.slug}.png")
