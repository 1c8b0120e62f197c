"""Creating a campaign, its settings, and its starting position.

Each form is also posted with `preview` as it is filled in, and then changes nothing.
"""

from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from msgspec import UNSET

from accounts.views import account_of
from atlas.forms import new_seed
from atlas.previews import preview
from atlas.services import named
from atlas.views.importing import WAITING_FORM, take_upload
from atlas.wording import word_remark
from campaigns.forms.campaign import DetailsForm, NewCampaignForm
from campaigns.forms.options import OptionsForm
from campaigns.forms.position import PositionForm
from campaigns.forms.schedule import ScheduleForm
from campaigns.rules import calendar
from campaigns.rules.moves import Phase
from campaigns.rules.options import PRESETS, Options
from campaigns.rules.schedule import read_schedule
from campaigns.selectors.pointing import Choice
from campaigns.selectors.situation import schedule_of
from campaigns.services import setup
from campaigns.services.specs import NewCampaign, SettingsChanges
from campaigns.views import series
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.views.map import map_context
from campaigns.wording.refusals import word_refusal
from mapgraph.advice import Room
from mapgraph.remarks import MapError
from rulekit.refusal import Refusal
from web.guards.limits import FILE_BYTES, limits


@limits(most_bytes=FILE_BYTES)
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def create_campaign(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if not account.may_organise:
        raise PermissionDenied
    posted, map_error = _entered(request), ""
    if upload := request.FILES.get("map_file"):
        try:
            return _leaving(request, take_upload(account, upload))
        except MapError as error:
            map_error = word_remark(error.remark)
    form = NewCampaignForm(posted, organiser=account)
    if posted is None and form.fields["map"].valid_value(request.GET.get("map")):  # type: ignore[attr-defined]
        form.initial["map"] = request.GET["map"]
    kept = form.library_map
    if "edit_map" in request.POST and kept:
        editor = f"{reverse('map', args=[kept.pk])}?players={form.shown('capacity')}"
        return _leaving(request, redirect(editor))
    if {"library", "edit_map"} & request.POST.keys():
        return _leaving(request, redirect("maps"))
    rules = OptionsForm(posted, base=PRESETS[form.shown("preset")])
    schedule = ScheduleForm(posted)
    previewing = posted is not None and bool({"preview", "reroll"} & posted.keys() or map_error)
    if not previewing and form.is_valid() and rules.is_valid() and schedule.is_valid():
        with telling_refusals(request):
            spec = NewCampaign(
                **{name: form.cleaned_data[name] for name in DetailsForm.base_fields},
                map=named(kept) if kept else form.opened().native,
                options=rules.options(),
                schedule=schedule.spec(),
                time_zone=schedule.cleaned_data["time_zone"],
            )
            campaign = setup.create_campaign(account, spec, picture=kept.picture if kept else None)
            return redirect("desk", campaign.slug)
    if previewing:
        form.errors.pop("name", None)
    opened = form.opened()
    context = {
        "form": form,
        "rules": rules,
        "schedule": schedule,
        "map_error": map_error,
        "opened": opened,
        "map": preview(opened, kept),
        "room": Room(len(opened.native.sectors), form.shown("capacity")),
        **_dates_preview(schedule, rules.options() if rules.is_valid() else rules.base),
    }
    return render(request, "campaigns/create.html", context)


def _entered(request: HttpRequest) -> QueryDict | None:
    """What was posted, or else what had been typed before leaving to make a map."""
    if request.method == "POST":
        request.session.pop(WAITING_FORM, None)
        posted = request.POST.copy()
        if "reroll" in posted:
            posted["seed"] = str(new_seed())
        return posted
    if WAITING_FORM not in request.session:
        return None
    typed = QueryDict(request.session[WAITING_FORM], mutable=True)
    typed["preview"] = "1"
    if "map" in request.GET:
        typed["map"] = request.GET["map"]
    return typed


def _leaving(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    request.session[WAITING_FORM] = request.POST.urlencode()
    return response


def _dates_preview(form: ScheduleForm, options: Options) -> Context:
    if not form.is_bound:
        form = ScheduleForm({field.html_name: field.initial for field in form})
    if not form.is_valid():
        return {}
    schedule, now = read_schedule(form.spec()), timezone.now()
    opens = calendar.deployment_deadline(schedule, now) or now
    return {
        "dates": calendar.forecast(schedule, opens, range(1, options.turns + 1)),
        "zone": form.cleaned_data["time_zone"],
    }


@campaign_page("organisers", ("GET", "POST"))
def settings(visit: Visit) -> HttpResponse:
    if visit.campaign.is_series:
        return series.settings(visit)
    campaign, options = visit.campaign, visit.situation.setup.options
    details = DetailsForm(
        visit.posted, initial={name: getattr(campaign, name) for name in DetailsForm.base_fields}
    )
    schedule = ScheduleForm(visit.posted, current=schedule_of(campaign), zone=campaign.time_zone)
    rules = None
    # A form opened before the start still has them, and a change must be refused, not dropped.
    sent_rules = any(name.startswith(f"{OptionsForm.prefix}-") for name in visit.request.POST)
    if campaign.phase == Phase.LOBBY or sent_rules:
        rules = OptionsForm(visit.posted, base=Options(), current=options)
    if all(form.is_valid() for form in (details, schedule, rules) if form):
        with telling_refusals(visit.request):
            changes = SettingsChanges(
                **details.cleaned_data,
                options=rules.options() if rules else UNSET,
                schedule=schedule.spec(),
                time_zone=schedule.cleaned_data["time_zone"],
            )
            setup.change_settings(campaign, visit.account, changes)
            messages.success(visit.request, _("The settings are saved."))
            return visit.go_to("desk")
    return visit.page("campaigns/settings.html", form=details, schedule=schedule, rules=rules)


@campaign_page("organisers", ("GET", "POST"))
def position(visit: Visit) -> HttpResponse:
    visit.require_map()
    situation, problem = visit.situation, ""
    if visit.campaign.phase != Phase.LOBBY:
        messages.error(visit.request, word_refusal(Refusal("already_started")))
        return visit.go_to("desk")
    form = PositionForm(visit.posted, situation=situation)
    is_valid = form.is_valid()
    if form.is_bound:
        try:
            situation = replace(situation, state=setup.with_position(situation, form.position()))
            if is_valid:
                setup.require_land_for_turn(form.position())
        except Refusal as refusal:
            refusal.context = situation.names
            problem = word_refusal(refusal)
    if is_valid and not problem and "preview" not in visit.posted:
        with telling_refusals(visit.request):
            setup.set_position(visit.campaign, visit.account, form.position())
            messages.success(visit.request, _("The starting position is saved."))
            return visit.go_to("desk")
    return visit.page(
        "campaigns/position.html", form=form, map=map_context(situation, Choice()), problem=problem
    )
