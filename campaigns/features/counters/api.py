from campaigns.api.base import CampaignEndpoint
from campaigns.features.counters.selector import CounterLine, history
from web.api.endpoint import operation


class CounterHistoryView(CampaignEndpoint):
    @operation()
    def get(self, number: int) -> list[CounterLine]:
        """Each change to an army's counters, newest first."""
        return history(self.situation, self.player(number).number)
