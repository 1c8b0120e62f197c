from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec
from django.utils.translation import get_language

from accounts.sessions import ACCOUNTS
from campaigns.rules.events import Event
from campaigns.selectors.situation import Situation
from campaigns.selectors.tables import BATTLES, JOURNAL
from campaigns.wording.journal import word_author, word_event
from campaigns.wording.names import Names
from salient.plain_sql import fetch

PAGE_SIZE = 50
# Without the data for restoring, which is large and secret.
_NEWEST = f"""
    SELECT {JOURNAL.columns.replace('t."restore"', "NULL")}, a.username
    FROM {JOURNAL.name} t LEFT JOIN {ACCOUNTS.name} a ON a.id = t.actor_id
    WHERE t.campaign_id = %s AND t.number <= %s ORDER BY t.number DESC LIMIT %s
"""
_STRUCK = f"SELECT number FROM {BATTLES.name} WHERE campaign_id = %s AND superseded = TRUE"
# Made once: working out how to tell the events apart takes longer than reading one.
_EVENTS = msgspec.json.Decoder(list[Event])
_EVENTS_COLUMN = JOURNAL.names.index("events")


@dataclass(frozen=True)
class Line:
    event: Event
    text: str
    # The battle that it tells of, if that still stands.
    battle: int | None = None

    @property
    def is_headline(self) -> bool:
        return any(getattr(self.event, name, None) for name in ("order", "season", "winners"))


# Each is worded once and then reused, so its identity can stand for its value.
@dataclass(frozen=True, eq=False)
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


@dataclass(frozen=True)
class _Telling:
    """All that an entry's words depend on, besides its row."""

    names: Names = field(compare=False)
    # What `names` was made from, and the language.
    key: Hashable
    struck: frozenset[int]


def entries(
    situation: Situation, before: int | None = None, size: int = PAGE_SIZE
) -> tuple[Entry, ...]:
    """Newest first. Entries are numbered from 1 with no gap, so `before` pages through them."""
    campaign, names = situation.campaign, situation.names
    newest = campaign.version if before is None else min(before - 1, campaign.version)
    key = (
        get_language(),
        tuple(names.players.items()),
        situation.chart.key,
        msgspec.json.encode(names.options),
        names.time_zone,
    )
    telling = _Telling(names, key, frozenset(number for (number,) in fetch(_STRUCK, campaign.pk)))
    return tuple(_entry(values, telling) for values in fetch(_NEWEST, campaign.pk, newest, size))


@lru_cache(maxsize=1024)
def _entry(values: tuple[Any, ...], telling: _Telling) -> Entry:
    row, actor = JOURNAL.row(values), values[-1]

    def line(event: Event) -> Line:
        battle = getattr(event, "battle", None)
        stands = battle not in telling.struck
        return Line(event, word_event(event, telling.names), battle if stands else None)

    return Entry(
        number=row.number,
        at=row.at,
        turn=row.turn,
        phase=row.phase,
        kind=row.kind,
        player=row.player,
        by_organiser=row.by_organiser,
        author=word_author(row, actor),
        lines=tuple(map(line, _EVENTS.decode(values[_EVENTS_COLUMN]))),
        superseded=row.superseded,
    )
