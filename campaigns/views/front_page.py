from collections.abc import Callable

from django.http import HttpResponse

from campaigns.selectors.news import news_in
from campaigns.views.guards import Context, Visit
from campaigns.views.news import unread_news


def front_page(
    visit: Visit, template: str, context: Callable[[], Context], *more: object
) -> HttpResponse:
    """A campaign's or a series' own page. Dismissed news and a sequel change no version."""
    campaign, unread = visit.campaign, unread_news(visit)
    unversioned = unread, campaign.has_had_sequel, *more
    return visit.live_page(
        template, lambda: {**context(), "news": news_in(campaign, unread)}, *unversioned
    )
