from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest


class InvitationAdapter(DefaultAccountAdapter):
    """Accounts are made on an invitation's page, unless the operator opens sign-up to all."""

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP

    def add_message(
        self, request: HttpRequest, level: int, template: str, *args: Any, **kwargs: Any
    ) -> None:
        # The header already shows who is logged in.
        if "logged_" not in template:
            super().add_message(request, level, template, *args, **kwargs)
