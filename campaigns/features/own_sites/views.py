"""One page for a campaign and for a map in the library. `?kind=` is the one being edited."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from atlas import services as library
from atlas.known_sites import setting_shown
from atlas.models import LibraryMap
from atlas.opened_maps import open_document
from atlas.views.guards import library_page
from atlas.wording import word_remark
from campaigns.features.own_sites.forms import KindForm
from campaigns.rules.moves import Phase, SetOptions
from campaigns.rules.options import Options
from campaigns.rules.own_sites import Uses, uses_of
from campaigns.services import setup
from campaigns.services.specs import SettingsChanges
from campaigns.views.corrections import review
from campaigns.views.guards import Context, Visit, campaign_page, one_at_a_time, telling_refusals
from campaigns.wording.names import Names
from campaigns.wording.sites import describe, word_uses
from mapgraph.editing import SetSiteKind
from mapgraph.remarks import MapError
from mapgraph.site_kinds import SiteKey
from mapgraph.sites import by_name
from web.merging import Merge


class KindPage:
    def __init__(self, request: HttpRequest, options: Options, needs_reason: bool = False) -> None:
        self.request, self.options, key = request, options, request.GET.get("kind")
        posted = request.POST if request.method == "POST" else None
        self.merge = Merge(posted, KindForm(None, options, key, needs_reason))
        self.form = KindForm(self.merge.data, options, key, needs_reason)
        self.is_previewing = "preview" in request.POST
        self.is_removing = "remove" in request.POST

    def wanted(self) -> Options | None:
        """The options to save, if that was asked for and can be done."""
        form = self.form
        if self.is_previewing:
            for name in ("name", "reason"):
                if name in form.fields and not form[name].value():
                    form.errors.pop(name, None)
            return None
        if self.is_removing:
            return None if "reason" in form.errors else form.options_without()
        return form.options() if form.is_valid() and not self.merge.clashes else None

    def saved(self) -> HttpResponse:
        said = _("The site is removed.") if self.is_removing else _("The site is saved.")
        messages.success(self.request, said)
        return redirect(self.request.path)

    def context(self, uses: Callable[[SiteKey], Uses], names: Names) -> Context:
        form, kinds = self.form, by_name(self.options.site_kinds)
        options = form.options()
        return {
            "form": form,
            "merge": self.merge,
            "kinds": [(key, kind, word_uses(uses(key), names)) for key, kind in kinds.items()],
            "in_use": form.saved_key and word_uses(uses(form.saved_key), names),
            "previewed": options,
            "site": describe(form.key(), form.kind(), Names(options=options)),
        }


@campaign_page("organisers", ("GET", "POST"))
@one_at_a_time
def campaign_sites(visit: Visit) -> HttpResponse:
    visit.require_map()
    situation, has_started = visit.situation, visit.campaign.phase != Phase.LOBBY
    page = KindPage(visit.request, situation.setup.options, needs_reason=has_started)
    if (wanted := page.wanted()) and has_started:
        if answer := review(visit, SetOptions(wanted, page.form.cleaned_data["reason"])):
            return answer
    elif wanted:
        with telling_refusals(visit.request):
            setup.change_settings(visit.campaign, visit.account, SettingsChanges(options=wanted))
            return page.saved()
    context = page.context(lambda site: uses_of(situation.game, site), situation.names)
    return visit.page("campaigns/sites/of_campaign.html", **context)


@library_page("GET", "POST")
def map_sites(request: HttpRequest, library_map: LibraryMap) -> HttpResponse:
    if not library_map.sector_count:
        return redirect("sketch", library_map.pk)
    opened = open_document(library_map.document)
    options = Options(setting=setting_shown(request), site_kinds=dict(opened.native.own_kinds))
    page = KindPage(request, options)
    if wanted := page.wanted():
        key = page.form.key()
        try:
            library.edit(library_map, SetSiteKind(key, wanted.site_kinds.get(key)))
        except MapError as error:
            messages.error(request, word_remark(error.remark))
        else:
            return page.saved()

    def uses(site: SiteKey) -> Uses:
        return Uses([sector.id for sector in opened.native.sectors if sector.site == site], [], [])

    context = page.context(uses, Names(sector_names=opened.board.names))
    return render(request, "campaigns/sites/of_map.html", {"library_map": library_map, **context})
