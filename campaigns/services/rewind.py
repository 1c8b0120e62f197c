"""Rewinding to a journal entry. It is one more entry, so it can be rewound in its turn."""

import dataclasses
from dataclasses import dataclass
from datetime import datetime

import msgspec
from msgspec.structs import replace

from campaigns.models import Campaign, JournalEntry
from campaigns.rules import engine
from campaigns.rules.calendar import slot_of
from campaigns.rules.engine import Outcome
from campaigns.rules.foresight import UnrolledDice
from campaigns.rules.moves import Action, Phase, Rewind
from campaigns.rules.secret_work import Undoing, turn_planned_for
from campaigns.rules.state import Progress, State
from campaigns.rules.storyline import revealed_by
from campaigns.selectors.loaded_maps import loaded_map
from campaigns.selectors.map_changes import map_replaced_at
from campaigns.selectors.news import NEWS
from campaigns.selectors.past import options_before, restored, whole_state
from campaigns.selectors.situation import Situation, setup_for
from campaigns.services.change import Change
from campaigns.services.hiding import in_position, with_hidden
from rulekit.refusal import Refusal

DROPS_SECRETS = (("seat_changed", "claimed"), ("seat_changed", "vacated"), ("link_changed", "made"))


@dataclass(frozen=True)
class Rewound:
    """`whole` is the present with every battle and list; `undone` is newest first."""

    whole: State
    outcome: Outcome
    undone: list[JournalEntry]


def rewound(situation: Situation, move: Rewind, now: datetime, is_preview: bool = False) -> Rewound:
    """Works the rewind out, and writes nothing."""
    campaign = situation.campaign
    engine.check_not_stale(situation.state, move)
    if not 1 <= move.to < campaign.version:
        raise Refusal("no_such_version", last=campaign.version - 1)
    if move.to < (first := map_replaced_at(campaign)):
        raise Refusal("map_replaced", first=first)
    since, whole = list(campaign.journal.filter(number__gt=move.to)), whole_state(situation)
    steps = [entry.restore for entry in since]
    undone = [entry for entry in since if entry.kind != NEWS]
    state = restored(whole, steps)
    if state.progress.phase == Phase.LOBBY:
        state = _hiding_as_written(situation, state)
    setup = setup_for(campaign, options_before(campaign, steps), state.progress)
    if any(entry.kind == "set_up" and "slot" in entry.restore.get("clock", ()) for entry in undone):
        # The schedule is not rewound, and the restored slot was counted on another.
        in_conquest = state.progress.phase == Phase.CONQUEST
        slot = slot_of(setup.schedule, in_conquest, state.clock.deadline)
        state = replace(
            state, clock=replace(state.clock, slot=None if state.clock.slot is None else slot)
        )
    handed_over = {
        event["player"]
        for entry in undone
        for event in entry.events
        if (event["type"], event.get("change")) in DROPS_SECRETS
    }
    orders = _orders_consumed(state.progress, undone, handed_over)
    is_undo = [entry.kind for entry in since] == ["rewind"]
    undoing = Undoing(whole, orders, _worked_in_secret(campaign, whole) if is_undo else None)
    played_with = dataclasses.replace(setup, dice=UnrolledDice()) if is_preview else setup
    outcome = engine.take_up_again(played_with, state, move, handed_over, now, undoing)
    return Rewound(whole, outcome, undone)


def _orders_consumed(
    then: Progress, undone: list[JournalEntry], handed_over: set[int]
) -> dict[int, tuple[Action, ...]]:
    turn = turn_planned_for(then.phase, then.turn)
    return {
        int(player): msgspec.convert(seat["plan"], tuple[Action, ...])
        for entry in reversed(undone)
        if turn_planned_for(Phase(entry.phase), entry.turn) == turn
        for player, seat in entry.restore.get("seats", {}).items()
        if seat.get("plan") and int(player) not in handed_over
    }


def _worked_in_secret(campaign: Campaign, present: State) -> frozenset[int]:
    """Since the newest entry."""
    since = campaign.secret_restore
    before = restored(present, [since])
    players = {
        int(key.split(":")[0]) for part in ("seats", "rosters") for key in since.get(part, ())
    }
    for number, battle in present.battles.items():
        was = before.battles[number]
        players |= {p for p in battle.sides if battle.preparation_of(p) != was.preparation_of(p)}
    return frozenset(players)


def _hiding_as_written(present: Situation, lobby: State) -> State:
    """The seasons are not rewound, so what they hide is not either."""
    whole = loaded_map(present.campaign.map_digest)
    hidden = revealed_by(present.setup.story) | set(present.state.progress.hidden)
    return with_hidden(lobby, whole, hidden - in_position(lobby, whole))


def rewind(change: Change, move: Rewind) -> None:
    found = rewound(change.situation, move, change.now)
    change.commit(found.outcome, "rewind", by_organiser=True, old=found.whole)
    _mark_superseded(change.campaign)


def _mark_superseded(campaign: Campaign) -> None:
    """The entries that stand are those met on the way back, jumping at each rewind, and news."""
    journal = campaign.journal
    journal.filter(superseded=True).update(superseded=False)
    reached = campaign.version
    for number, events in journal.filter(kind="rewind").values_list("number", "events"):
        if number <= reached:
            reached = events[0]["to"]
            undone = journal.filter(number__gt=reached, number__lt=number).exclude(kind=NEWS)
            undone.update(superseded=True)
