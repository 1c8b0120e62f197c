from django.urls import reverse

from campaigns.api.base import CampaignEndpoint, RulesEndpoint
from campaigns.features.sequels.selector import Relatives, Tour, career, relatives
from campaigns.features.sequels.service import NewSequel, make_sequel
from campaigns.selectors.state import CampaignState
from web.api.endpoint import operation
from web.guards.limits import limits


@limits(each_write="events")
class CopiesView(CampaignEndpoint):
    @operation()
    def get(self) -> Relatives:
        """The campaign that this one was made from, and those made from it."""
        return relatives(self.campaign, self.viewer)

    @operation(status=201)
    def post(self, body: NewSequel) -> CampaignState:
        """An organiser makes a new campaign with this one's map, options, missions and seasons."""
        sequel = make_sequel(self.campaign, self.account, body)
        self.headers["Location"] = reverse("api:campaign", args=[sequel.slug])
        return self.fresh_state(sequel)


class CareerView(RulesEndpoint):
    @operation(login=True)
    def get(self) -> list[Tour]:
        """The caller's campaigns, newest first, with their places and titles."""
        return career(self.account)
