from dataclasses import dataclass
from datetime import datetime

import msgspec
from django.db.models import prefetch_related_objects

from campaigns.rules.events import Event
from campaigns.selectors.situation import Situation
from campaigns.selectors.tables import BATTLES, JOURNAL
from campaigns.wording.journal import word_author, word_event
from salient.plain_sql import fetch

PAGE_SIZE = 50
# Without the data for restoring, which is large and secret.
_NEWEST = f"""
    SELECT {JOURNAL.columns.replace('t."restore"', "NULL")} FROM {JOURNAL.name} t
    WHERE campaign_id = %s AND number <= %s ORDER BY number DESC LIMIT %s
"""
_STRUCK = f"SELECT number FROM {BATTLES.name} WHERE campaign_id = %s AND superseded"


@dataclass(frozen=True)
class Line:
    event: Event
    text: str
    # The battle that it tells of, if that still stands.
    battle: int | None = None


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
    lines: list[Line]
    # Undone by a rewind.
    superseded: bool = False


def entries(situation: Situation, before: int | None = None, size: int = PAGE_SIZE) -> list[Entry]:
    """Newest first. Entries are numbered from 1 with no gap, so `before` pages through them."""
    campaign = situation.campaign
    newest = campaign.version if before is None else min(before - 1, campaign.version)
    rows = [JOURNAL.row(values) for values in fetch(_NEWEST, campaign.pk, newest, size)]
    prefetch_related_objects([row for row in rows if row.by_organiser], "actor")
    gone = {number for (number,) in fetch(_STRUCK, campaign.pk)}

    def line(event: Event) -> Line:
        battle = getattr(event, "battle", None)
        return Line(event, word_event(event, situation.names), None if battle in gone else battle)

    return [
        Entry(
            number=row.number,
            at=row.at,
            turn=row.turn,
            phase=row.phase,
            kind=row.kind,
            player=row.player,
            by_organiser=row.by_organiser,
            author=word_author(row),
            lines=[line(event) for event in msgspec.convert(row.events, list[Event])],
            superseded=row.superseded,
        )
        for row in rows
    ]
