"""The lists beside the map, as plain values, so that `{% sealed %}` draws each row only once."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.models import Player
from campaigns.rules import deployment
from campaigns.rules.moves import Phase
from campaigns.rules.standings import standings
from campaigns.selectors.presence import sitting_out
from campaigns.selectors.situation import Situation
from campaigns.wording.absence import word_absence
from campaigns.wording.battles import word_status


class Army(NamedTuple):
    number: int
    name: str
    colour: str
    emblem: str
    absence: str


class BattleDates(NamedTuple):
    agreed: datetime | None
    proposed: datetime | None


class BattleRow(NamedTuple):
    number: int
    attacker: Army
    defender: Army
    sector: str
    status: str
    date: BattleDates | None


class OrderRow(NamedTuple):
    army: Army
    kind: str
    status: str


class StandingRow(NamedTuple):
    army: Army
    rank: int
    sectors: int
    won: int
    points: int
    artefacts: tuple[str, ...]
    alert: bool
    disputed: bool
    is_own: bool


class Rows:
    def __init__(self, situation: Situation, seat: Player | None = None) -> None:
        self.situation, self.game, self.seat = situation, situation.game, seat
        self.armies = {
            number: Army(number, p.name, p.colour, p.emblem, word_absence(situation.campaign, p))
            for number, p in situation.players.items()
        }

    def battles(self) -> list[BattleRow]:
        """Of this turn."""
        names, battles = self.situation.names, self.game.turn_battles()
        dated = self.situation.battle_dates if battles else {}
        dates = {number: BattleDates(at.agreed, at.proposed) for number, at in dated.items()}
        return [
            BattleRow(
                battle.id,
                self.armies[battle.attacker],
                self.armies[battle.defender],
                names.sector(battle.target or ""),
                word_status(battle, names),
                dates.get(battle.id),
            )
            for battle in battles
        ]

    def standings(self) -> list[StandingRow]:
        carried: dict[int | None, tuple[str, ...]] = {}
        for relic in self.game.progress.artefacts:
            carried[relic.carrier] = (*carried.get(relic.carrier, ()), relic.name)
        own = self.seat and self.seat.number
        return [
            StandingRow(
                self.armies[row.player],
                row.rank,
                row.sectors,
                row.won,
                row.points,
                carried.get(row.player, ()),
                self.game.seats[row.player].alert,
                bool(row.disputed),
                row.player == own,
            )
            for row in standings(self.game)
        ]

    def sitting_out(self) -> list[Army]:
        return [self.armies[player.number] for player in sitting_out(self.situation)]

    def order_of_play(self) -> list[OrderRow]:
        game = self.game
        progress, engaged = game.progress, game.engagements()
        order, to_pick = progress.order, set[int]()
        if progress.phase == Phase.DEPLOYMENT:
            second_round = progress.picks_made >= len(order)
            to_pick = set(
                deployment.pickers_to_come(game)[: len(order) - progress.picks_made % len(order)]
            )
            order = order[::-1] if second_round else order
        elif progress.phase != Phase.CONQUEST:
            return []

        def status(player: int) -> tuple[str, str]:
            if player == progress.to_move:
                return "now", _("Playing now")
            if player in engaged:
                return "done", _("In battle")
            if not game.is_present(player):
                return "", ""
            if player in progress.acted or (to_pick and player not in to_pick):
                return "done", _("Done")
            if player in progress.overtaken:
                return "late", _("Late, may still act")
            return "", ""

        return [OrderRow(self.armies[number], *status(number)) for number in order]
