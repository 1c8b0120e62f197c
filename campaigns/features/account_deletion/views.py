"""A person's own data. It is here, not in `accounts`, because most of it is in campaigns."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.views import account_of
from campaigns.features.account_deletion import service
from campaigns.features.account_deletion.forms import DepartureForm
from campaigns.features.account_deletion.selector import FILE_NAME, personal_data
from web.downloads import download
from web.guards.limits import limits, own_account


@login_required
@require_safe
def own_data(request: HttpRequest) -> HttpResponse:
    return download(request, personal_data(account_of(request)), "application/json", FILE_NAME)


@limits(password_of=own_account)
@login_required
@require_http_methods(["GET", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    form = DepartureForm(account, request.POST if request.method == "POST" else None)
    status = 200
    if form.is_valid():
        try:
            service.leave(account)
        except service.CannotLeave:
            status = 409
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    context = {"form": form, "departure": service.foresee(account)}
    return render(request, "account/delete.html", context, status=status)
