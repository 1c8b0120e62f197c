"""Tables of the dawn attack, whose sealed bid and reveal use all that a table can do."""

from uuid import uuid4

from missions.catalogue import catalogue
from missions.models import Table
from missions.selectors.table_sight import sight_of
from missions.selectors.tables import find_seat
from missions.services import tables
from missions.services.stale_taps import Press


def opened(**options):
    return tables.open_table(catalogue()["dawn-attack"], names=("Ann", "Bob"), **options)


def table_arguments():
    table = opened()
    return {"slug": "dawn-attack", "seat": table.token(), "invitation": table.invitation}


class Phone:
    def __init__(self, token):
        self.token = token

    @property
    def seat(self):
        return find_seat(self.token)

    @property
    def sight(self):
        return sight_of(self.seat)

    def tap(self, action, side, version=None, **values):
        seat = self.seat
        seen = seat.table.version if version is None else version
        return tables.tap(seat, action, side, values, seen)

    def press(self, action, side, version, **values):
        """As the page taps: it names its device, and each press has a key of its own."""
        return tables.tap(self.seat, action, side, values, version, Press(self.token, uuid4().hex))

    def undo(self, agreed=False):
        tables.undo(self.seat, self.sight.undo.entry, agreed)

    def losses(self):
        return [panel.figures[0].value for panel in self.sight.panels if panel.side]


def seated(slug, end_turns=0):
    """Two phones at a table of any mission."""
    table = tables.open_table(catalogue()[slug], names=("Ann", "Bob"))
    ann = Phone(table.token())
    for _ in range(end_turns):
        ann.tap("end_turn", None)
    return ann, Phone(tables.take_side(table).token)


def racing():
    """Destruction on demand, with a seed that draws the small card and then the medium."""
    ann, bob = seated("destruction-on-demand")
    Table.objects.update(seed="8")
    ann.tap("advantage", "a")
    return ann, bob


def mustered():
    """The opener's phone, before any guest has joined."""
    phone = Phone(opened().token())
    for side in "ab":
        phone.tap("muster", side, threshold=24, initiative=2)
    return phone


def bidding():
    ann = mustered()
    return ann, Phone(tables.take_side(ann.seat.table).token)


def fighting():
    """Equal bids, so the battle begins with no losses."""
    ann, bob = bidding()
    ann.tap("bid", "a", bid=0)
    bob.tap("bid", "b", bid=0)
    ann.tap("begin", "a")
    return ann, bob
