from typing import Any

from allauth.account import forms
from django.contrib.auth.forms import SetPasswordForm
from django.forms import CharField, EmailField, Form
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import account_mail
from accounts.models import User
from web.links import shareable


class SignupForm(forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Other players will see it. No spaces.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        # Not allauth's "email", which it would store as its own.
        self.fields["address"] = EmailField(
            label=_("Email address (optional)"),
            required=False,
            max_length=254,
            help_text=_("To hear when it is your go. Other players never see it."),
        )

    def save(self, request: HttpRequest) -> User:
        account = super().save(request)
        account_mail.set_address(account, self.cleaned_data["address"], shareable(request, "/"))
        return account


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        self.fields["login"].widget.attrs["autocapitalize"] = "none"


class ForgottenForm(Form):
    who = CharField(label=_("Username or email address"), max_length=254)


class NewPasswordForm(SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _("At least 8 characters.")
        self.fields["new_password2"].help_text = ""
