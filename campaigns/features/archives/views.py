"""Downloading a campaign's archive, and making a campaign from one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.views import account_of
from campaigns.features.archives import selector
from campaigns.features.archives.format import MAX_BYTES
from campaigns.features.archives.importing import DROPPED, import_archive
from campaigns.views.guards import Visit, campaign_page, telling_refusals
from web.downloads import download
from web.guards.limits import ARCHIVE_BYTES, limits
from web.words import word


@campaign_page("organisers")
def export(visit: Visit) -> HttpResponse:
    content, name = selector.export(visit.campaign), selector.file_name(visit.campaign)
    return download(visit.request, content, selector.MEDIA_TYPE, name)


@limits(most_bytes=ARCHIVE_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if not account.may_organise:
        raise PermissionDenied
    if file := request.FILES.get("file"):
        with telling_refusals(request):
            imported = import_archive(file.read(MAX_BYTES + 1), account)
            told = [_("The campaign is imported."), *map(word, imported.notes)]
            messages.success(request, " ".join(told))
            return redirect("desk", imported.campaign.slug)
    elif request.method == "POST":
        messages.error(request, _("Choose the archive to import."))
    return render(request, "campaigns/import.html", {"dropped": list(map(word, DROPPED))})
