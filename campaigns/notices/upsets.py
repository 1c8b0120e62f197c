"""Who should hear of what was done over their head: rulings, rewinds, and their own orders."""

from collections.abc import Iterator

from campaigns.notices import facts
from campaigns.notices.facts import Fact
from campaigns.rules import events
from campaigns.rules.engine import Outcome
from campaigns.rules.moves import Phase
from campaigns.rules.state import State

Told = Iterator[tuple[int, Fact]]
# What a lasting choice can be.
LASTING = events.Alerted | events.Annexed | events.Passed


def corrections(old: State, outcome: Outcome) -> Told:
    state, reason = outcome.state, ""
    ended = {event.turn for event in outcome.events if isinstance(event, events.TurnEnded)}
    for event in outcome.events:
        match event:
            case events.Settled(by="ruling"):
                battle = state.battles[event.battle]
                # The turn's outcome tells of its own battles.
                for player in () if battle.turn in ended else battle.players:
                    yield player, facts.Ruled(battle.id, facts.fought(battle), event.reason)
            case events.Corrected():
                reason = event.reason
            case events.Awarded():
                yield event.player, facts.CorrectionMade(event, reason)
            case events.Reassigned():
                for player in filter(None, {event.player, old.owners.get(event.sector)}):
                    yield player, facts.CorrectionMade(event, reason)
            case events.LossesEntered() if event.reason:
                yield event.player, facts.CorrectionMade(event, "")
            case events.CovertPlanDropped():
                yield event.player, facts.PlanDropped(event.battle)
            case events.Rewound():
                for player, seat in state.seats.items():
                    if not seat.withdrawn and _stake(old, player) != _stake(state, player):
                        yield player, facts.RewindMade(event.reason)


def _stake(state: State, player: int) -> object:
    """What is public of one player's part in the campaign."""
    seat, progress = state.seats[player], state.progress
    own = (b for b in state.battles.values() if player in b.players and not b.superseded)
    return (
        (progress.turn, progress.phase, player in progress.acted),
        (seat.played, seat.won, seat.victory_points, seat.awarded, seat.dormant, seat.alert),
        (seat.counters, seat.titles),
        {sector for sector, owner in (state.owners | state.reserved).items() if owner == player},
        {battle.id: (battle.status, battle.result, battle.won_by) for battle in own},
    )


def disputes_and_seats(outcome: Outcome) -> Told:
    for event in outcome.events:
        match event:
            case events.Disputed():
                for player in outcome.state.battles[event.battle].players:
                    if player != event.player:
                        yield player, facts.ReportDisputed(event.battle, event.player, event.reason)
            case events.SeatChanged(change="claimed" | "vacated"):
                is_free = event.change == "vacated"
                for battle in outcome.state.battles.values():
                    if event.player in battle.players and battle.status != "settled":
                        for rival in battle.rivals_of(event.player):
                            yield rival, facts.OpponentChanged(battle.id, event.player, is_free)


def own_orders(old: State, outcome: Outcome) -> Told:
    """The only notices that read a secret, and each goes to its owner alone."""
    for player, work in outcome.dropped.items():
        yield player, facts.WorkDropped(tuple(dict.fromkeys(work)))
    progress, was = outcome.state.progress, old.progress
    is_rewind = any(isinstance(event, events.Rewound) for event in outcome.events)
    untold = {p for p, seat in old.seats.items() if seat.plan and not is_rewind}
    if was.phase == Phase.CONQUEST:
        # Those whose go had come were told then.
        untold -= {was.to_move, *was.overtaken}
    for event in outcome.events:
        if isinstance(event, events.Contested):
            untold.discard(event.player)
        elif isinstance(event, events.Acted) and event.chosen == "standing_order":
            untold.discard(event.player)
            yield event.player, facts.OrderPlayed(event)
        elif isinstance(event, LASTING) and event.chosen == "default" and event.player in untold:
            untold.discard(event.player)
            yield event.player, facts.NoOrderLegal()
    mover = progress.to_move if progress.phase == Phase.CONQUEST else None
    if mover and mover in untold and outcome.state.seats[mover].plan:
        yield mover, facts.NoOrderLegal()
