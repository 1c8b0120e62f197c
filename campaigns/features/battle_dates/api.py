from datetime import datetime
from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct, convert

from campaigns.api.base import CampaignEndpoint
from campaigns.features.battle_dates.service import arrange
from campaigns.models import BattleDate
from campaigns.rules.events import DateStep
from campaigns.rules.moves import Number
from web.api.endpoint import operation


class Arrangement(Struct, frozen=True):
    agreed: datetime | None = None
    proposed: datetime | None = None
    proposed_by: int | None = None


class ArrangementStep(Struct, frozen=True, forbid_unknown_fields=True):
    """`at` is the date proposed, or the one being accepted, dropped or cancelled."""

    step: DateStep
    at: Annotated[datetime, Meta(tz=True)]
    player: Number | None = None


class BattleDateView(CampaignEndpoint):
    @operation()
    def get(self, number: int) -> Arrangement:
        """The date agreed for a battle, and any proposal that awaits an answer."""
        return self._arrangement(number)

    @operation()
    def post(self, number: int, body: ArrangementStep) -> Arrangement:
        """Proposes a date, accepts or drops the proposal, or cancels the agreed date."""
        get_object_or_404(self.campaign.challenges, number=number)
        arrange(self.campaign, self.actor, number, body.player, body.step, body.at)
        return self._arrangement(number)

    def _arrangement(self, number: int) -> Arrangement:
        battle = get_object_or_404(self.campaign.challenges, number=number)
        date = BattleDate.objects.filter(challenge=battle).first()
        return convert(date or {}, Arrangement, from_attributes=True)
