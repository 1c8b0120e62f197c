"""Choosing a map: on the new-campaign page, and again until the start."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec.structs import replace

from atlas import services as library
from atlas.forms import new_seed
from atlas.known_sites import show_maps_for
from atlas.models import Picture
from atlas.players import remember_players
from atlas.previews import preview
from atlas.views.importing import WAITING_CAMPAIGN, take_upload
from atlas.wording import word_remark
from campaigns.forms.map_choice import CURRENT, ChangeOfMapForm, ChosenMap, MapChoiceForm
from campaigns.rules.moves import Phase
from campaigns.selectors.cards import hands_of
from campaigns.selectors.map_changes import lost_on, whole_map
from campaigns.selectors.pictures import picture_id
from campaigns.services.maps import replace_map
from campaigns.views.cards import cards_context
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from campaigns.wording.names import Names
from campaigns.wording.refusals import word_refusal
from mapgraph.advice import Room
from mapgraph.drawing.scene import Scene
from mapgraph.native import with_kinds
from mapgraph.remarks import MapError
from rulekit.refusal import Refusal
from web.guards.limits import FILE_BYTES, limits
from web.seen import digest


def choice_context(form: MapChoiceForm, chosen: ChosenMap | None) -> Context:
    """What map_choice.html needs."""
    if chosen is None:
        return {}
    chart, options = chosen.chart, chosen.options
    if not options.is_mapless:
        opened = form.opened()
        room = Room(len(chart.sectors), form.players)
        shown = preview(opened, form.library_map, setting=options.setting)
        return {"opened": opened, "map": shown, "room": room}
    names = Names(options=replace(options, site_kinds={**chart.own_kinds, **options.site_kinds}))
    sites = tuple((sector.id, sector.site) for sector in chart.sectors if sector.site)
    return {
        "map": cards_context(hands_of(chart, Scene(sites=sites), names)),
        "listed": len(chart.sectors),
        "dealt": options.starting_sectors * form.players,
    }


@limits(most_bytes=FILE_BYTES)
@campaign_page("organisers", ("GET", "POST"))
def change_map(visit: Visit) -> HttpResponse:
    visit.require_map()
    request, campaign, map_error = visit.request, visit.campaign, ""
    if WAITING_CAMPAIGN in request.session:
        del request.session[WAITING_CAMPAIGN]
    if campaign.phase != Phase.LOBBY:
        messages.error(request, word_refusal(Refusal("already_started")))
        return visit.go_to("desk")
    if (upload := request.FILES.get("map_file")) and visit.account.may_organise:
        try:
            return _leaving(visit, take_upload(visit.account, upload))
        except MapError as error:
            map_error = word_remark(error.remark)
    form = _form(visit)
    if "edit_map" in request.POST:
        return _leaving(visit, _to_editor(visit, form))
    if "library" in request.POST:
        return _leaving(visit, redirect("maps"))
    chosen = form.chosen(form.current.options)
    lost = lost_on(visit.situation, chosen.chart) if chosen and chosen != form.current else []
    is_saving = form.is_bound and not ({"preview", "reroll"} & request.POST.keys() or map_error)
    is_held = is_saving and bool(lost) and request.POST.get("lost_seen") != digest(lost)
    seen = request.POST.get("map_seen") or campaign.map_digest
    if is_saving and chosen and form.is_valid() and not is_held:
        with telling_refusals(request):
            chart, rules, picture = chosen
            replace_map(campaign, visit.account, chart, picture, rules, lost, digest_seen=seen)
            messages.success(request, _("It is saved. The seats and the invitation are unchanged."))
            return visit.go_to("desk")
        # They have now been told of any other change, and may save over it.
        seen = campaign.map_digest
    context = choice_context(form, chosen)
    if form.shown("map") == CURRENT and form.current.chart.backdrop:
        context["map"]["picture"] = reverse("whole_picture", args=[campaign.slug])
    context |= {"lost": lost, "is_held": is_held, "map_seen": seen, "map_error": map_error}
    return visit.page("campaigns/change_map.html", form=form, **context)


def _form(visit: Visit) -> ChangeOfMapForm:
    campaign, options = visit.campaign, visit.situation.setup.options
    current = ChosenMap(whole_map(visit.situation), options)
    posted = visit.posted.copy() if visit.posted is not None else None
    if posted is not None and "reroll" in posted:
        posted["seed"] = str(new_seed())
    form = ChangeOfMapForm(posted, visit.account, current, campaign.capacity)
    form.start_on(visit.request.GET.get("map"))
    return form


def _to_editor(visit: Visit, form: ChangeOfMapForm) -> HttpResponse:
    """The editor works on the library's maps, so any other is copied there."""
    campaign, kept = visit.campaign, form.library_map
    if kept is None:
        is_current = form.is_list or form.shown("map") == CURRENT
        chart = form.current.chart if is_current else form.opened().native
        behind = picture_id(campaign) if chart.backdrop else None
        picture = Picture.objects.get(pk=behind) if behind else None
        # All of them, so that the editor can place those that no sector has yet.
        chart = with_kinds(chart, form.current.options.site_kinds)
        kept = library.keep(visit.account, chart, campaign.name, picture)
    return redirect(f"{reverse('map', args=[kept.pk])}?players={form.players}")


def _leaving(visit: Visit, response: HttpResponse) -> HttpResponse:
    campaign = visit.campaign
    show_maps_for(visit.request, visit.situation.setup.options.setting)
    remember_players(visit.request, campaign.capacity)
    page = reverse("change_map", args=[campaign.slug])
    visit.request.session[WAITING_CAMPAIGN] = {"name": campaign.name, "page": page}
    return response
