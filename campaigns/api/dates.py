"""When turns will close: in a campaign, or under a schedule that nobody has saved yet."""

from datetime import datetime

from django.utils import timezone
from msgspec import Struct

from campaigns.api.base import CampaignEndpoint, RulesEndpoint
from campaigns.rules.calendar import TurnDates, deployment_deadline, forecast
from campaigns.rules.options import Options
from campaigns.rules.schedule import ScheduleSpec, read_schedule
from campaigns.selectors.desk import dates_ahead
from web.api.endpoint import operation


class Dates(Struct, frozen=True):
    """The closings if every phase runs to its deadline and no season break waits."""

    turns: list[TurnDates]
    finishes: datetime | None


class Proposal(Struct, frozen=True, forbid_unknown_fields=True):
    """`deployment` is false for a campaign that starts from a given position."""

    schedule: ScheduleSpec | None
    options: Options = Options()
    deployment: bool = True


class DatesView(CampaignEndpoint):
    @operation()
    def get(self) -> Dates:
        """The turns whose conquest is still to close. None without a schedule, or while paused."""
        return _dates(dates_ahead(self.situation))


class ForecastView(RulesEndpoint):
    @operation()
    def post(self, body: Proposal) -> Dates:
        """The dates of a campaign that started now with this schedule. Nothing is stored."""
        one_phase = body.options.play == "open"
        schedule, opens = read_schedule(body.schedule, one_phase), timezone.now()
        if body.deployment and body.options.is_drafted:
            opens = deployment_deadline(schedule, opens) or opens
        return _dates(forecast(schedule, opens, range(1, body.options.turns + 1), None, one_phase))


def _dates(turns: list[TurnDates]) -> Dates:
    return Dates(turns, turns[-1].combat if turns else None)
