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
from atlas.known_sites import show_maps_for
from atlas.players import remember_players, remembered_players
from atlas.views.importing import WAITING_CAMPAIGN, WAITING_FORM, take_upload
from atlas.wording import word_remark
from campaigns.forms.campaign import DetailsForm, NewCampaignForm
from campaigns.forms.options import OptionsForm
from campaigns.forms.position import PositionForm
from campaigns.forms.schedule import ScheduleForm
from campaigns.rules import calendar
from campaigns.rules.moves import Phase
from campaigns.rules.options import PRESETS, Options
from campaigns.rules.schedule import read_schedule
from campaigns.selectors import differences
from campaigns.selectors.desk import is_open_in_break
from campaigns.selectors.pointing import Choice
from campaigns.selectors.situation import schedule_of
from campaigns.services import setup
from campaigns.services.specs import NewCampaign, SettingsChanges
from campaigns.views import series
from campaigns.views.guards import Context, Visit, campaign_page, one_at_a_time, telling_refusals
from campaigns.views.map import map_context
from campaigns.views.map_choice import choice_context
from campaigns.wording.refusals import word_refusal
from mapgraph.remarks import MapError
from rulekit.refusal import Refusal
from web.guards.limits import FILE_BYTES, limits
from web.merging import Merge
from web.seen import is_stale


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
    form = NewCampaignForm(
        posted, organiser=account, initial=remembered_players(request, "capacity")
    )
    form.start_on(request.GET.get("map"))
    kept = form.library_map
    if "edit_map" in request.POST and kept:
        editor = f"{reverse('map', args=[kept.pk])}?players={form.shown('capacity')}"
        return _leaving(request, redirect(editor))
    if {"library", "edit_map"} & request.POST.keys():
        return _leaving(request, redirect("maps"))
    rules = OptionsForm(posted, base=form.with_adjacency(PRESETS[form.shown("preset")]))
    schedule = ScheduleForm(posted, one_phase=not rules.entered().has_conquest)
    previewing = posted is not None and bool({"preview", "reroll"} & posted.keys() or map_error)
    chosen = form.chosen(rules.options() if rules.is_valid() else rules.entered())
    if chosen and not previewing and form.is_valid() and rules.is_valid() and schedule.is_valid():
        with telling_refusals(request):
            spec = NewCampaign(
                **{name: form.cleaned_data[name] for name in DetailsForm.base_fields},
                map=chosen.chart,
                options=chosen.options,
                schedule=schedule.spec(),
                time_zone=schedule.cleaned_data["time_zone"],
            )
            campaign = setup.create_campaign(account, spec, picture=chosen.picture)
            return redirect("desk", campaign.slug)
    if previewing:
        form.errors.pop("name", None)
        if not form["territories"].data:
            form.errors.pop("territories", None)
    context = {
        "form": form,
        "rules": rules,
        "schedule": schedule,
        "map_error": map_error,
        **choice_context(form, chosen),
        **_dates_preview(schedule, rules.entered()),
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
    for field, players in remembered_players(request, "capacity").items():
        typed[field] = str(players)
    if "map" in request.GET:
        typed["map"] = request.GET["map"]
    return typed


def _leaving(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    show_maps_for(request, request.POST.get(f"{OptionsForm.prefix}-setting", ""))
    remember_players(request, request.POST.get("capacity"))
    request.session.pop(WAITING_CAMPAIGN, None)
    show_maps_for(request, request.POST.get(f"{OptionsForm.prefix}-setting", ""))
    request.session[WAITING_FORM] = request.POST.urlencode()
    return response


def _dates_preview(form: ScheduleForm, options: Options) -> Context:
    if not form.is_bound:
        usual = {field.html_name: field.initial for field in form}
        form = ScheduleForm(usual, one_phase=form.one_phase)
    if not form.is_valid():
        return {}
    schedule, now = read_schedule(form.spec(), form.one_phase), timezone.now()
    opens = (options.is_drafted and calendar.deployment_deadline(schedule, now)) or now
    turns = range(1, options.turns + 1)
    return {
        "dates": calendar.forecast(schedule, opens, turns, one_phase=form.one_phase),
        "zone": form.cleaned_data["time_zone"],
    }


@campaign_page("organisers", ("GET", "POST"))
@one_at_a_time
def settings(visit: Visit) -> HttpResponse:
    if visit.campaign.is_series:
        return series.settings(visit)
    campaign, options = visit.campaign, visit.situation.setup.options
    # A form opened before the start still has them, and a change must be refused, not dropped.
    sent_rules = any(name.startswith(f"{OptionsForm.prefix}-") for name in visit.request.POST)
    with_rules = campaign.phase == Phase.LOBBY or sent_rules
    merge = Merge(visit.posted, *_settings_forms(visit, None, with_rules))
    details, schedule, rules = _settings_forms(visit, merge.data, with_rules)
    dates = _dates_moved(visit, schedule, rules.entered() if rules else options)
    # The page carries a mark of the dates that it showed. A program's post has none.
    is_unseen = is_stale(visit.request.POST.get("dates_seen"), dates["moved"], [])
    previewing = "preview" in visit.request.POST or is_unseen
    is_valid = not previewing and all(f.is_valid() for f in (details, schedule, rules) if f)
    if is_valid and not merge.clashes:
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
    is_held = is_unseen and "preview" not in visit.request.POST
    context = {"form": details, "schedule": schedule, "rules": rules, "is_held": is_held}
    return visit.page("campaigns/settings.html", merge=merge, **context, **dates)


def _settings_forms(
    visit: Visit, data: QueryDict | None, with_rules: bool
) -> tuple[DetailsForm, ScheduleForm, OptionsForm | None]:
    campaign, options = visit.campaign, visit.situation.setup.options
    stored = {name: getattr(campaign, name) for name in DetailsForm.base_fields}
    rules = OptionsForm(data, base=Options(), current=options) if with_rules else None
    one_phase = not (rules.entered() if rules else options).has_conquest
    schedule = ScheduleForm(data, schedule_of(campaign), campaign.time_zone, one_phase)
    return DetailsForm(data, initial=stored), schedule, rules


def _dates_moved(visit: Visit, form: ScheduleForm, options: Options) -> Context:
    before = after = visit.situation
    if form.is_valid():
        after = setup.on_schedule(before, options, form.spec())
    lines = list(differences.dates(before, after))
    # Dates that are counted from now change by the minute, so the mark is of what sets them.
    moved = [repr(after.setup.schedule), after.setup.options.turns] if lines else []
    return {"moved": moved, "date_changes": lines, "open_in_break": is_open_in_break(after)}


@campaign_page("organisers", ("GET", "POST"))
@one_at_a_time
def position(visit: Visit) -> HttpResponse:
    visit.require_map()
    situation, problem = visit.situation, ""
    if visit.campaign.phase != Phase.LOBBY:
        messages.error(visit.request, word_refusal(Refusal("already_started")))
        return visit.go_to("desk")
    merge = Merge(visit.posted, PositionForm(None, situation=situation))
    form = PositionForm(merge.data, situation=situation)
    is_valid = form.is_valid()
    if form.is_bound:
        try:
            situation = replace(situation, state=setup.with_position(situation, form.position()))
            if is_valid:
                setup.require_land_for_turn(form.position())
        except Refusal as refusal:
            refusal.context = situation.names
            problem = word_refusal(refusal)
    if is_valid and not (problem or merge.clashes) and "preview" not in visit.posted:
        with telling_refusals(visit.request):
            setup.set_position(visit.campaign, visit.account, form.position())
            messages.success(visit.request, _("The starting position is saved."))
            return visit.go_to("desk")
    shown = map_context(situation, Choice())
    return visit.page("campaigns/position.html", form=form, merge=merge, map=shown, problem=problem)
