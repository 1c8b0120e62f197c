"""Tables of the dawn attack, whose sealed bid and reveal use all that a table can do."""

from missions.catalogue import catalogue
from missions.selectors.table_sight import sight_of
from missions.selectors.tables import find_seat
from missions.services import tables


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

    def undo(self, agreed=False):
        tables.undo(self.seat, self.sight.undo.entry, agreed)

    def losses(self):
        return [panel.figures[0].value for panel in self.sight.panels if panel.side]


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
