"""Rewinding to a journal entry. It is one more entry, so it can be rewound in its turn."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.models import Campaign, Challenge, JournalEntry
from campaigns.rules import engine
from campaigns.rules.engine import Outcome
from campaigns.rules.events import Event
from campaigns.rules.moves import Rewind
from campaigns.rules.options import Options
from campaigns.rules.state import Battle, Clock, Progress, Seat, State
from campaigns.selectors.situation import Situation, from_row, setup_for
from campaigns.services.change import Change
from mapgraph.sites import Site
from rosters.rules.roster import Roster
from rulekit.refusal import Refusal

Values = dict[str, Any]


@dataclass(frozen=True)
class Rewound:
    """`whole` is the present with every battle and list; `undone` is newest first."""

    whole: State
    outcome: Outcome
    undone: list[JournalEntry]


def rewound(situation: Situation, move: Rewind, now: datetime) -> Rewound:
    """Works the rewind out, and writes nothing."""
    campaign = situation.campaign
    engine.check_not_stale(situation.state, move)
    if not 1 <= move.to < campaign.version:
        raise Refusal("no_such_version", last=campaign.version - 1)
    undone = list(campaign.journal.filter(number__gt=move.to))
    whole = replace(
        situation.state,
        battles={
            row.number: from_row(row, Battle)
            for row in Challenge.with_superseded.filter(campaign=campaign)
        },
        rosters={
            (r.player, r.season): msgspec.convert(r.roster, Roster) for r in campaign.lists.all()
        },
    )
    steps = [campaign.secret_restore, *(entry.restore for entry in undone)]
    state = _restored(whole, steps)
    options = next(
        (step["options"] for step in reversed(steps) if "options" in step), campaign.options
    )
    setup = setup_for(campaign, msgspec.convert(options, Options), state.progress)
    handed_over = {
        event["player"]
        for entry in undone
        for event in entry.events
        if event["type"] == "seat_changed" and event["change"] in ("claimed", "vacated")
    }
    return Rewound(whole, engine.take_up_again(setup, state, move, handed_over, now), undone)


def rewind(change: Change, move: Rewind) -> None:
    found = rewound(change.situation, move, change.now)
    change.commit(found.outcome, "rewind", by_organiser=True, old=found.whole)
    _mark_superseded(change.campaign)


def undone_events(undone: list[JournalEntry]) -> list[Event]:
    return [event for entry in undone for event in msgspec.convert(entry.events, list[Event])]


def _restored(state: State, steps: list[Values]) -> State:
    progress, clock = msgspec.to_builtins(state.progress), msgspec.to_builtins(state.clock)
    owners, reserved, sites = dict(state.owners), dict(state.reserved), dict(state.sites)
    earlier: dict[str, dict[str, Values]] = {"seats": {}, "battles": {}, "rosters": {}}
    for step in steps:
        progress |= step.get("progress", {})
        clock |= step.get("clock", {})
        for section, rows in earlier.items():
            for key, values in step.get(section, {}).items():
                rows.setdefault(key, {}).update(values)
        for number in step.get("declared", ()):
            earlier["battles"].setdefault(str(number), {})["superseded"] = True
        for key, was in step.get("sectors", {}).items():
            owners[key], reserved[key], sites[key] = was["owner"], was["reserved_by"], was["site"]

    def back(value: Any, section: str, key: object) -> Any:
        values = earlier[section].get(str(key))
        return (
            msgspec.convert(msgspec.to_builtins(value) | values, type(value)) if values else value
        )

    # Numbers are never reused, and a seat removed in the lobby stays removed.
    progress["battles_declared"] = state.progress.battles_declared
    seats: dict[int, Seat] = {n: back(seat, "seats", n) for n, seat in state.seats.items()}
    return State(
        progress=msgspec.convert(progress, Progress),
        clock=msgspec.convert(clock, Clock),
        seats=seats,
        owners={key: owner for key, owner in owners.items() if owner in seats},
        reserved={key: player for key, player in reserved.items() if player},
        sites={key: Site(site) for key, site in sites.items() if site},
        battles={n: back(battle, "battles", n) for n, battle in state.battles.items()},
        rosters={(p, s): back(r, "rosters", f"{p}:{s}") for (p, s), r in state.rosters.items()},
    )


def _mark_superseded(campaign: Campaign) -> None:
    """The entries that stand are those met on the way back, jumping at each rewind."""
    journal = campaign.journal
    journal.filter(superseded=True).update(superseded=False)
    reached = campaign.version
    for number, events in journal.filter(kind="rewind").values_list("number", "events"):
        if number <= reached:
            reached = events[0]["to"]
            journal.filter(number__gt=reached, number__lt=number).update(superseded=True)
