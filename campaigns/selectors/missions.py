"""A battle's mission, and what its table says."""

from dataclasses import dataclass

from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.rules.moves import Result
from campaigns.rules.state import Battle
from missions.models import Table
from missions.rules.mission import Mission
from missions.selectors.catalogue import find_mission
from missions.selectors.tables import side_names, state_of, verdict_of
from web.words import word

RESULTS: dict[str | None, Result] = {"a": "attacker", "b": "defender", None: "draw"}


@dataclass(frozen=True)
class TableResult:
    result: Result
    why: str
    # The attacker's, then the defender's. None for a game that is not won on points.
    victory_points: tuple[int, int] | None = None


def mission_of(battle: Battle) -> Mission:
    mission = find_mission(battle.mission)
    rules = dict.fromkeys((*mission.special_rules, *battle.special_rules))
    return replace(mission, special_rules=tuple(rules))


def table_result(campaign: Campaign, battle: int) -> TableResult | None:
    """For filling in the report, once the game at the table is over."""
    tables = campaign.challenges.filter(number=battle).values("table")
    table = Table.objects.filter(pk__in=tables).first()
    if table is None or (verdict := verdict_of(table)) is None:
        return None
    points = table.tracker.victory_points(state_of(table))
    why = word(verdict.why, side_names(table))
    return TableResult(RESULTS[verdict.winner], why, (points["a"], points["b"]) if points else None)
