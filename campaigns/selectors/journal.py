from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from campaigns.models import JournalEntry
from campaigns.rules.events import Event
from campaigns.selectors import plain_sql
from campaigns.selectors.situation import Situation
from campaigns.wording.journal import word_author, word_event
from campaigns.wording.names import Names

PAGE_SIZE = 50


class _Events(msgspec.Struct):
    """msgspec keeps what it works out about a struct, but not about a bare union."""

    events: list[Event]


def events_of(entry: JournalEntry) -> list[Event]:
    return msgspec.convert({"events": entry.events}, _Events).events


@dataclass(frozen=True)
class Line:
    event: Event = field(hash=False)
    text: str
    # The battle that it tells of, if that still stands.
    battle: int | None = None

    @property
    def is_headline(self) -> bool:
        return any(getattr(self.event, name, None) for name in ("order", "season", "winners"))


@dataclass(frozen=True)
class Entry:
    number: int
    at: datetime
    turn: int
    phase: str
    kind: str
    player: int | None
    by_organiser: bool
    # Who made the change, where the lines do not say it.
    author: str
    lines: tuple[Line, ...]
    # Undone by a rewind.
    superseded: bool = False


def entries(
    situation: Situation, before: int | None = None, size: int = PAGE_SIZE
) -> tuple[Entry, ...]:
    """Newest first. Entries are numbered from 1 with no gap, so `before` pages through them."""
    campaign, names = situation.campaign, situation.names
    newest = campaign.version if before is None else min(before - 1, campaign.version)
    struck = plain_sql.superseded_battles(campaign.pk)
    rows = plain_sql.newest_entries(campaign.pk, newest, size)
    return tuple(_entry(row, actor, names, struck) for row, actor in rows)


def _entry(row: JournalEntry, actor: str | None, names: Names, struck: set[int]) -> Entry:
    def line(event: Event) -> Line:
        battle = getattr(event, "battle", None)
        return Line(event, word_event(event, names), None if battle in struck else battle)

    return Entry(
        number=row.number,
        at=row.at,
        turn=row.turn,
        phase=row.phase,
        kind=row.kind,
        player=row.player,
        by_organiser=row.by_organiser,
        author=word_author(row, actor),
        lines=tuple(map(line, events_of(row))),
        superseded=row.superseded,
    )
