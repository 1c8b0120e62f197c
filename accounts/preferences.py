"""What a person chooses about mail, Discord and language: one form for the page and the API."""

from typing import Any

from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import account_mail
from accounts.models import Topic, User
from rulekit.time_zones import time_zone_choices
from web.links import shareable


def _zones() -> list[tuple[str, Any]]:
    return [("", _("Each campaign’s own")), *time_zone_choices()]


def _languages() -> list[tuple[str, Any]]:
    return [("", _("My browser’s")), *settings.LANGUAGES]


def preferences_of(account: User) -> dict[str, Any]:
    return {
        "address": account.email,
        "language": account.language,
        "time_zone": account.time_zone,
        "discord_id": account.discord_id,
        "subscribed": not account.unsubscribed,
        "topics": [topic for topic in Topic.values if topic not in account.muted],
    }


class PreferencesForm(forms.Form):
    address = forms.EmailField(
        label=_("Email address"),
        required=False,
        max_length=254,
        help_text=_("Other players and organisers never see it."),
    )
    language = forms.ChoiceField(label=_("Language"), required=False, choices=_languages)
    time_zone = forms.ChoiceField(label=_("Time zone for mail"), required=False, choices=_zones)
    subscribed = forms.BooleanField(label=_("Send me notices by mail"), required=False)
    topics = forms.MultipleChoiceField(
        label=_("Mail me when"),
        required=False,
        choices=Topic.choices,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Your inbox on this site gets them all."),
    )
    discord_id = forms.RegexField(
        r"\A[1-9][0-9]{16,19}\Z",
        label=_("Discord id"),
        required=False,
        strip=True,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        help_text=_(
            "If your campaign posts to a Discord channel, you are mentioned there for your go, a "
            "challenge, a report to confirm and an organiser’s reminder. In Discord’s settings, "
            "turn on Developer Mode under Advanced, then open your profile and choose Copy User ID."
        ),
        error_messages={
            "invalid": _("A Discord id is a number of 17 to 20 digits, not your username.")
        },
    )

    @transaction.atomic
    def save(self, account: User, request: HttpRequest) -> None:
        chosen = self.cleaned_data
        account.language, account.time_zone = chosen["language"], chosen["time_zone"]
        account.unsubscribed = not chosen["subscribed"]
        account.muted = [topic for topic in Topic.values if topic not in chosen["topics"]]
        account.discord_id, site_url = chosen["discord_id"], shareable(request, "/")
        account.site_url = account.site_url or site_url.rstrip("/")
        account.save(
            update_fields=[
                "language",
                "time_zone",
                "unsubscribed",
                "muted",
                "discord_id",
                "site_url",
            ]
        )
        account_mail.set_address(account, chosen["address"], site_url)
