from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.rules.moves import Number
from campaigns.selectors.battles import sheet
from campaigns.selectors.preparation import BattlePreparation, preparation
from rulekit.refusal import Forbidden
from web.api.endpoint import operation


class PreparationQuery(Struct, frozen=True):
    player: Number | None = None


class PreparationView(CampaignEndpoint):
    @operation()
    def get(self, number: int, query: PreparationQuery) -> BattlePreparation:
        """A battle's strategic phase, armies and casualties. An organiser may add `player`."""
        seat = self.viewer.seat if query.player is None else self.player(query.player)
        if seat and not self.viewer.may_move_for(seat):
            raise Forbidden("not_your_seat")
        return preparation(self.situation, self.viewer, seat, sheet(self.situation, number).battle)
