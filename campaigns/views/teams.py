"""Putting every seat in a team."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.forms.teams import TeamsForm
from campaigns.services import seats
from campaigns.views.guards import Visit, campaign_page, one_at_a_time, telling_refusals
from campaigns.wording.refusals import word_refusal
from rulekit.refusal import Refusal
from web.seen import digest, is_stale


@campaign_page("organisers", ("GET", "POST"))
@one_at_a_time
def teams(visit: Visit) -> HttpResponse:
    visit.require_map()
    if visit.campaign.teams_are_fixed:
        messages.error(visit.request, word_refusal(Refusal("teams_fixed")))
        return visit.go_to("desk")
    form = TeamsForm(visit.posted, visit.situation.players)
    stored = {n: player.team for n, player in visit.situation.players.items() if player.team}
    seen = visit.request.POST.get("seen")
    if form.is_valid() and not {"preview", "split"} & visit.posted.keys():
        is_overtaken, seen = is_stale(seen, stored, form.teams()), None
        with telling_refusals(visit.request):
            if is_overtaken:
                raise ValidationError(
                    _("The teams were changed elsewhere. Save again to put yours in their place.")
                )
            seats.set_teams(visit.campaign, visit.account, form.teams())
            messages.success(visit.request, _("The teams are saved."))
            return visit.go_to("desk")
    return visit.page("campaigns/teams.html", form=form, seen=seen or digest(stored))
