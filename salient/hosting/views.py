from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.views import account_of
from salient.backups import handing_out
from salient.hosting import health, service, stored
from salient.hosting.forms import AddressForm, MailForm
from web.guards.limits import limits
from web.merging import Merge
from web.problems import Problem

View = Callable[[HttpRequest], HttpResponseBase]


def owner_only(view: View) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not account_of(request).is_superuser:
            raise PermissionDenied
        return view(request)

    return guarded


@limits(each_write="mail")
@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def site(request: HttpRequest) -> HttpResponseBase:
    row = stored.read()
    own = request.session.get("test_mail_to") or account_of(request).email
    # Another process may have saved it a moment ago.
    stored.apply(row)
    part = request.POST.get("part")
    address_merge = Merge(request.POST if part == "address" else None, AddressForm(row))
    mail_merge = Merge(request.POST if part == "mail" else None, MailForm(row, test_to=own))
    address, mail = AddressForm(row, address_merge.data), MailForm(row, mail_merge.data, own)
    for form, merge in ((address, address_merge), (mail, mail_merge)):
        if form.is_valid() and not merge.clashes:
            form.save(request)
            if form is mail and "test" in request.POST:
                return _send_test(request, mail.cleaned_data["test_to"])
            messages.success(request, _("Saved."))
            return redirect("site")
    context = {
        "checks": health.checks(),
        "address": address,
        "address_merge": address_merge,
        "mail": mail,
        "mail_merge": mail_merge,
        "given": settings.GIVEN_VARIABLES,
        "site_url": settings.SITE_URL,
        "earlier_address": row.earlier_address,
        "mail_server": f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}",
        "sender": settings.DEFAULT_FROM_EMAIL,
        "can_back_up": handing_out.is_possible(),
        "downloaded_at": row.backup_downloaded_at,
    }
    return render(request, "account/site.html", context)


def _send_test(request: HttpRequest, to: str) -> HttpResponseBase:
    # It often takes a few tries.
    request.session["test_mail_to"] = to
    try:
        service.send_test(to)
    except Problem as problem:
        # Not as an error, which would say that the form had not been saved.
        messages.warning(request, problem.detail, extra_tags="error")
    else:
        sent = _("The mail server took the test. Look for it at %(address)s, and in its spam too.")
        messages.success(request, sent % {"address": to})
    return redirect("site")


@owner_only
@require_POST
def backup(request: HttpRequest) -> HttpResponseBase:
    try:
        return service.download_backup()
    except Problem as problem:
        messages.error(request, problem.detail)
        return redirect("site")
