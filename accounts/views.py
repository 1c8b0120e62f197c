from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from knox.models import AuthToken

from accounts import services
from accounts.forms import SignupForm
from accounts.models import User
from web.guards.limits import limits, own_account

log_in = limits(each_write="login", password_of=lambda request: request.POST.get("login", ""))(
    allauth.LoginView.as_view()
)
sign_up = limits(each_write="signup")(allauth.SignupView.as_view())
change_password = limits(password_of=own_account)(allauth.PasswordChangeView.as_view())


def account_of(request: HttpRequest) -> User:
    """The caller of a view that requires a log-in."""
    assert isinstance(request.user, User)
    return request.user


@limits(each_request="links")
@require_http_methods(["GET", "POST"])
def owner_setup(request: HttpRequest, token: str) -> HttpResponse:
    if not services.owner_link_is_live(token):
        return render(request, "account/owner_link_used.html", status=404)
    form = SignupForm(request.POST or None)
    if form.is_valid():
        login(request, services.create_owner(token, lambda: form.save(request)))
        return redirect("create_campaign")
    return render(request, "account/owner_setup.html", {"form": form})


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    """Posting makes an API token, which is shown this once."""
    token = None
    if request.method == "POST":
        token = AuthToken.objects.create(request.user)[1]
    tokens = AuthToken.objects.filter(user=request.user).order_by("-created")
    return render(request, "account/account.html", {"tokens": tokens, "new_token": token})


@login_required
@require_POST
def revoke_token(request: HttpRequest, key: str) -> HttpResponse:
    AuthToken.objects.filter(user=request.user, token_key=key).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")
