"""Earlier states, from the journal's data for restoring. They hold secrets: never serve one."""

from typing import Any

import msgspec

from campaigns.rules.state import Clock, Progress, Seat, State
from mapgraph.sites import Site

Values = dict[str, Any]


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
        sites={key: Site(site) for key, site in sites.items() if site},
        battles={n: back(battle, "battles", n) for n, battle in state.battles.items()},
        rosters={(p, s): back(r, "rosters", f"{p}:{s}") for (p, s), r in state.rosters.items()},
    )
