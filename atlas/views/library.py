"""The list of an organiser's maps, and what is done to a map as a whole."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.views import account_of
from atlas import files, previews, services
from atlas.forms import PICTURES, GeneratorForm, NameForm, new_seed
from atlas.known_sites import setting_shown
from atlas.models import LibraryMap
from atlas.names import told_apart
from atlas.opened_maps import generated, open_document
from atlas.players import remember_players, remembered_players
from atlas.views.guards import library_page
from atlas.views.importing import WAITING_CAMPAIGN, WAITING_FORM, after_keeping, take_upload
from atlas.wording import GENERATOR_NAMES, word_remark
from mapgraph.remarks import MapError
from web.guards.limits import FILE_BYTES, limits


@limits(most_bytes=FILE_BYTES)
@library_page("GET", "POST")
def library(request: HttpRequest) -> HttpResponse:
    account, problem = account_of(request), ""
    if file := request.FILES.get("file"):
        try:
            return take_upload(account, file)
        except MapError as error:
            problem = word_remark(error.remark)
    elif request.method == "POST":
        problem = _("Choose a file first.")
    context = {
        "maps": told_apart(account.maps.defer("document", "sketch", "used_sketch")),
        "unfinished": account.map_uploads.filter(library_map=None).defer("source"),
        "problem": problem,
        "pictures": PICTURES,
        "waiting_campaign": request.session.get(WAITING_CAMPAIGN),
        "form_is_waiting": WAITING_FORM in request.session,
    }
    return render(request, "atlas/library.html", context)


@library_page("GET", "POST")
def generate(request: HttpRequest) -> HttpResponse:
    posted = request.POST.copy()
    if "reroll" in posted:
        posted["seed"] = str(new_seed())
    form = GeneratorForm(posted or None, initial=remembered_players(request))
    remember_players(request, posted.get("players"))
    opened = generated(form.shown("kind"), form.shown("players"), form.shown("seed"))
    name = opened.native.name or str(GENERATOR_NAMES[form.shown("kind")])
    if form.is_valid() and not {"preview", "reroll"} & posted.keys():
        kept = services.keep(account_of(request), opened.native, form.cleaned_data["name"] or name)
        return after_keeping(request, kept.pk, f"?players={form.cleaned_data['players']}")
    form.fields["name"].widget.attrs["placeholder"] = name
    context = {
        "form": form,
        "opened": opened,
        "map": previews.preview(opened, setting=setting_shown(request)),
    }
    return render(request, "atlas/generate.html", context)


@library_page("POST")
def rename(request: HttpRequest, library_map: LibraryMap) -> HttpResponse:
    form = NameForm(request.POST)
    if form.is_valid():
        services.rename(library_map, form.cleaned_data["name"])
        messages.success(request, _("The map is renamed."))
    else:
        messages.error(request, _("A map needs a name of 1 to 80 characters."))
    return redirect("map", library_map.pk)


@library_page("POST")
def duplicate(request: HttpRequest, library_map: LibraryMap) -> HttpResponse:
    messages.success(request, _("This is the copy."))
    return redirect("map", services.duplicate(library_map).pk)


@library_page("GET", "POST")
def delete(request: HttpRequest, library_map: LibraryMap) -> HttpResponse:
    if request.method != "POST":
        return render(request, "atlas/delete.html", {"library_map": library_map})
    services.delete(library_map)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": library_map.name})
    return redirect("maps")


@library_page("GET")
def download(request: HttpRequest, library_map: LibraryMap) -> HttpResponse:
    filename = f"{slugify(library_map.name, allow_unicode=True) or 'map'}.json"
    response = HttpResponse(files.native_file(library_map), content_type="application/json")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


@library_page("GET")
def thumbnail(request: HttpRequest, library_map: LibraryMap) -> HttpResponse:
    if not library_map.sector_count:
        raise Http404
    opened = open_document(library_map.document)
    etag = f'"{opened.digest}"'
    response = get_conditional_response(request, etag) or HttpResponse(
        previews.thumbnail(opened.layout), content_type="image/svg+xml"
    )
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response
