from rest_framework.exceptions import NotAuthenticated

from accounts.models import User
from web.api.endpoint import Endpoint


class AccountEndpoint(Endpoint):
    """A route that needs to know who is calling."""

    @property
    def account(self) -> User:
        if not isinstance(self.request.user, User):
            raise NotAuthenticated
        return self.request.user
