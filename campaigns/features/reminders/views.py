"""The desk's button, and its line on who cannot be reached."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.features.reminders import selector, service
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.wording.names import listed


def reminder_context(visit: Visit) -> Context:
    return {"next_reminder_at": selector.next_reminder_at(visit.campaign, timezone.now())}


def reach_context(visit: Visit) -> Context:
    return {"out_of_reach": selector.out_of_reach(visit.situation)}


@campaign_page("organisers", ("POST",))
def remind(visit: Visit) -> HttpResponse:
    with telling_refusals(visit.request):
        reached, missed = service.remind(visit.campaign, visit.account)
        if reached:
            sent = _("The reminder is on its way to: %(armies)s.")
            messages.success(visit.request, sent % {"armies": listed(map(str, reached))})
        if missed:
            left = _("No mail, push or mention can carry the reminder to: %(armies)s.")
            messages.info(visit.request, left % {"armies": listed(map(str, missed))})
    return visit.go_to("desk")
