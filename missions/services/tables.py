"""Every change to a table, each under the lock of its row."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q

from accounts.models import new_token
from missions.catalogue import tracker_for
from missions.models import Table, TableEntry
from missions.rules.board import Side, Value
from missions.rules.mission import Mission
from missions.rules.tracker import BadEntry, Illegal, read_values
from missions.selectors.tables import Seat, guest_side, last_entry, state_of
from missions.services.clearing import casual_tables
from rulekit.dice import Dice
from rulekit.refusal import Forbidden
from rulekit.words import say

# Anyone can open a table and tap at it, so both need a bound.
MOST_CASUAL_TABLES = 50_000
MOST_ENTRIES = 5000


class NotYours(Illegal, Forbidden):
    """Something that only the other side may do."""


@transaction.atomic
def open_table(
    mission: Mission,
    options: Mapping[str, Value] = {},
    names: tuple[str, str] = ("", ""),
    sealed_seats: bool = False,
    battle_sheet: str = "",
) -> Table:
    """With `sealed_seats` the caller hands each player their own link, and nobody is invited."""
    table = Table(
        mission_data=_as_json(mission),
        name_a=names[0],
        name_b=names[1],
        sealed_seats=sealed_seats,
        battle_sheet=battle_sheet,
    )
    state, opening = tracker_for(mission).open(options, Dice(table.seed))
    table.options = opening.values
    _set_state(table, state)
    table.save()
    table.entries.create(number=0, lines=_as_json(opening.lines))
    return table


def open_casual_table(
    mission: Mission, options: Mapping[str, Value], names: tuple[str, str]
) -> Table:
    """For a game outside any campaign or tournament."""
    if casual_tables().count() >= MOST_CASUAL_TABLES:
        rule = say("This site has no room for another table until old ones are cleared.")
        raise Illegal("too_many_tables", rule)
    return open_table(mission, options, names)


def tap(
    seat: Seat, action: str, side: Side | None, values: Mapping[str, Value], version: int
) -> bool:
    """Enters an event. False if it had been entered since the `version` that its sender saw."""
    with _locked(seat) as seat:
        table = seat.table
        entry = TableEntry(table=table, player=seat.player, action=action, before=table.state)
        if found := table.tracker.actions().get(action):
            if found.sealed and side and not seat.plays(side):
                rule = say("Only %(side)s can make this sealed entry.", side=side)
                raise NotYours("not_your_side", rule)
            entry.sealed = found.sealed
            entry.side = (side or "") if found.sided else ""
            # Comparing sealed values would let a shared phone guess at them.
            entry.values = {} if found.sealed else read_values(found.fields, values)
            if _repeats(entry, version):
                return False
        if table.version >= MOST_ENTRIES:
            rule = say("A table’s log holds at most %(most)s entries.", most=MOST_ENTRIES)
            raise Illegal("log_full", rule)
        state, made = table.tracker.play(state_of(table), action, side, values, Dice(table.seed))
        _set_state(table, state)
        _advance(table)
        entry.number, entry.lines = table.version, _as_json(made.lines)
        entry.disclosed = made.disclosed
        entry.save()
        return True


def undo(seat: Seat, number: int, agreed: bool = False) -> None:
    """Takes back the last entry, or asks the other side to agree if it showed something hidden.

    On a shared phone, `agreed` says that both players do.
    """
    with _locked(seat) as seat:
        table, entry = seat.table, last_entry(seat.table)
        if table.entries.filter(number=number, undone=True).exists():
            return
        if entry is None:
            raise Illegal("nothing_to_undo", say("There is nothing to undo."))
        if entry.number != number:
            rule = say("Only the last entry can be undone. Check the log, and try again.")
            raise Illegal("not_last", rule)
        if entry.disclosed and table.tracker.two_sided:
            asker = table.undo_asked_by
            if not (agreed if seat.player == "both" else asker not in ("", seat.player)):
                if asker != seat.player:
                    _advance(table, undo_asked_by=seat.player)
                return
        elif entry.sealed and not seat.plays(entry.side):
            rule = say("Only %(side)s can undo this sealed entry.", side=entry.side)
            raise NotYours("not_your_side", rule)
        entry.undone = True
        entry.save(update_fields=["undone"])
        table.state = entry.before
        _set_state(table, state_of(table))
        _advance(table)


def keep_entry(seat: Seat) -> None:
    """Declines or withdraws a request to undo."""
    with _locked(seat) as seat:
        if seat.table.undo_asked_by:
            _advance(seat.table)


def arrange(seat: Seat, shared: bool, guest: Side | None = None) -> None:
    """The opener chooses between one phone and two, and which side the guest will take."""
    with _locked(seat) as seat:
        table = seat.table
        if not seat.may_invite:
            raise Illegal("seats_taken", say("The seats at this table are settled."))
        table.seating = Table.Seating.SHARED if shared else Table.Seating.INVITING
        table.guest_side = guest or table.guest_side
        _advance(table)


def take_side(table: Table, name: str = "", key: str = "") -> Seat:
    """Seats the guest. Sending the same `key` again gives the same seat."""
    digest = hashlib.sha256(key.encode()).hexdigest() if key else ""
    if not name.isprintable():
        raise BadEntry("bad_value", say("Use ordinary characters in a name."))
    with _locked(Seat(table, table.token_both)) as opener:
        table = opener.table
        side = guest_side(table)
        if table.seating == Table.Seating.SHARED:
            rule = say("This game is played on one phone. Ask its holder to invite you again.")
            raise Illegal("shared_phone", rule)
        if table.seating == Table.Seating.INVITING:
            table.seating, table.guest_key = Table.Seating.APART, digest
            if name:
                setattr(table, f"name_{side}", name)
            _advance(table)
        elif not digest or digest != table.guest_key:
            rule = say("%(side)s already joined, on another phone.", side=side)
            raise Illegal("side_taken", rule)
        return Seat(table, table.token(side))


def reseat(table: Table, side: Side) -> None:
    """For a side that changes hands: its old links stop working, and what it sealed is undone."""
    with _locked(Seat(table, table.token_both)) as seat:
        table = seat.table
        setattr(table, f"token_{side}", new_token())
        table.token_both = new_token()
        standing = table.entries.filter(undone=False)
        disclosed = standing.filter(disclosed=True).values_list("number", flat=True).first() or 0
        if secret := standing.filter(number__gt=disclosed, sealed=True, side=side).last():
            standing.filter(number__gte=secret.number).update(undone=True)
            table.state = secret.before
            _set_state(table, state_of(table))
        _advance(table)


@contextmanager
def _locked(seat: Seat) -> Iterator[Seat]:
    """Reads the seat again, because a guest may just have taken one of its sides."""
    with transaction.atomic():
        yield Seat(Table.objects.select_for_update().get(pk=seat.table.pk), seat.token)


def _repeats(entry: TableEntry, version: int) -> bool:
    unseen = entry.table.entries.filter(number__gt=version, action=entry.action, side=entry.side)
    # A late copy of one's own tap must not bring back what was undone.
    standing = unseen.filter(Q(undone=False) | Q(player=entry.player))
    return entry.values in standing.values_list("values", flat=True)


def _set_state(table: Table, state: Any) -> None:
    table.state, table.verdict = _as_json(state), _as_json(table.tracker.verdict(state))


def _advance(table: Table, undo_asked_by: str = "") -> None:
    table.version += 1
    table.undo_asked_by = undo_asked_by
    table.save()


def _as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
