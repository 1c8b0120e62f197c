"""Earlier states, from the journal's data for restoring. They hold secrets: never serve one."""

from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.models import Campaign, Challenge, JournalEntry
from campaigns.rules import events
from campaigns.rules.hindsight import handovers, state_at
from campaigns.rules.options import Options
from campaigns.rules.state import Battle, Clock, Progress, Seat, State
from campaigns.selectors.journal import events_of
from campaigns.selectors.situation import Situation, from_row
from mapgraph.sites import site_key
from rosters.rules.roster import Roster

Values = dict[str, Any]


def whole_state(situation: Situation) -> State:
    """The present with every battle and every list, where a situation has only those in play."""
    campaign = situation.campaign
    rows = Challenge.with_superseded.filter(campaign=campaign)
    return replace(
        situation.state,
        battles={row.number: from_row(row, Battle) for row in rows},
        rosters={
            (r.player, r.season): msgspec.convert(r.roster, Roster) for r in campaign.lists.all()
        },
    )


def options_before(campaign: Campaign, steps: list[Values]) -> Options:
    earlier = (step["options"] for step in reversed(steps) if "options" in step)
    return msgspec.convert(next(earlier, campaign.options), Options)


def as_it_ended(after: State, entry: JournalEntry, turn: int | None) -> State:
    """When this turn ended, or with none, deployment. Its entry goes on into the next turn."""
    happened = events_of(entry)
    if turn is None:
        opens = events.ConquestOpened | events.TurnOpened | events.SeriesBattleOpened
        cuts = [n for n, event in enumerate(happened) if isinstance(event, opens)]
    else:
        cuts = [n for n, event in enumerate(happened) if event == events.TurnEnded(turn)]
    before = restored(after, [entry.restore])
    state = state_at(before, after, happened, next(iter(cuts), len(happened)))
    return replace(state, progress=replace(state.progress, turn=turn or entry.turn))


def changed_hands_since(campaign: Campaign, battle: Battle) -> frozenset[str]:
    """The sectors that something other than this battle has moved since it was fought."""
    standing = campaign.journal.filter(superseded=False, turn__gte=battle.turn).order_by("number")
    moved: set[str] = set()
    has_applied = is_settled = False
    for kind, stored in standing.values_list("kind", "events"):
        is_own_ruling = False
        for event in msgspec.convert(stored, list[events.Event]):
            is_own = getattr(event, "battle", None) == battle.id
            if isinstance(event, events.Settled | events.DisputeLeftOpen):
                is_own_ruling = is_own and kind == "rule"
                is_settled |= is_own
            elif isinstance(event, events.TurnEnded):
                is_own_ruling = False
                has_applied |= is_settled
            if is_own:
                moved -= handovers(event).keys()
            elif not is_own_ruling and (has_applied or (is_settled and battle.at_once)):
                moved |= handovers(event).keys()
    return frozenset(moved)


def restored(state: State, steps: list[Values]) -> State:
    """`state` as it was before these steps, which are newest first."""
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
        sites={key: site_key(site) for key, site in sites.items() if site},
        battles={n: back(battle, "battles", n) for n, battle in state.battles.items()},
        rosters={(p, s): back(r, "rosters", f"{p}:{s}") for (p, s), r in state.rosters.items()},
    )
