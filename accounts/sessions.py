"""The session and its account in plain SQL, since every page and poll reads both."""

from copy import deepcopy
from functools import lru_cache
from typing import Any

from allauth.account import auth_backends
from django.conf import settings
from django.contrib.sessions.backends import db
from django.utils import timezone

from accounts.models import User
from salient.plain_sql import Table, aware, fetch

ACCOUNTS = Table(User)
_SESSION = "SELECT session_data, expire_date FROM django_session WHERE session_key = %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        found = fetch(_SESSION, key) if key.isalnum() else []
        if found and aware(found[0][1]) > timezone.now():
            return deepcopy(_decoded(found[0][0], settings.SECRET_KEY))
        return super().load()


@lru_cache(maxsize=1024)
def _decoded(signed: str, key: str) -> dict[str, Any]:
    """The row is still read each time, so a session that has ended is never found here."""
    return SessionStore().decode(signed)


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        found = ACCOUNTS.where("id = %s", user_id)
        return found[0] if found and self.user_can_authenticate(found[0]) else None
