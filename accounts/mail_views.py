"""The preferences page, and the pages that links in mail lead to. Opening one changes nothing."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts import account_mail
from accounts.forms import ForgottenForm, NewPasswordForm
from accounts.models import Letter
from accounts.preferences import PreferencesForm, preferences_of
from accounts.push import devices
from accounts.views import account_of
from web.guards.limits import limits
from web.merging import Merge
from web.seen import holding

form_page = require_http_methods(["GET", "HEAD", "POST"])


@limits(each_write="mail")
@login_required
@form_page
def preferences(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    with holding(request, account):
        stored = preferences_of(account)
        merge = Merge(request.POST or None, PreferencesForm(initial=stored))
        form = PreferencesForm(merge.data, initial=stored)
        if form.is_valid() and not merge.clashes:
            form.save(account, request)
            messages.success(request, _("Saved."))
            return redirect("preferences")
    asked = account.letters.filter(kind=Letter.Kind.CONFIRM, address=account.email).last()
    context = {"form": form, "merge": merge, "mail_enabled": settings.MAIL_ENABLED, "asked": asked}
    return render(request, "account/preferences.html", context)


@limits(each_write="mail")
@login_required
@require_POST
def send_confirmation(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if settings.MAIL_ENABLED and account.email and not account.email_confirmed:
        if account_mail.queue(account, Letter.Kind.CONFIRM):
            messages.success(request, _("The link is on its way."))
        else:
            messages.error(request, _("Too many links were asked for. Try again in an hour."))
    return redirect("preferences")


@limits(each_request="links")
@never_cache
@form_page
def confirm_address(request: HttpRequest, token: str) -> HttpResponse:
    account = account_mail.to_confirm(token)
    if account is None:
        return _dead_link(request)
    if request.method == "POST":
        account_mail.confirm(account)
        messages.success(request, _("Your address is confirmed."))
        return redirect("home")
    return render(request, "account/confirm_address.html", {"account": account})


# A mail program posts here with no cookie. The signed address is the proof.
@csrf_exempt
@never_cache
@form_page
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    account = account_mail.to_unsubscribe(token)
    if account is None:
        return _dead_link(request)
    if request.method == "POST":
        account_mail.unsubscribe(account)
    done = account.unsubscribed or request.method == "POST"
    return render(request, "account/unsubscribe.html", {"account": account, "done": done})


@limits(each_write="mail")
@form_page
def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if asked := form.is_valid():
        account_mail.ask_for_reset(form.cleaned_data["who"])
    context = {"form": form, "asked": asked, "mail_enabled": settings.MAIL_ENABLED}
    return render(request, "account/forgotten.html", context)


@limits(each_request="links")
@never_cache
@form_page
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    account = account_mail.to_reset(token)
    if account is None:
        return _dead_link(request)
    form = NewPasswordForm(account, request.POST or None)
    if form.is_valid():
        login(request, form.save())
        devices.on_new_password(request, account)
        messages.success(request, _("Your new password is saved."))
        return redirect("home")
    return render(request, "account/reset.html", {"form": form, "account": account})


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "account/dead_link.html", status=404)
