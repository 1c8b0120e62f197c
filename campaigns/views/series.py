"""Creating a series, and the pages that it has in place of a map campaign's."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.views import account_of
from campaigns.forms.series import NewSeriesForm, SeriesSettingsForm
from campaigns.rules.moves import Phase
from campaigns.selectors.journal import entries
from campaigns.selectors.series import contenders, has_open_seat, run_of_battles
from campaigns.services import setup
from campaigns.views import panels
from campaigns.views.front_page import front_page
from campaigns.views.guards import Context, Visit, telling_refusals
from web.guards.limits import limits
from web.links import shareable
from web.merging import Merge


@limits(each_write="events")
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def create_series(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    form = NewSeriesForm(request.POST if request.method == "POST" else None)
    if "preview" in request.POST:
        for unfinished in ("name", "army"):
            form.errors.pop(unfinished, None)
    elif form.is_valid():
        with telling_refusals(request):
            return redirect(setup.create_series(account, form.spec(account)))
    return render(request, "campaigns/create_series.html", {"form": form})


def series_page(visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    invites = visit.viewer.is_organiser and campaign.phase == Phase.LOBBY

    def context() -> Context:
        situation = visit.situation
        link = shareable(visit.request, reverse("invitation", args=[campaign.invitation]))
        return {
            **panels.now(situation, visit.viewer, visit.seat),
            "contenders": contenders(situation),
            "run": run_of_battles(situation),
            "invitation": invites and has_open_seat(situation) and link,
            "journal": entries(situation, size=panels.JOURNAL_SHOWN),
        }

    return front_page(visit, "campaigns/series.html", context, invites and campaign.invitation)


def settings(visit: Visit) -> HttpResponse:
    merge = Merge(visit.posted, SeriesSettingsForm(None, visit.campaign))
    form = SeriesSettingsForm(merge.data, visit.campaign)
    if form.is_valid() and not merge.clashes and "preview" not in visit.posted:
        with telling_refusals(visit.request):
            setup.change_settings(visit.campaign, visit.account, form.changes())
            messages.success(visit.request, _("The settings are saved."))
            return visit.go_to("desk")
    return visit.page("campaigns/series_settings.html", form=form, merge=merge)
