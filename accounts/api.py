from msgspec import Struct

from accounts.endpoint import AccountEndpoint
from web.api.endpoint import operation


class Account(Struct, frozen=True):
    """An organiser may create campaigns. The owner runs the site."""

    id: int
    username: str
    is_organiser: bool
    is_owner: bool


class MeView(AccountEndpoint):
    @operation(login=True)
    def get(self) -> Account:
        """The caller's account."""
        account = self.account
        return Account(account.pk, account.username, account.may_organise, account.is_superuser)
