"""Who holds which link to a table, and how its game stands."""

from dataclasses import dataclass
from typing import Any, Literal, cast

import msgspec
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from missions.models import Table, TableEntry
from missions.rules.board import Side, Verdict, other
from missions.rules.tracker import Illegal
from web.restore_mark import last_restore
from web.words import word

Player = Literal["a", "b", "both"]


@dataclass(frozen=True)
class Seat:
    """A table, as the holder of one of its tokens meets it."""

    table: Table
    token: str

    @property
    def player(self) -> Player:
        table = self.table
        if self.token != table.token_both:
            return "a" if self.token == table.token_a else "b"
        return other(guest_side(table)) if table.seating == Table.Seating.APART else "both"

    @property
    def may_invite(self) -> bool:
        table = self.table
        return self.player == "both" and table.tracker.two_sided and not table.sealed_seats

    @property
    def may_invite_again(self) -> bool:
        """In a campaign, the battle sheet gives a side its link on any phone."""
        return self.table.seating == Table.Seating.APART

    @property
    def invitation(self) -> str | None:
        """While this seat is waiting for its rival to join."""
        is_inviting_again = self.table.invited_again not in ("", self.player)
        return self.table.invitation if self.may_invite or is_inviting_again else None

    @property
    def etag(self) -> str:
        # Nothing secret: the version moves on whatever a sealed value is.
        return f'"{self.table.version}-{self.player}-{get_language()}-{last_restore()}"'

    def plays(self, side: str | None) -> bool:
        return self.player in ("both", side)


def find_seats(tokens: list[str]) -> list[Seat]:
    """In the order of `tokens`, without those that open nothing."""
    held = Q(token_a__in=tokens) | Q(token_b__in=tokens) | Q(token_both__in=tokens)
    tables = {
        token: table
        for table in Table.objects.filter(held)
        for token in (table.token_a, table.token_b, table.token_both)
    }
    return [Seat(tables[token], token) for token in tokens if token in tables]


def find_seat(token: str) -> Seat:
    if seats := find_seats([token]):
        return seats[0]
    raise Http404


def find_invited(invitation: str) -> Table:
    table = Table.objects.filter(invitation=invitation, sealed_seats=False).first()
    if table is None or not table.tracker.two_sided:
        raise Http404
    return table


def guest_side(table: Table) -> Side:
    return cast(Side, table.guest_side)


def invited_side(table: Table) -> Side:
    return cast(Side, table.invited_again or table.guest_side)


def state_of(table: Table) -> Any:
    return _read_state(table, table.state)


def state_at(table: Table, version: int) -> Any:
    """What a page of that version was drawn from: the state before the next entry or undo."""
    entries = table.entries.exclude(action="")
    entered = entries.filter(number__gt=version).values_list("number", "before").last()
    undos = entries.filter(undone_at__gt=version).order_by("undone_at")
    changes = filter(None, (entered, undos.values_list("undone_at", "after").first()))
    return _read_state(table, min(changes, default=(0, table.state))[1])


def _read_state(table: Table, stored: Any) -> Any:
    return msgspec.convert(stored, table.tracker.state_type, str_keys=True)


def standing_entries(table: Table) -> QuerySet[TableEntry]:
    """The players' entries that have not been undone, newest first."""
    return table.entries.filter(undone=False).exclude(action="")


def last_entry(table: Table) -> TableEntry | None:
    """The one that an undo would take back."""
    return standing_entries(table).first()


def verdict_of(table: Table) -> Verdict | None:
    return msgspec.convert(table.verdict, Verdict) if table.verdict else None


def side_names(table: Table) -> dict[Side, str]:
    return {"a": table.name_a or _("Side A"), "b": table.name_b or _("Side B")}


def word_rule(refusal: Illegal, table: Table | None = None) -> str:
    names = side_names(table or Table())
    return word(refusal.rule, {str(side): name for side, name in names.items()})
