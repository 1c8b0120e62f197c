from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Device, User
from accounts.push import devices, protocol
from accounts.push.forms import DeviceForm
from accounts.views import account_of
from web.guards.limits import limits
from web.merging import Merge
from web.problems import Problem


class Card(NamedTuple):
    device: Device
    form: DeviceForm
    merge: Merge


@limits(each_write="mail")
@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def devices_page(request: HttpRequest) -> HttpResponse:
    account, posted = account_of(request), request.POST
    if "endpoint" in posted:
        return _subscribe(request, account)
    cards = {str(one.pk): _card(one, posted) for one in account.devices.order_by("-pk")}
    if request.method == "POST" and _is_done(request, cards.get(posted.get("device", ""))):
        return redirect("devices")
    here = devices.this_one(request, account)
    context = {
        "cards": sorted(cards.values(), key=lambda card: card.device != here),
        "here": here,
        "key": protocol.public_key() if settings.PUSH_HOSTS else "",
    }
    return render(request, "account/devices.html", context)


def _subscribe(request: HttpRequest, account: User) -> HttpResponse:
    response = redirect("devices")
    given = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        devices.remember(request, response, devices.add(request, account, *given))
        messages.success(request, _("This device will get your notices."))
    except Problem as problem:
        messages.error(request, problem.detail)
    return response


def _card(device: Device, posted: QueryDict) -> Card:
    stored: dict[str, Any] = {
        "initial": {"name": device.name, "topics": device.topics},
        "prefix": f"d{device.pk}",
    }
    merge = Merge(posted if posted.get("device") == str(device.pk) else None, DeviceForm(**stored))
    return Card(device, DeviceForm(merge.data, **stored), merge)


def _is_done(request: HttpRequest, card: Card | None) -> bool:
    if card is None or "remove" in request.POST:
        if card:
            card.device.delete()
        messages.info(request, _("That device no longer gets your notices."))
        return True
    if not card.form.is_valid() or card.merge.clashes:
        return False
    devices.choose(card.device, **card.form.cleaned_data)
    if "test" in request.POST:
        devices.queue_sample(card.device)
        messages.success(request, _("A test is on its way. It can take a minute."))
    else:
        messages.success(request, _("Saved."))
    return True
