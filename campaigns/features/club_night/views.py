"""The sheet for the club's wall."""

from django.http import HttpResponse

from campaigns.features.club_night.selector import pairings, turn_summary, unpaired
from campaigns.rules.standings import standings
from campaigns.views import panels
from campaigns.views.guards import Context, Visit, campaign_page
from web.links import shareable


def summary_context(visit: Visit) -> Context:
    """For parts/turn_summary.html."""
    if not visit.viewer.is_member:
        return {}
    link = shareable(visit.request, visit.campaign.get_absolute_url())
    return {"turn_summary": turn_summary(visit.situation, link)}


@campaign_page("readers")
def club_night(visit: Visit) -> HttpResponse:
    def context() -> Context:
        situation = visit.situation
        return {
            **summary_context(visit),
            "pairings": pairings(situation),
            "unpaired": unpaired(situation),
            "teams": panels.teams(situation),
            "table": [(row, situation.players[row.player]) for row in standings(situation.game)],
            "link": shareable(visit.request, visit.campaign.get_absolute_url()),
        }

    return visit.live_page("campaigns/club_night.html", context)
