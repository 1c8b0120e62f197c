"""The current map as a file, to print or to post."""

from django.http import HttpResponse

from campaigns.selectors import posters
from campaigns.views.guards import Visit, campaign_page
from web.downloads import PNG, SVG, download


@campaign_page("readers")
def svg(visit: Visit) -> HttpResponse:
    visit.require_map()
    content = posters.map_svg(visit.situation)
    return download(visit.request, content, SVG, f"{visit.campaign.slug}.svg")


@campaign_page("readers")
def png(visit: Visit) -> HttpResponse:
    visit.require_map()
    content = posters.current_png(visit.campaign, visit.viewer)
    return download(visit.request, content, PNG, f"{visit.campaign.slug}.png")
