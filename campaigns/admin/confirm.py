"""The page that says what a control will do, and then does it."""

from typing import cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.models import User
from campaigns.admin.controls import CONTROLS, DELETE, Control, campaigns_for, is_own, word_stage
from campaigns.models import Campaign
from campaigns.rules.moves import Phase
from campaigns.selectors.situation import read
from campaigns.services.organisers import add_organiser
from campaigns.services.play import make_move
from campaigns.services.setup import delete_as_owner
from campaigns.wording.refusals import word_refusal
from rulekit.refusal import Refusal


class Seen(forms.Form):
    """Where one campaign stood when the page was shown."""

    turn = forms.IntegerField(widget=forms.HiddenInput)
    phase = forms.ChoiceField(choices=[(p.value, p.value) for p in Phase], widget=forms.HiddenInput)
    version = forms.IntegerField(widget=forms.HiddenInput)


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, name: str) -> HttpResponse:
    account = cast(User, request.user)
    if name not in CONTROLS:
        raise Http404
    campaigns = _chosen(request, account)
    control = CONTROLS[name].worded_for(*campaigns)
    if control.move is None and not account.is_superuser:
        raise PermissionDenied
    if control.move and not any(map(is_own, campaigns)):
        raise PermissionDenied
    back = reverse("admin:campaigns_campaign_changelist")
    if len(campaigns) == 1 and name != DELETE:
        back = reverse("admin:campaigns_campaign_change", args=[campaigns[0].pk])

    if request.method == "POST":
        for campaign in campaigns:
            seen = Seen(request.POST, prefix=str(campaign.pk))
            # The page sends nothing for a campaign that it said would be left alone.
            if seen.is_valid():
                _apply(request, account, control, campaign, seen)
        return redirect(back)

    rows = [_row(control, campaign) for campaign in campaigns]
    context = {
        **admin.site.each_context(request),
        "opts": Campaign._meta,
        "title": control.label,
        "control": control,
        "rows": rows,
        "possible": any("seen" in row for row in rows),
        "back": back,
    }
    return TemplateResponse(request, "admin/campaigns/campaign/confirm.html", context)


def _chosen(request: HttpRequest, account: User) -> list[Campaign]:
    try:
        keys = {int(key) for key in request.GET.getlist("campaign")}
        campaigns = list(campaigns_for(account).filter(pk__in=keys).order_by("name", "pk"))
    except (ValueError, OverflowError):
        raise Http404 from None
    if not campaigns:
        raise Http404
    return campaigns


def _row(control: Control, campaign: Campaign) -> dict[str, object]:
    situation = read(campaign)
    row: dict[str, object] = {"campaign": campaign, "stage": word_stage(campaign)}
    if control.is_offered(campaign):
        stands = {name: getattr(campaign, name) for name in Seen.base_fields}
        row["seen"] = Seen(initial=stands, prefix=str(campaign.pk))
        row["forecast"] = list(control.forecast(situation))
    return row


def _apply(
    request: HttpRequest, account: User, control: Control, campaign: Campaign, seen: Seen
) -> None:
    if control.name == DELETE:
        delete_as_owner(campaign, account)
        messages.success(request, _("%(name)s is deleted.") % {"name": campaign.name})
        return
    if control.move is None:
        add_organiser(campaign, account, account.username)
        messages.success(request, _("You are now an organiser of %s.") % campaign)
        return
    stood = seen.cleaned_data
    move = control.move(turn=stood["turn"], phase=Phase(stood["phase"]))
    try:
        # The same page sent twice, or from two tabs, has the same key and so applies once.
        situation = make_move(campaign, account, move, f"admin:{control.name}:{stood['version']}")
    except Refusal as refusal:
        news = {"name": campaign, "reason": word_refusal(refusal)}
        messages.warning(request, _("%(name)s: %(reason)s") % news)
    else:
        news = {"name": campaign, "stage": word_stage(situation.campaign)}
        messages.success(request, _("%(name)s now stands at: %(stage)s.") % news)
