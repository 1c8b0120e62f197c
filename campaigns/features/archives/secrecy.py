"""The public part of a campaign's state, now and at every entry. Only what is listed here goes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns.features.archives.format import Ground, Step, Values
from campaigns.rules.state import Battle, Seat, State
from campaigns.selectors.past import restored
from rosters.rules.preparation import Preparation
from rosters.rules.roster import Roster

SEAT = (
    *("id", "team", "alert", "played", "won", "victory_points", "first_pick", "awarded"),
    *("dormant", "withdrawn", "misses", "away", "last_go", "unscored_played", "unscored_won"),
    *("counters", "titles"),
)
BATTLE = (
    *("id", "turn", "attacker", "defender", "source", "target", "support", "effects", "status"),
    *("report", "dispute", "result", "manner", "settled_by", "ruling", "mission", "special_rules"),
    *("helpers", "artefacts", "carry_asked_by", "carried", "captured", "artefact_seized"),
    *("superseded", "kind", "lineup", "recorded_at", "at_once", "applied", "major", "won_by"),
    *("victory_points", "no_land", "no_score", "captured_from", "claims", "claims_until"),
    *("land_rules", "purses"),
)
PREPARATION = (
    *("size", "step", "action_points", "spent", "maintained", "rolls", "new_commander"),
    *("revealed", "to_roll", "strategos", "barred", "fought", "called_retreat", "ruled_score"),
    *("baggage_use", "annulled_rolls"),
)


def picked(source: object, names: Iterable[str]) -> Values:
    return {name: getattr(source, name) for name in names}


def public_seat(seat: Seat) -> Seat:
    return Seat(**picked(seat, SEAT))


def public_roster(roster: Roster) -> Roster:
    return roster if roster.frozen else Roster()


def public_battle(battle: Battle) -> Battle:
    both = battle.preparations
    shown = both and (_public_preparation(both[0]), _public_preparation(both[1]))
    return Battle(**picked(battle, BATTLE), preparations=shown)


def _public_preparation(own: Preparation) -> Preparation:
    """A side whose plan or army stays behind is asked for it again."""
    shown = Preparation(**picked(own, PREPARATION))
    if own.revealed:
        shown = replace(shown, plan=own.plan)
    elif own.plan is not None and own.step == "wait":
        shown = replace(shown, step="plan")
    if own.final and own.fought:
        return replace(shown, army=own.army, leader=own.leader, final=True)
    return replace(shown, step="army") if own.step == "ready" else shown


def ground(state: State, key: str) -> Ground:
    return Ground(state.owners.get(key), state.reserved.get(key), state.sites.get(key))


def retraced(state: State, steps: Iterable[Values]) -> Iterator[tuple[State, Step]]:
    """For each step, newest first: the state before it, and the step as an archive holds it.

    A stored step shows by its very keys who made a secret move. So none is copied: each is
    worked out again, as the difference between the public parts of two states.
    """
    for step in steps:
        before = restored(state, [step])
        sectors = {key: ground(before, key) for key in step.get("sectors", ())}
        rosters = _rows(before.rosters, state.rosters, public_roster)
        yield (
            before,
            Step(
                progress=_earlier(before.progress, state.progress),
                clock=_earlier(before.clock, state.clock),
                seats={str(n): v for n, v in _rows(before.seats, state.seats, public_seat)},
                sectors={key: was for key, was in sectors.items() if was != ground(state, key)},
                battles={str(n): v for n, v in _rows(before.battles, state.battles, public_battle)},
                rosters={f"{player}:{season}": v for (player, season), v in rosters},
                options=msgspec.convert({"options": step.get("options")}, Step).options,
            ),
        )
        state = before


def _rows(
    old: Mapping[Any, Struct], new: Mapping[Any, Struct], public: Any
) -> Iterator[tuple[Any, Values]]:
    for key, row in old.items():
        if row is not new[key] and (values := _earlier(public(row), public(new[key]))):
            yield key, values


def _earlier(old: Struct, new: Struct) -> Values:
    changed = (n for n in old.__struct_fields__ if getattr(old, n) != getattr(new, n))
    return msgspec.to_builtins(picked(old, changed))
