"""Army builders' lists attached to a battle, as far as a reader may see them."""

from collections.abc import Collection
from decimal import Decimal

import msgspec
from msgspec import Struct

from campaigns.models import AttachedList
from campaigns.rules.attrition import phase_of
from campaigns.rules.state import Battle
from campaigns.selectors.battles import Sheet
from campaigns.selectors.situation import Situation
from rosters.readers.builders import BuilderList, BuilderUnit
from rosters.readers.builders.costs import plain_number
from web.words import word


class CheckedList(Struct, frozen=True):
    """`spare` and `over` compare its points with the side's allowance."""

    name: str
    points: int | float
    spare: int | float
    over: int | float
    units: tuple[BuilderUnit, ...]
    warnings: list[str]


class Attachment(Struct, frozen=True):
    """`allowance` is army points plus support. `army` is null for those who may not see it."""

    player: int
    allowance: int
    attached: bool
    revealed: bool
    army: CheckedList | None


def attachments(situation: Situation, sheet: Sheet, seats: Collection[int]) -> list[Attachment]:
    """The attacker's and the defender's, for a reader who holds the secrets of `seats`."""
    battle = sheet.battle
    rows = AttachedList.objects.filter(
        battle__campaign=situation.campaign, battle__number=battle.id
    )
    by_player = {row.player: row for row in rows}
    found = []
    for side in sheet.armies:
        player, army = side.player.number, None
        row = by_player.get(player)
        if row and (
            row.revealed
            or player in seats
            or (battle.opponent_of(player) in seats and is_scouted(situation, battle, player))
        ):
            army = _checked(msgspec.convert(row.army, BuilderList), side.points)
        revealed = row is not None and row.revealed
        found.append(Attachment(player, side.points, row is not None, revealed, army))
    return found


def is_scouted(situation: Situation, battle: Battle, player: int) -> bool:
    """Whether the strategic phase lets the opponent see this player's army."""
    if battle.preparations is None:
        return False
    phase = phase_of(situation.game, battle)
    return phase.may_see_army(phase.camps[battle.sides.index(player)], battle.opponent_of(player))


def _checked(army: BuilderList, allowance: int) -> CheckedList:
    spare = plain_number(allowance - Decimal(str(army.points)))
    warnings = [word(warning) for warning in army.warnings]
    return CheckedList(army.name, army.points, max(spare, 0), max(-spare, 0), army.units, warnings)
