from msgspec import Struct

from accounts.endpoint import AccountEndpoint
from campaigns.features.feeds.selector import feed_address
from campaigns.features.feeds.service import remove_feed, renew_feed
from web.api.endpoint import operation


class FeedAddress(Struct, frozen=True):
    address: str | None


class CalendarFeedView(AccountEndpoint):
    @operation(login=True)
    def get(self) -> FeedAddress:
        """The address of the caller's calendar feed, if they have one."""
        return FeedAddress(feed_address(self.request, self.account))

    @operation()
    def post(self) -> FeedAddress:
        """Makes a new address. Any earlier one stops working."""
        renew_feed(self.account)
        return FeedAddress(feed_address(self.request, self.account))

    @operation()
    def delete(self) -> None:
        """Turns the feed off."""
        remove_feed(self.account)
