from datetime import datetime

from django.http import Http404
from knox.models import AuthToken
from msgspec import Struct

from accounts.endpoint import AccountEndpoint
from web.api.endpoint import operation


class ListedToken(Struct, frozen=True):
    """`key` is the token's first characters. `current` marks the one that made this request."""

    key: str
    created: datetime
    current: bool


class TokensView(AccountEndpoint):
    @operation(login=True)
    def get(self) -> list[ListedToken]:
        """The caller's API tokens, newest first."""
        used = getattr(self.request.auth, "pk", None)
        tokens = AuthToken.objects.filter(user=self.account).order_by("-created")
        return [ListedToken(one.token_key, one.created, one.pk == used) for one in tokens]


class TokenView(AccountEndpoint):
    @operation()
    def delete(self, key: str) -> None:
        """Revokes one of the caller's tokens, at once."""
        deleted, _ = AuthToken.objects.filter(user=self.account, token_key=key).delete()
        if not deleted:
            raise Http404
