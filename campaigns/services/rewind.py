"""Rewinding to a journal entry. It is one more entry, so it can be rewound in its turn."""

from dataclasses import dataclass
from datetime import datetime

import msgspec
from msgspec.structs import replace

from campaigns.models import Campaign, Challenge, JournalEntry
from campaigns.rules import engine
from campaigns.rules.engine import Outcome
from campaigns.rules.events import Event
from campaigns.rules.game import Setup
from campaigns.rules.moves import Phase, Rewind
from campaigns.rules.options import Options
from campaigns.rules.state import Battle, State
from campaigns.rules.storyline import revealed_by
from campaigns.selectors.loaded_maps import loaded_map
from campaigns.selectors.past import restored
from campaigns.selectors.situation import Situation, from_row, setup_for
from campaigns.services.change import Change
from campaigns.services.hiding import in_position, with_hidden
from rosters.rules.roster import Roster
from rulekit.refusal import Refusal


@dataclass(frozen=True)
class Rewound:
    """`whole` is the present with every battle and list; `undone` is newest first."""

    whole: State
    outcome: Outcome
    undone: list[JournalEntry]
    # The campaign as it stood, before play is taken up again.
    restored: State
    setup: Setup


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
    state = restored(whole, steps)
    if state.progress.phase == Phase.LOBBY:
        state = _hiding_as_written(situation, state)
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
    outcome = engine.take_up_again(setup, state, move, handed_over, now)
    return Rewound(whole, outcome, undone, state, setup)


def _hiding_as_written(present: Situation, lobby: State) -> State:
    """The seasons are not rewound, so what they hide is not either."""
    whole = loaded_map(present.campaign.map_digest)
    hidden = revealed_by(present.setup.story) | set(present.state.progress.hidden)
    return with_hidden(lobby, whole, hidden - in_position(lobby, whole))


def rewind(change: Change, move: Rewind) -> None:
    found = rewound(change.situation, move, change.now)
    change.commit(found.outcome, "rewind", by_organiser=True, old=found.whole)
    _mark_superseded(change.campaign)


def undone_events(undone: list[JournalEntry]) -> list[Event]:
    return [event for entry in undone for event in msgspec.convert(entry.events, list[Event])]


def _mark_superseded(campaign: Campaign) -> None:
    """The entries that stand are those met on the way back, jumping at each rewind."""
    journal = campaign.journal
    journal.filter(superseded=True).update(superseded=False)
    reached = campaign.version
    for number, events in journal.filter(kind="rewind").values_list("number", "events"):
        if number <= reached:
            reached = events[0]["to"]
            journal.filter(number__gt=reached, number__lt=number).update(superseded=True)
