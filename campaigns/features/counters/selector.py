"""Each change to one army's counters, as the journal tells it."""

from datetime import datetime

import msgspec
from msgspec import Struct

from campaigns.rules import counters, events
from campaigns.selectors.situation import Situation
from campaigns.wording.counters import word_cause


class CounterLine(Struct, frozen=True):
    """`total` is what the counter then stood at, and `entry` is the journal's."""

    entry: int
    at: datetime
    counter: str
    by: int
    total: int
    cause: str
    battle: int | None
    by_organiser: bool


def history(situation: Situation, player: int) -> list[CounterLine]:
    """Newest first, without what a rewind has undone."""
    campaign, totals = situation.campaign, counters.held(situation.game, player)
    if not totals:
        return []
    standing = campaign.journal.filter(superseded=False, number__lte=campaign.version)
    rows = standing.filter(events__icontains="gains").defer("restore")
    lines = []
    for row in rows:
        changes = [event for event in reversed(row.events) if "gains" in event]
        for event in msgspec.convert(changes, list[events.CountersChanged]):
            for gain in (gain for gain in event.gains if gain.player == player):
                # One that does not add up was of an earlier counter with the same key.
                if totals.pop(gain.counter, None) == gain.total:
                    totals[gain.counter] = gain.total - gain.by
                    lines.append(
                        CounterLine(
                            entry=row.number,
                            at=row.at,
                            counter=gain.counter,
                            by=gain.by,
                            total=gain.total,
                            cause=word_cause(event),
                            battle=getattr(event, "battle", None),
                            by_organiser=row.by_organiser
                            and isinstance(event, events.CounterAdjusted),
                        )
                    )
    return lines
