"""How a series stands. All of it is public."""

from dataclasses import dataclass

from campaigns.models import Player
from campaigns.rules import attrition, scores
from campaigns.rules.standings import Standing, standings
from campaigns.rules.state import Battle
from campaigns.selectors.situation import Situation, from_row
from campaigns.wording.battles import word_status


@dataclass(frozen=True)
class Strength:
    points: int
    at_first: int
    lost: int


@dataclass(frozen=True)
class Contender:
    player: Player
    standing: Standing
    # None while the list is a secret draft.
    strength: Strength | None


@dataclass(frozen=True)
class Fixture:
    """One battle of the run. `number` is None until it opens."""

    turn: int
    sizes: tuple[int, int]
    number: int | None = None
    status: str = ""
    winner: Player | None = None
    victory_points: tuple[int, int] | None = None


def contenders(situation: Situation) -> list[Contender]:
    table = {row.player: row for row in standings(situation.game)}
    return [
        Contender(player, table[number], _strength(situation, number))
        for number, player in situation.players.items()
    ]


def _strength(situation: Situation, player: int) -> Strength | None:
    roster = attrition.roster_of(situation.game, player)
    if not roster.frozen:
        return None
    recruits = {record.model for record in roster.records if record.status == "recruited"}
    statuses = roster.statuses()
    return Strength(
        points=roster.points(roster.surviving()),
        at_first=roster.points(statuses.keys() - recruits),
        lost=sum(status == "lost" for status in statuses.values()),
    )


def run_of_battles(situation: Situation) -> list[Fixture]:
    rows = situation.campaign.challenges.all()
    opened = {row.turn: from_row(row, Battle) for row in rows}
    return [
        _fixture(situation, opened[turn], sizes) if turn in opened else Fixture(turn, sizes)
        for turn, sizes in enumerate(situation.setup.options.series, start=1)
    ]


def _fixture(situation: Situation, battle: Battle, sizes: tuple[int, int]) -> Fixture:
    points = scores.counted(situation.setup.options, battle) if battle.result else None
    return Fixture(
        turn=battle.turn,
        sizes=sizes,
        number=battle.id,
        status=word_status(battle, situation.names),
        winner=situation.players.get(battle.winner or 0),
        victory_points=points,
    )


def has_open_seat(situation: Situation) -> bool:
    """Whether the invitation can still seat anybody."""
    players = situation.players.values()
    return len(players) < situation.campaign.capacity or any(not p.is_held for p in players)
