from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from django.db.models import Q
from django.http import Http404

from campaigns.models import Campaign, Challenge, Photo, Player
from campaigns.rules.events import Challenged, Event
from campaigns.rules.state import Battle, Side
from campaigns.selectors.situation import Situation, from_row
from campaigns.wording.battles import (
    word_battle_stakes,
    word_status,
    word_support,
    word_title,
)
from campaigns.wording.earnings import word_earnings
from campaigns.wording.names import Names
from campaigns.wording.sites import TableLine, effect_lines, land_lines
from mapgraph.support import Support


@dataclass(frozen=True)
class BattleSide:
    """One side of a battle, in words."""

    side: Side
    player: Player
    points: int
    support: int
    front: list[str]
    support_lines: list[tuple[str, int]]

    @property
    def army_points(self) -> int:
        return self.points - self.support


@dataclass(frozen=True)
class Sheet:
    battle: Battle
    status: str
    stakes: list[str]
    # A recorded game has none.
    armies: list[BattleSide]
    # What each player's land gives them at the table.
    table_lines: dict[int, list[TableLine]]
    # By player.
    stories: dict[int, str]
    title: str
    # What it can earn besides its stake.
    earnings: list[str]


def armies(
    situation: Situation, sides: tuple[int, int], support: Support, battle: Battle | None = None
) -> list[BattleSide]:
    """With no `battle`, for one declared now."""
    names, game = situation.names, situation.game
    base = game.army_points_for(battle) if battle else game.options.army_points
    roles: tuple[Side, Side] = ("attacker", "defender")
    return [
        BattleSide(
            side=role,
            player=situation.players[number],
            points=base + side.total,
            support=side.total,
            front=[names.sector(sector) for sector in side.front],
            support_lines=[(word_support(item, names), item.points) for item in side.items],
        )
        for role, number, side in zip(
            roles, sides, (support.attacker, support.defender), strict=True
        )
    ]


def _armies_of(situation: Situation, battle: Battle) -> list[BattleSide]:
    if battle.support:
        return armies(situation, battle.sides, battle.support, battle)
    if battle.lineup:
        return []
    attacker, defender = (situation.players[number] for number in battle.sides)
    first, second = situation.setup.options.series[battle.turn - 1]
    return [
        BattleSide("attacker", attacker, first, 0, [], []),
        BattleSide("defender", defender, second, 0, [], []),
    ]


def sheet(situation: Situation, number: int) -> Sheet:
    row = Challenge.objects.filter(campaign=situation.campaign, number=number).first()
    if row is None:
        raise Http404
    return sheet_of(situation, row)


def sheet_of(situation: Situation, row: Challenge) -> Sheet:
    battle, names = from_row(row, Battle), situation.names
    return Sheet(
        battle=battle,
        status=word_status(battle, names),
        stakes=word_battle_stakes(battle, names),
        armies=_armies_of(situation, battle),
        table_lines=table_lines(battle, situation.setup.board.notes, names),
        stories=row.stories,
        title=word_title(battle, names),
        earnings=list(word_earnings(battle.players, battle.no_land, battle.no_score, names)),
    )


def table_lines(
    battle: Battle, notes: Mapping[str, str], names: Names
) -> dict[int, list[TableLine]]:
    return {
        player: [
            *effect_lines(
                battle.effects, "attacker" if player == battle.attacker else "defender", names
            ),
            *land_lines(battle.land_rules, player, notes, names),
        ]
        for player in battle.players
    }


def was_paired(situation: Situation, battle: Battle) -> bool:
    """Only the journal records how a battle came about."""
    entries = situation.campaign.journal.filter(
        # One that was carried over began in the turn before.
        turn__in=(battle.turn - 1, battle.turn),
        events__icontains="paired",
    )
    return any(
        isinstance(event, Challenged) and event.battle == battle.id and event.chosen == "paired"
        for stored in entries.values_list("events", flat=True)
        for event in msgspec.convert(stored, list[Event])
    )


def battles_of(situation: Situation, player: int) -> list[Battle]:
    """All of a player's battles, newest first."""
    rows = situation.campaign.challenges.all()
    fought = rows.filter(Q(attacker=player) | Q(defender=player) | Q(kind="recorded"))
    return [from_row(row, Battle) for row in fought.order_by("-number") if player in row.players]


def photo_marks(campaign: Campaign, battle: int) -> list[int]:
    """For the sheet's ETag, since a photo changes no version."""
    photos = Photo.objects.filter(battle__campaign=campaign, battle__number=battle)
    return list(photos.values_list("pk", flat=True))
