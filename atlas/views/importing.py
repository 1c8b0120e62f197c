"""Uploading a file, and choosing how it is read."""

from pathlib import PurePath

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.views import account_of
from atlas import files
from atlas.forms import ImportForm, NarrowingForm
from atlas.known_sites import setting_shown
from atlas.models import Upload
from atlas.opened_maps import open_map
from atlas.pictures import is_picture, start_sketch
from atlas.previews import preview
from atlas.views.guards import library_page
from atlas.wording import word_remark
from mapgraph.readers import MAX_BYTES, ChoiceNeeded, Choices
from mapgraph.remarks import MapError
from web.forms import plain

# The session's key for a form that was left to fetch a map, and is waiting for one.
WAITING_FORM = "form_awaiting_map"
# The same for a campaign that is changing its map: its `name`, and the `page` to go back to.
WAITING_CAMPAIGN = "campaign_awaiting_map"


def page_awaiting_map(request: HttpRequest) -> str | None:
    if campaign := request.session.get(WAITING_CAMPAIGN):
        return str(campaign["page"])
    return reverse("create_campaign") if WAITING_FORM in request.session else None


def take_upload(owner: User, file: UploadedFile) -> HttpResponse:
    """Leads on to the page for this kind of file. Raises `MapError` if it cannot be read."""
    data, filename = file.read(MAX_BYTES + 1), file.name or ""
    if is_picture(data):
        name = plain(PurePath(filename).stem) or _("Untitled map")
        return redirect("sketch", start_sketch(owner, data, name, find=True).pk)
    try:
        upload = files.receive(owner, data, filename, Choices())
    except ChoiceNeeded:
        upload = files.hold(owner, data, filename, Choices())
    return redirect("map_import", upload.pk)


def after_keeping(request: HttpRequest, number: int, query: str = "") -> HttpResponse:
    messages.success(request, _("The map is in your library."))
    if page := page_awaiting_map(request):
        return redirect(f"{page}?map={number}")
    return redirect(reverse("map", args=[number]) + query)


@library_page("GET", "POST")
def map_import(request: HttpRequest, upload: int) -> HttpResponse:
    source = get_object_or_404(account_of(request).map_uploads, pk=upload)
    if "discard" in request.POST:
        if not source.library_map_id:
            source.delete()
        return redirect(page_awaiting_map(request) or "maps")
    try:
        files.read(source)
    except ChoiceNeeded as need:
        return _narrow(request, source, need)
    form = ImportForm(
        request.POST or None, initial={"name": files.suggested_name(source), **source.choices}
    )
    problem = ""
    if form.is_bound and "tolerance" not in form.errors:
        try:
            files.choose(source, form.choices())
            if form.is_valid() and "preview" not in request.POST:
                return after_keeping(request, files.finish(source, form.cleaned_data["name"]).pk)
        except MapError as error:
            problem = word_remark(error.remark)
    reading = files.read(source)
    form.offer(reading)
    opened = open_map(reading.chart)
    context = {
        "upload": source,
        "form": form,
        "problem": problem,
        "warnings": [word_remark(warning) for warning in reading.warnings],
        "has_picture": bool(reading.picture),
        "opened": opened,
        "map": preview(opened, setting=setting_shown(request)),
    }
    return render(request, "atlas/import.html", context)


def _narrow(request: HttpRequest, source: Upload, need: ChoiceNeeded) -> HttpResponse:
    form, problem = NarrowingForm(request.POST or None, need), ""
    if form.is_valid():
        try:
            files.choose(source, form.choices())
        except MapError as error:
            problem = word_remark(error.remark)
        else:
            return redirect("map_import", source.pk)
    context = {"upload": source, "form": form, "why": word_remark(need.remark), "problem": problem}
    return render(request, "atlas/narrow.html", context)
