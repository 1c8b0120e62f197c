from typing import Annotated

from msgspec import Meta, Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.selectors.news import News, news_in, undismissed
from campaigns.services.news import LONGEST_NEWS, dismiss_news, post_news, take_down_news
from rulekit.text import NOT_BLANK
from web.api.endpoint import operation


class NewsText(Struct, frozen=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(max_length=LONGEST_NEWS, pattern=NOT_BLANK)]


class WhichNews(Struct, frozen=True):
    dismissed: bool = False


class NewsView(CampaignEndpoint):
    @operation()
    def get(self, query: WhichNews) -> list[News]:
        """The news that is up, newest first. `dismissed` adds what the caller has put away."""
        reader = None if query.dismissed else self.viewer.account
        return news_in(self.campaign, undismissed(self.campaign, reader))

    @operation(status=201)
    def post(self, body: NewsText) -> News:
        """An organiser posts news, to the campaign's page, the journal, notices and Discord."""
        return post_news(self.campaign, self.account, body.text)


class NewsItemView(CampaignEndpoint):
    @operation()
    def delete(self, number: int) -> None:
        """An organiser takes news off the campaign's page. The journal keeps it."""
        take_down_news(self.campaign, self.account, number)


class DismissalView(CampaignEndpoint):
    @operation()
    def put(self, number: int) -> None:
        """Puts news away, for the caller alone."""
        dismiss_news(self.campaign, self.account, number)
