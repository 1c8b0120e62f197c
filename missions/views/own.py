"""Writing, editing and removing an organiser's own missions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.views import account_of
from missions.selectors.catalogue import find_mission, own_mission
from missions.services import own
from missions.views.own_form import MissionForm, copy_of, starting_points
from missions.wording import worded
from missions.writing import Draft
from web.seen import digest, holding, is_stale


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def write(request: HttpRequest) -> HttpResponse:
    account, draft = account_of(request), Draft(name="")
    if not account.may_organise:
        raise PermissionDenied
    if slug := request.GET.get("copy"):
        original = find_mission(slug)
        if original.game != "campaign":
            raise Http404
        draft = copy_of(original)
    form = MissionForm(request.POST if request.method == "POST" else None, draft)
    if form.is_valid():
        row = own.write(account, form.draft())
        messages.success(request, _("Saved. Anyone with this page’s link can read the mission."))
        return redirect("mission", row.slug)
    starts = [] if slug or form.is_bound else [worded(m) for m in starting_points()]
    return render(request, "missions/write.html", {"form": form, "starts": starts})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    row = own_mission(account_of(request), slug)
    with holding(request, row):
        form = MissionForm(request.POST if request.method == "POST" else None, row.draft())
        stale = form.is_valid() and is_stale(request.POST.get("seen"), row.draft(), form.draft())
        if form.is_valid() and not stale:
            own.rewrite(row, form.draft())
            messages.success(request, _("Saved."))
            return redirect("mission", slug)
    # A form that comes back to be corrected has still not seen what is newer.
    seen = request.POST.get("seen") if form.errors else None
    context = {"form": form, "editing": row, "is_stale": stale, "seen": seen or digest(row.draft())}
    return render(request, "missions/write.html", context)


@login_required
@require_POST
def remove(request: HttpRequest, slug: str) -> HttpResponse:
    own.set_hidden(own_mission(account_of(request), slug), True)
    messages.success(request, _("Removed from your list. Campaigns that use it keep it."))
    return redirect("missions")


@login_required
@require_POST
def restore(request: HttpRequest, slug: str) -> HttpResponse:
    own.set_hidden(own_mission(account_of(request), slug), False)
    messages.success(request, _("The mission is back in your list."))
    return redirect("mission", slug)
