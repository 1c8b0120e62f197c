from typing import Any

import msgspec
from msgspec import Struct

from campaigns.forms.departure import WRONG_NAME, DepartureForm
from campaigns.selectors.personal_data import personal_data
from campaigns.services import departure
from salient.api.endpoint import Endpoint, operation
from salient.api.errors import Problem
from salient.guards.limits import limits


class Farewell(Struct, frozen=True, forbid_unknown_fields=True):
    """The caller's own `username`, as a confirmation."""

    username: str


class OwnDataView(Endpoint):
    @operation(login=True)
    def get(self) -> dict[str, Any]:
        """All that is stored about the caller."""
        return msgspec.json.decode(personal_data(self.account))


@limits(each_write="login")
class DeletionView(Endpoint):
    @operation(login=True)
    def get(self) -> departure.Departure:
        """What deleting the caller's account would remove and leave, and what prevents it."""
        return departure.foresee(self.account)

    @operation()
    def post(self, body: Farewell) -> None:
        """Deletes the caller's account, for good."""
        if not DepartureForm(self.account, {"username": body.username}).is_valid():
            raise Problem(400, "wrong_username", str(WRONG_NAME))
        try:
            departure.leave(self.account)
        except departure.CannotLeave as refusal:
            raise Problem(409, refusal.obstacle.code, refusal.obstacle.detail) from refusal
