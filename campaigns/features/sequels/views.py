from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.features.sequels.forms import SequelForm, new_schedule
from campaigns.features.sequels.service import NewSequel, make_sequel
from campaigns.views.guards import Visit, campaign_page, telling_refusals
from web.guards.limits import limits


@limits(each_write="events")
@campaign_page("organisers", ("GET", "POST"))
def sequel(visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    if not (visit.account.may_organise or campaign.is_series):
        raise PermissionDenied
    form, schedule = SequelForm(visit.posted), new_schedule(visit.posted, campaign)
    with telling_refusals(visit.request):
        if form.is_valid() and (schedule is None or schedule.is_valid()):
            spec = NewSequel(**form.cleaned_data)
            if schedule is not None:
                zone = schedule.cleaned_data["time_zone"]
                spec = replace(spec, schedule=schedule.spec(), time_zone=zone)
            made = make_sequel(campaign, visit.account, spec)
            messages.success(visit.request, _("Here is the new campaign. Start it when you like."))
            return redirect("desk", made.slug)
    return visit.page("campaigns/sequel.html", form=form, schedule=schedule)
