"""Walking back through a journal. A step costs what it changed, however long the campaign."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from campaigns.features.archives.format import Ground, Step, Values
from campaigns.features.archives.secrecy import (
    ground,
    picked,
    public_battle,
    public_roster,
    public_seat,
)
from campaigns.features.archives.shelf import Shelf
from campaigns.rules.state import Battle, State
from campaigns.selectors.past import restored
from mapgraph.sites import site_key

BARE = Ground(None, None, None)


class Retracer:
    """The campaign as it was before the last step taken. It changes `battles` as it goes."""

    def __init__(self, state: State, battles: Shelf[Battle]) -> None:
        self.progress, self.clock, self.battles = state.progress, state.clock, battles
        self.seats, self.rosters = dict(state.seats), dict(state.rosters)
        held = {*state.owners, *state.reserved, *state.sites}
        self.sectors = {key: ground(state, key) for key in held}
        self._lists = {f"{player}:{season}": (player, season) for player, season in self.rosters}

    def back(self, step: Values) -> tuple[State, Step]:
        """The rows that this step changed as they were before it, and the step for an archive.

        A stored step shows by its very keys who made a secret move. So none is copied: each is
        worked out again, as the difference between the public parts of two states.
        """
        fought = (*step.get("battles", ()), *step.get("declared", ()))
        lists = (self._lists[key] for key in step.get("rosters", ()) if key in self._lists)
        after = State(
            progress=self.progress,
            clock=self.clock,
            seats={n: self.seats[n] for n in _numbers(step.get("seats", ()), self.seats)},
            battles={n: self.battles[n] for n in _numbers(fought, self.battles)},
            rosters={key: self.rosters[key] for key in lists},
        )
        before = restored(after, [step])
        sectors = {key: self._ground(was) for key, was in step.get("sectors", {}).items()}
        rosters = _rows(before.rosters, after.rosters, public_roster)
        public = Step(
            progress=_earlier(before.progress, after.progress),
            clock=_earlier(before.clock, after.clock),
            seats={str(n): v for n, v in _rows(before.seats, after.seats, public_seat)},
            sectors={
                key: was for key, was in sectors.items() if was != self.sectors.get(key, BARE)
            },
            battles={str(n): v for n, v in _rows(before.battles, after.battles, public_battle)},
            rosters={f"{player}:{season}": v for (player, season), v in rosters},
            options=msgspec.convert({"options": step.get("options")}, Step).options,
        )
        self.progress, self.clock = before.progress, before.clock
        self.seats |= before.seats
        self.rosters |= before.rosters
        self.sectors |= sectors
        for number, battle in before.battles.items():
            self.battles[number] = battle
        return before, public

    def _ground(self, was: Values) -> Ground:
        # A seat removed in the lobby stays removed.
        owner = was["owner"] if was["owner"] in self.seats else None
        return Ground(owner, was["reserved_by"], site_key(was["site"]) if was["site"] else None)


def _numbers(keys: Iterable[object], known: Container[int]) -> list[int]:
    return [int(key) for key in map(str, keys) if key.isdecimal() and int(key) in known]


def _rows(
    old: Mapping[Any, Struct], new: Mapping[Any, Struct], public: Any
) -> Iterator[tuple[Any, Values]]:
    for key, row in old.items():
        if row is not new[key] and (values := _earlier(public(row), public(new[key]))):
            yield key, values


def _earlier(old: Struct, new: Struct) -> Values:
    if old == new:
        return {}
    changed = (n for n in old.__struct_fields__ if getattr(old, n) != getattr(new, n))
    return msgspec.to_builtins(picked(old, changed))
