"""The final counts, without a table."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from missions.rules.board import Side
from missions.rules.dystopian.focal_annihilation import (
    POINTS_NEEDED,
    Bunker,
    presence_of,
    siege_points,
)
from missions.rules.dystopian.four_turns import MOST_FLEET_POINTS, decide
from missions.rules.dystopian.ships_of_the_line import zone_points

FleetPoints = Annotated[int, Meta(ge=0, le=MOST_FLEET_POINTS)]


class FleetInZones(Struct, frozen=True, forbid_unknown_fields=True):
    zones: Annotated[list[FleetPoints], Meta(min_length=4, max_length=4)]
    start: Annotated[int, Meta(ge=0, le=3, description="Its starting zone's index in `zones`")]
    inflicted: FleetPoints = 0


class FleetsInZones(Struct, frozen=True, forbid_unknown_fields=True):
    a: FleetInZones
    b: FleetInZones


class FleetAtIsland(Struct, frozen=True, forbid_unknown_fields=True):
    near_enemy_island: bool
    enemy_near_it: bool
    enemy_bunker: Bunker
    inflicted: FleetPoints = 0


class FleetsAtIslands(Struct, frozen=True, forbid_unknown_fields=True):
    a: FleetAtIsland
    b: FleetAtIsland


class ScenarioPoints(Struct, frozen=True):
    a: int
    b: int
    winner: Side | None
    marginal: bool


def ships_of_the_line(fleets: FleetsInZones) -> ScenarioPoints:
    """Scores the four zones, from each side's fleet points in them."""
    a, b = fleets.a, fleets.b
    points = zone_points({"a": a.zones, "b": b.zones}, {"a": a.start, "b": b.start})
    return _result(points, {"a": a.inflicted, "b": b.inflicted})


def focal_annihilation(fleets: FleetsAtIslands) -> ScenarioPoints:
    """Scores the two islands and their bunkers."""
    a, b = (
        siege_points(presence_of(one.near_enemy_island, one.enemy_near_it), one.enemy_bunker)
        for one in (fleets.a, fleets.b)
    )
    return _result(
        {"a": a, "b": b}, {"a": fleets.a.inflicted, "b": fleets.b.inflicted}, POINTS_NEEDED
    )


def _result(
    points: Mapping[Side, int], inflicted: Mapping[Side, int], needed: int = 0
) -> ScenarioPoints:
    verdict = decide(points, inflicted, needed)
    return ScenarioPoints(points["a"], points["b"], verdict.winner, verdict.marginal)


CALCULATORS: dict[str, Callable[[Any], Struct]] = {
    "ships-of-the-line": ships_of_the_line,
    "focal-annihilation": focal_annihilation,
}
