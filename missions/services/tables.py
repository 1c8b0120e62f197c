"""Every change to a table, each under the lock of its row."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import new_token
from missions.catalogue import tracker_for
from missions.models import Table, TableEntry
from missions.rules.board import Side, Value, Verdict, other
from missions.rules.mission import Mission
from missions.rules.tracker import BadEntry, Illegal, concession, read_values, require_unfinished
from missions.selectors.tables import (
    Seat,
    invited_side,
    last_entry,
    standing_entries,
    state_of,
    verdict_of,
)
from missions.services import room
from missions.services.clearing import casual_tables
from missions.services.stale_taps import Press, is_repeat, require_seen
from rulekit.dice import Dice
from rulekit.refusal import Forbidden
from rulekit.words import Words, say

# Anyone can open a table and tap at it, so both need a bound.
MOST_CASUAL_TABLES = 50_000
MOST_ENTRIES = 5000
LINK_REPLACED = say("This link has been replaced by a newer one.")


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
    lines = _as_json(opening.lines)
    table.size = room.weight(table.mission_data, table.options, table.state, names, lines)
    table.save()
    table.entries.create(number=0, lines=lines)
    return table


def open_casual_table(
    mission: Mission, options: Mapping[str, Value], names: tuple[str, str]
) -> Table:
    """For a game outside any campaign or tournament."""
    if casual_tables().count() >= MOST_CASUAL_TABLES:
        raise room.no_room_for_a_table()
    room.require_room_to_open(in_tournament=False)
    return open_table(mission, options, names)


def tap(
    seat: Seat,
    action: str,
    side: Side | None,
    values: Mapping[str, Value],
    version: int,
    press: Press | None = None,
) -> bool:
    """Enters an event. False if it had been entered since the `version` that its sender saw."""
    with _locked(seat) as seat:
        table = seat.table
        entry = TableEntry(table=table, player=seat.player, action=action, before=table.state)
        entry.presses = {press.device: press.key} if press else {}
        if found := table.tracker.actions().get(action):
            if found.sealed and side and not seat.plays(side):
                rule = say("Only %(side)s can make this sealed entry.", side=side)
                raise NotYours("not_your_side", rule)
            entry.sealed = found.sealed
            entry.side = (side or "") if found.sided else ""
            # Comparing sealed values would let a shared phone guess at them.
            entry.values = {} if found.sealed else read_values(found.fields, values)
            if is_repeat(entry, found, version, press):
                return False
        _require_room(table)
        _require_no_ruling(table)
        if found:
            require_unfinished(verdict_of(table))
            require_seen(entry, found, version, press)
        state, made = table.tracker.play(state_of(table), action, side, values, Dice(table.seed))
        table.conceded = entry.side if made.conceded else ""
        _set_state(table, state)
        entry.lines, entry.disclosed = _as_json(made.lines), made.disclosed
        # The new state is counted now, since an undo stores it and is never refused.
        held = entry.values, entry.lines, entry.presses, entry.before, table.state
        room.grow(table, room.weight(*held))
        _advance(table)
        entry.number = table.version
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
        _require_no_ruling(table)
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
        if entry.sealed and entry.disclosed:
            # Both sides have now seen what was sealed, so neither may keep theirs.
            entry = _sealed_since_a_reveal(table, before=entry.number).last() or entry
        _take_back(table, entry)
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
    invitation = table.invitation
    with _locked_table(table) as table:
        side = invited_side(table)
        if table.invitation != invitation:
            raise NotYours("link_replaced", LINK_REPLACED)
        if table.seating == Table.Seating.SHARED:
            rule = say("This game is played on one phone. Ask its holder to invite you again.")
            raise Illegal("shared_phone", rule)
        if table.seating == Table.Seating.INVITING or table.invited_again:
            table.seating, table.guest_key = Table.Seating.APART, digest
            if name:
                setattr(table, f"name_{side}", name)
            if table.invited_again:
                _change_phone(table, side)
            else:
                _advance(table)
        elif not digest or digest != table.guest_key:
            rule = say("%(side)s already joined, on another phone.", side=side)
            raise Illegal("side_taken", rule)
        return Seat(table, table.token(side))


def invite_again(seat: Seat) -> None:
    """For a rival who has lost their phone. Its link works until the new invitation is taken."""
    with _locked(seat) as seat:
        table = seat.table
        if not seat.may_invite_again:
            rule = say("Only a rival who joined on a phone of their own can be invited again.")
            raise Illegal("nobody_to_invite", rule)
        if not seat.invitation:
            _require_room(table)
            # For the line that taking the invitation adds.
            room.grow(table, 2 * room.ROW)
            table.invited_again = other(cast(Side, seat.player))
            table.invitation, table.guest_key = new_token(), ""
            _advance(table, table.undo_asked_by)


def withdraw_invitation(seat: Seat) -> None:
    """Either side may, since the phone may have turned up."""
    with _locked(seat) as seat:
        if seat.table.invited_again:
            seat.table.invited_again = ""
            _advance(seat.table, seat.table.undo_asked_by)


def reseat(table: Table, side: Side, keep_sealed: bool = False) -> None:
    """For a side that changes hands: its old links stop working, and what it sealed is undone."""
    with _locked_table(table) as table:
        setattr(table, f"token_{side}", new_token())
        table.token_both = new_token()
        sealed = _sealed_since_a_reveal(table, table.version + 1).filter(side=side)
        if not keep_sealed and (secret := sealed.last()):
            _take_back(table, secret)
        _advance(table)


def rule_on(table: Table, ruling: Verdict | None) -> None:
    """An umpire ends the game, or with None gives it back to its players."""
    with _locked_table(table) as table:
        if table.ruling != _as_json(ruling):
            table.ruling = _as_json(ruling)
            _set_state(table, state_of(table))
            _note(table, ruling.why if ruling else say("The umpire withdraws the ruling."))


def note(table: Table, line: Words) -> None:
    with _locked_table(table) as table:
        _note(table, line)


@contextmanager
def _locked_table(table: Table) -> Iterator[Table]:
    with transaction.atomic():
        yield Table.objects.select_for_update().get(pk=table.pk)


@contextmanager
def _locked(seat: Seat) -> Iterator[Seat]:
    """Reads the seat again, because a guest may just have taken one of its sides."""
    with _locked_table(seat.table) as table:
        if seat.token not in (table.token_a, table.token_b, table.token_both):
            raise NotYours("link_replaced", LINK_REPLACED)
        yield Seat(table, seat.token)


def _change_phone(table: Table, side: Side) -> None:
    setattr(table, f"token_{side}", new_token())
    if side != table.guest_side:
        # The lost phone was the opener's.
        table.token_both = new_token()
    table.guest_side, table.invited_again = side, ""
    # The rival saw the invitation, so the bid stays hidden, as if sealed on a shared phone.
    table.entries.filter(sealed=True, side=side).update(player="both")
    _note(table, say("The side of %(side)s moves to another phone.", side=side))


def _require_room(table: Table) -> None:
    if table.version >= MOST_ENTRIES:
        rule = say("A table’s log holds at most %(most)s entries.", most=MOST_ENTRIES)
        raise Illegal("log_full", rule)


def _require_no_ruling(table: Table) -> None:
    if table.ruling:
        rule = say("The umpire has settled this game, and only the umpire can reopen it.")
        raise Illegal("settled_by_umpire", rule)


def _sealed_since_a_reveal(table: Table, before: int) -> QuerySet[TableEntry]:
    standing = standing_entries(table).filter(number__lt=before)
    disclosed = standing.filter(disclosed=True).values_list("number", flat=True).first() or 0
    return standing.filter(number__gt=disclosed, sealed=True)


def _take_back(table: Table, first: TableEntry) -> None:
    """Undoes this entry and every later one. The caller then advances the version."""
    later = standing_entries(table).filter(number__gte=first.number)
    later.update(undone=True, undone_at=table.version + 1, after=table.state)
    table.state, table.conceded = first.before, ""
    _set_state(table, state_of(table))


def _note(table: Table, line: Words) -> None:
    _advance(table)
    table.entries.create(number=table.version, lines=_as_json([line]))


def _set_state(table: Table, state: Any) -> None:
    conceded = cast(Side, table.conceded)
    verdict = concession(conceded) if conceded else table.tracker.verdict(state)
    table.state, table.verdict = _as_json(state), table.ruling or _as_json(verdict)


def _advance(table: Table, undo_asked_by: str = "") -> None:
    table.version += 1
    table.undo_asked_by = undo_asked_by
    table.save()


def _as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
