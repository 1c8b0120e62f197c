from contextlib import suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.validators import URLValidator, validate_email
from django.http import HttpRequest
from django.utils.encoding import punycode
from django.utils.translation import gettext_lazy as _

from salient.hosting import stored
from salient.models import MailSecurity, StoredSettings

# Each field, and the variable that wins over it.
VARIABLES = {
    "address": "SALIENT_URL",
    "mail_server": "EMAIL_URL",
    "mail_security": "EMAIL_URL",
    "mail_port": "EMAIL_URL",
    "mail_user": "EMAIL_URL",
    "mail_password": "EMAIL_URL",
    "mail_sender": "SALIENT_MAIL_FROM",
}
AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


def _text(label: Any, longest: int, example: str = "", **options: Any) -> forms.CharField:
    widget = forms.TextInput(AS_TYPED | {"placeholder": example})
    return forms.CharField(
        label=label, max_length=longest, required=False, widget=widget, **options
    )


def _plain_letters(text: str) -> None:
    # Python's smtplib can send no others.
    if not (text.isascii() and text.isprintable()):
        raise forms.ValidationError(
            _("A mail log-in cannot have accents or other such characters.")
        )


def shown(row: StoredSettings) -> dict[str, Any]:
    return {name: getattr(row, name) for name in VARIABLES if name != "mail_password"}


class StoredForm(forms.Form):
    """It lacks the fields that the environment has settled."""

    def __init__(self, row: StoredSettings, data: Any = None) -> None:
        super().__init__(data, initial=shown(row))
        self.row = row
        for name, variable in VARIABLES.items():
            if stored.is_given(variable):
                self.fields.pop(name, None)


class AddressForm(StoredForm):
    address = _text(
        _("Address"),
        200,
        "https://campaigns.example.org",
        help_text=_("The one that your tunnel or proxy serves. Links, mail and QR codes use it."),
    )

    def clean_address(self) -> str:
        """As a browser writes an origin, which is what it will be compared with."""
        if not (typed := self.cleaned_data["address"]):
            return ""
        typed = typed if "://" in typed else f"https://{typed}"
        with suppress(ValueError, forms.ValidationError):
            URLValidator(["http", "https"])(typed)
            parts = urlsplit(typed)
            if not (parts.path.strip("/") or parts.query or parts.fragment or parts.username):
                host = punycode(parts.hostname or "").rstrip(".")
                usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
                port = "" if usual else f":{parts.port}"
                return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"
        raise forms.ValidationError(
            _("Write it like https://campaigns.example.org, with nothing after the name.")
        )

    def save(self, request: HttpRequest) -> None:
        if (address := self.cleaned_data.get("address")) is None:
            return
        host = request.get_host()
        here = [one for one in settings.STORED_ADDRESSES if urlsplit(one).netloc == host]
        earlier = here[0] if here and urlsplit(address).netloc != host else ""
        stored.save(address=address, earlier_address=earlier)


class MailForm(StoredForm):
    mail_server = _text(
        _("Mail server"),
        253,
        "smtp.example.org",
        help_text=_("Your mail provider calls it the SMTP server. Leave it empty to send no mail."),
    )
    mail_security = forms.ChoiceField(label=_("Encryption"), choices=MailSecurity.choices)
    mail_port = forms.IntegerField(
        label=_("Port, if it is not the usual one"), required=False, min_value=1, max_value=65535
    )
    mail_user = _text(_("Log-in at the mail server"), 300, validators=[_plain_letters])
    mail_password = forms.CharField(
        label=_("Its password"),
        max_length=500,
        required=False,
        strip=False,
        validators=[_plain_letters],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    mail_sender = _text(
        _("Sender"),
        300,
        help_text=_("Most providers accept only the address that you log in with."),
    )
    test_to = forms.EmailField(label=_("Send a test to"), required=False)

    def __init__(self, row: StoredSettings, data: Any = None, test_to: str = "") -> None:
        super().__init__(row, data)
        self.initial["test_to"] = test_to
        if row.mail_password and (field := self.fields.get("mail_password")):
            field.help_text = _(
                "A password is saved, and never shown. Leave this empty to keep it."
            )

    def clean_mail_server(self) -> str:
        server = self.cleaned_data["mail_server"].lower()
        with suppress(UnicodeError):
            if all(letter.isalnum() or letter in ".-_" for letter in server):
                return punycode(server)
        raise forms.ValidationError(_("Give only the server’s name, like smtp.example.org."))

    def clean_mail_sender(self) -> str:
        if sender := " ".join(self.cleaned_data["mail_sender"].split()):
            validate_email(parseaddr(sender)[1])
        return sender

    def clean_test_to(self) -> str:
        if "test" in self.data and not self.cleaned_data["test_to"]:
            raise forms.ValidationError(_("Say where the test should go."))
        return self.cleaned_data["test_to"]

    def clean(self) -> None:
        data, row = self.cleaned_data, self.row
        if not {"mail_server", "mail_user", "mail_password"} <= data.keys():
            return
        if not (data["mail_server"] and data["mail_user"]):
            if data["mail_server"] and data["mail_password"]:
                self.add_error("mail_user", _("Give the log-in that this password is for."))
            data["mail_password"] = ""
        elif not data["mail_password"]:
            # Or pointing the site at another server would be a way to read the password.
            same = ("mail_server", "mail_port", "mail_security", "mail_user")
            if row.mail_password and all(data.get(name) == getattr(row, name) for name in same):
                data["mail_password"] = row.mail_password
            else:
                self.add_error("mail_password", _("Type the password for this server and log-in."))

    def save(self, request: HttpRequest) -> None:
        given = {name: value for name, value in self.cleaned_data.items() if name in VARIABLES}
        if any(value != getattr(self.row, name) for name, value in given.items()):
            stored.save(**given, mail_test_failure="")
