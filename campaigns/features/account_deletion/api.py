from typing import Any

import msgspec
from msgspec import Struct

from accounts.endpoint import AccountEndpoint
from campaigns.features.account_deletion import service
from campaigns.features.account_deletion.forms import WRONG_NAME, DepartureForm
from campaigns.features.account_deletion.selector import personal_data
from web.api.endpoint import operation
from web.guards.limits import limits
from web.problems import Problem


class Farewell(Struct, frozen=True, forbid_unknown_fields=True):
    """The caller's own `username`, as a confirmation."""

    username: str


class OwnDataView(AccountEndpoint):
    @operation(login=True)
    def get(self) -> dict[str, Any]:
        """All that is stored about the caller."""
        return msgspec.json.decode(personal_data(self.account))


@limits(each_write="login")
class DeletionView(AccountEndpoint):
    @operation(login=True)
    def get(self) -> service.Departure:
        """What deleting the caller's account would remove and leave, and what prevents it."""
        return service.foresee(self.account)

    @operation()
    def post(self, body: Farewell) -> None:
        """Deletes the caller's account, for good."""
        if not DepartureForm(self.account, {"username": body.username}).is_valid():
            raise Problem(400, "wrong_username", str(WRONG_NAME))
        try:
            service.leave(self.account)
        except service.CannotLeave as refusal:
            raise Problem(409, refusal.obstacle.code, refusal.obstacle.detail) from refusal
