from datetime import datetime

from msgspec import Struct

from campaigns.api.base import CampaignEndpoint
from campaigns.rules.events import Event
from campaigns.rules.moves import Phase
from campaigns.selectors import journal
from web.api.endpoint import operation
from web.api.paging import Cursor, Page, PageSize, next_page


class JournalQuery(Struct, frozen=True):
    before: Cursor | None = None
    size: PageSize = journal.PAGE_SIZE


class JournalEntry(Struct, frozen=True):
    """One change. `lines` words each of `events`, in the reader's language."""

    version: int
    at: datetime
    turn: int
    phase: Phase
    kind: str
    player: int | None
    by_organiser: bool
    author: str
    events: list[Event]
    lines: list[str]
    superseded: bool


class JournalView(CampaignEndpoint):
    @operation()
    def get(self, query: JournalQuery) -> Page[JournalEntry]:
        """What happened, newest first. `before` is a version, so pages hold still during play."""
        entries = journal.entries(self.situation, query.before, query.size)
        oldest = entries[-1].number if entries else 1
        return Page(
            [_entry(entry) for entry in entries],
            next_page(self.request, "before", oldest) if oldest > 1 else None,
        )


def _entry(entry: journal.Entry) -> JournalEntry:
    return JournalEntry(
        version=entry.number,
        at=entry.at,
        turn=entry.turn,
        phase=Phase(entry.phase),
        kind=entry.kind,
        player=entry.player,
        by_organiser=entry.by_organiser,
        author=entry.author,
        events=[line.event for line in entry.lines],
        lines=[line.text for line in entry.lines],
        superseded=entry.superseded,
    )
