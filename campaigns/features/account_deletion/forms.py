from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User

WRONG_NAME = _("That is not your username, so nothing was deleted.")


class DepartureForm(forms.Form):
    username = forms.CharField(
        label=_("Type your username to confirm"),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def __init__(self, account: User, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.account = account

    def clean_username(self) -> str:
        if self.cleaned_data["username"].casefold() != self.account.username.casefold():
            raise forms.ValidationError(WRONG_NAME)
        return self.account.username
