from django.utils import timezone
from django.utils.translation import gettext as _
from knox import auth as knox
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from accounts.models import User
from salient.api.errors import Problem


class TokenAuthentication(knox.TokenAuthentication):
    """One query and no write. Knox's own also reads the account's other tokens, to delete some."""

    def authenticate_credentials(self, token: bytes) -> tuple[User, AuthToken]:
        digest = hash_token(token.decode("latin-1"))
        try:
            found = AuthToken.objects.select_related("user").get(pk=digest)
        except AuthToken.DoesNotExist:
            raise AuthenticationFailed(_("That token is not valid.")) from None
        if found.expiry and found.expiry < timezone.now():
            raise AuthenticationFailed(_("That token has expired."))
        return self.validate_user(found)


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        try:
            # Django's own request: looking for a form field in DRF's would consume the body.
            super().enforce_csrf(request._request)  # type: ignore[arg-type]
        except PermissionDenied:
            detail = _(
                "A change made with a session must come from this site, with the "
                "X-CSRFToken header. A script should use a token instead."
            )
            raise Problem(403, "csrf_failed", detail) from None
