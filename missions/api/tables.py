"""Tables. The token in the address is the only credential that they need."""

from typing import Annotated

from msgspec import Meta, Struct

from missions.forms.tables import NAME_LENGTH
from missions.models import Table
from missions.rules.board import Side, Value
from missions.rules.tracker import Illegal
from missions.selectors.catalogue import find_mission
from missions.selectors.table_sight import Sight, sight_of
from missions.selectors.tables import Seat, find_invited, find_seat, word_rule
from missions.services import tables
from missions.services.stale_taps import Press
from rulekit.refusal import Refusal
from web.api.endpoint import Endpoint, operation
from web.guards.limits import limits

Name = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=r"^[^\x00-\x1f]*$")]
Key = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,64}$")]
Number = Annotated[int, Meta(ge=0, le=10**9)]


class NewTable(Struct, frozen=True, forbid_unknown_fields=True):
    mission: Annotated[str, Meta(pattern=r"^[\w-]+$")]
    names: tuple[Name, Name] = ("", "")
    options: dict[str, Value] = {}


class TableTap(Struct, frozen=True, forbid_unknown_fields=True):
    """`version` is the one that you saw. The same event, entered since then, is not added again.

    With a `device` and a new `press`, both of your own making, a second like tap is a second event.
    """

    action: Annotated[str, Meta(pattern=r"^\w+$")]
    version: Number
    side: Side | None = None
    values: dict[str, Value] = {}
    device: Key = ""
    press: Key = ""


class UndoRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """With the token that plays both sides, `agreed` says that both players consent."""

    entry: Number
    agreed: bool = False


class TableSeating(Struct, frozen=True, forbid_unknown_fields=True):
    shared: bool
    guest: Side | None = None


class TableGuest(Struct, frozen=True, forbid_unknown_fields=True):
    """`key` is any secret of your own. Sending it again gives you the same seat."""

    name: Name = ""
    key: Annotated[str, Meta(max_length=200)] = ""


class TableSeat(Struct, frozen=True):
    """`seat` is your token. `invitation` is for your rival, while a side is free."""

    seat: str
    invitation: str | None
    table: Sight


class TableEndpoint(Endpoint):
    table: Table | None = None

    def seated(self, token: str) -> Seat:
        seat = find_seat(token)
        self.table = seat.table
        return seat

    def word_refusal(self, refusal: Refusal) -> str:
        return word_rule(refusal, self.table) if isinstance(refusal, Illegal) else refusal.code


@limits(each_write="tables")
class TablesView(TableEndpoint):
    @operation(status=201, login=False)
    def post(self, body: NewTable) -> TableSeat:
        """Opens a table. Its token plays both sides until a guest takes one."""
        table = tables.open_casual_table(find_mission(body.mission), body.options, body.names)
        return _shown(Seat(table, table.token()))


class TableView(TableEndpoint):
    @operation(etag=True)
    def get(self, seat: str) -> TableSeat:
        """The board, the verdict and the log, as this seat may see them."""
        held = self.seated(seat)
        self.stop_if_unchanged(held.etag)
        return _shown(held)

    @operation(login=False)
    def patch(self, seat: str, body: TableSeating) -> TableSeat:
        """Shares one phone or invites a rival, and chooses the rival's side."""
        tables.arrange(self.seated(seat), body.shared, body.guest)
        return _shown(find_seat(seat))


class TapsView(TableEndpoint):
    @operation(login=False)
    def post(self, seat: str, body: TableTap) -> TableSeat:
        """Enters what just happened."""
        press = Press(body.device, body.press) if body.device and body.press else None
        tables.tap(self.seated(seat), body.action, body.side, body.values, body.version, press)
        return _shown(find_seat(seat))


class UndoView(TableEndpoint):
    @operation(login=False)
    def post(self, seat: str, body: UndoRequest) -> TableSeat:
        """Undoes the last entry. After a roll, a draw or a reveal, each side must send this."""
        tables.undo(self.seated(seat), body.entry, body.agreed)
        return _shown(find_seat(seat))

    @operation(login=False)
    def delete(self, seat: str) -> TableSeat:
        """Declines or withdraws a request to undo."""
        tables.keep_entry(self.seated(seat))
        return _shown(find_seat(seat))


class InvitationView(TableEndpoint):
    @operation(login=False)
    def post(self, seat: str) -> TableSeat:
        """Invites your rival again, on another phone. Their sealed bid stands, and stays hidden."""
        tables.invite_again(self.seated(seat))
        return _shown(find_seat(seat))

    @operation(login=False)
    def delete(self, seat: str) -> TableSeat:
        """Withdraws that invitation."""
        tables.withdraw_invitation(self.seated(seat))
        return _shown(find_seat(seat))


@limits(each_request="links")
class GuestView(TableEndpoint):
    @operation(login=False)
    def post(self, invitation: str, body: TableGuest) -> TableSeat:
        """Takes the free side. An invitation works once."""
        self.table = find_invited(invitation)
        return _shown(tables.take_side(self.table, body.name, body.key))


def _shown(seat: Seat) -> TableSeat:
    return TableSeat(seat.token, seat.invitation, sight_of(seat))
