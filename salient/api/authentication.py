from django.utils import timezone
from django.utils.translation import gettext as _
from knox import auth as knox
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from accounts.models import User
from accounts.sessions import ACCOUNTS
from salient.api.errors import Problem
from salient.guards.rates import network_of, refuse_if_spent
from salient.plain_sql import Table, fetch

TOKENS = Table(AuthToken)
_TOKEN = f"""
    SELECT {ACCOUNTS.columns}, {TOKENS.columns_as("k")}
    FROM {TOKENS.name} k JOIN {ACCOUNTS.name} t ON t.id = k.user_id WHERE k.digest = %s
"""
MOST_ACCEPTED = 10_000

# The digests that this process has found good. Others' guesses do not hold these up.
_accepted: set[str] = set()


class TokenAuthentication(knox.TokenAuthentication):
    """One query and no write. Knox's own also reads the account's other tokens, to delete some."""

    def authenticate(self, request: Request) -> tuple[User, AuthToken] | None:
        self.request = request._request
        return super().authenticate(request)

    def authenticate_credentials(self, token: bytes) -> tuple[User, AuthToken]:
        digest = hash_token(token.decode("latin-1"))
        if digest not in _accepted:
            # Before looking, or a right guess would still be told from a wrong one.
            refuse_if_spent("bad_tokens", network_of(self.request))
        rows = fetch(_TOKEN, digest)
        if not rows:
            raise AuthenticationFailed(_("That token is not valid."))
        found = TOKENS.row(rows[0][len(ACCOUNTS.names) :])
        found._state.fields_cache = {"user": ACCOUNTS.row(rows[0])}
        if found.expiry and found.expiry < timezone.now():
            raise AuthenticationFailed(_("That token has expired."))
        if len(_accepted) >= MOST_ACCEPTED:
            _accepted.clear()
        _accepted.add(digest)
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
