"""The lists beside the map, as plain values, so that each row can be a cached fragment."""

from datetime import datetime
from typing import NamedTuple

from campaigns.models import Player
from campaigns.rules import counters, deployment, seasons
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.standings import standings
from campaigns.rules.state import Lineup
from campaigns.selectors.presence import sitting_out
from campaigns.selectors.situation import Situation
from campaigns.wording.absence import word_absence
from campaigns.wording.battles import word_status
from rulekit.text import gettext_noop


class SeatLabel(NamedTuple):
    number: int
    name: str
    shown_colour: str
    emblem: str
    absence: str


# Each side of a battle: its seats, and its guests by name.
Parties = tuple[tuple[SeatLabel | str, ...], ...]


class BattleDates(NamedTuple):
    agreed: datetime | None
    proposed: datetime | None


class BattleRow(NamedTuple):
    number: int
    parties: Parties
    sector: str
    status: str
    date: BattleDates | None = None


class OrderRow(NamedTuple):
    army: SeatLabel
    kind: str
    # Translated as it is drawn, which is seldom.
    status: str


class StandingRow(NamedTuple):
    army: SeatLabel
    rank: int
    sectors: int
    won: int
    points: int
    artefacts: tuple[str, ...]
    alert: bool
    disputed: bool
    counters: tuple[int, ...]
    is_own: bool = False


class Rows(NamedTuple):
    # Of this turn.
    battles: tuple[BattleRow, ...]
    order_of_play: tuple[OrderRow, ...]
    sitting_out: tuple[SeatLabel, ...]
    standings: tuple[StandingRow, ...]
    counter_columns: tuple[str, ...]


def rows_for(situation: Situation, seat: Player | None = None) -> Rows:
    rows = _everyones_rows(situation)
    if rows.battles and (dated := situation.battle_dates):
        dates = {number: BattleDates(at.agreed, at.proposed) for number, at in dated.items()}
        battles = (row._replace(date=dates.get(row.number)) for row in rows.battles)
        rows = rows._replace(battles=tuple(battles))
    if seat:
        own = seat.number
        table = [r._replace(is_own=True) if r.army.number == own else r for r in rows.standings]
        rows = rows._replace(standings=tuple(table))
    return rows


def label_of(situation: Situation, number: int) -> SeatLabel:
    p = situation.players[number]
    return SeatLabel(number, p.name, p.shown_colour, p.emblem, word_absence(situation.campaign, p))


def parties_of(situation: Situation, lineup: Lineup) -> Parties:
    return tuple(
        tuple(m if isinstance(m, str) else label_of(situation, m) for m in side) for side in lineup
    )


def _everyones_rows(situation: Situation) -> Rows:
    game, names = situation.game, situation.names
    armies = {number: label_of(situation, number) for number in situation.players}
    return Rows(
        battles=tuple(
            BattleRow(
                battle.id,
                parties_of(situation, battle.parties),
                names.sector(battle.target or ""),
                word_status(battle, names),
            )
            for battle in game.battles_shown()
            if not battle.was_called_off
        ),
        order_of_play=_order_of_play(game, armies),
        sitting_out=tuple(armies[player.number] for player in sitting_out(situation)),
        standings=_standings(game, armies),
        counter_columns=tuple(counter_columns(game).values()),
    )


def counter_columns(game: Game) -> dict[str, str]:
    """The names of the counters that the standings show, by key."""
    return {
        key: counter.name for key, counter in game.options.counters_in_order if counter.in_standings
    }


def _standings(game: Game, armies: dict[int, SeatLabel]) -> tuple[StandingRow, ...]:
    columns = counter_columns(game)
    return tuple(
        StandingRow(
            armies[row.player],
            row.rank,
            row.sectors,
            row.won,
            row.points,
            tuple(artefact.name for artefact in seasons.carried_by(game, row.player)),
            game.seats[row.player].alert,
            bool(row.disputed),
            tuple(counters.held(game, row.player)[key] for key in columns),
        )
        for row in standings(game)
    )


def _order_of_play(game: Game, armies: dict[int, SeatLabel]) -> tuple[OrderRow, ...]:
    progress, engaged = game.progress, game.engagements()
    order, to_pick = progress.order, set[int]()
    if progress.phase == Phase.DEPLOYMENT:
        second_round = progress.picks_made >= len(order)
        to_pick = set(
            deployment.pickers_to_come(game)[: len(order) - progress.picks_made % len(order)]
        )
        order = order[::-1] if second_round else order
    elif progress.phase != Phase.CONQUEST:
        return ()

    def status(player: int) -> tuple[str, str]:
        if player == progress.to_move:
            return "now", gettext_noop("Playing now")
        if player in engaged:
            return "done", gettext_noop("In battle")
        if not game.is_present(player):
            return "", ""
        if player in progress.ready:
            return "done", gettext_noop("Orders given")
        if player in progress.acted or (to_pick and player not in to_pick):
            return "done", gettext_noop("Done")
        if player in progress.overtaken:
            return "late", gettext_noop("Late, may still act")
        return "", ""

    return tuple(OrderRow(armies[number], *status(number)) for number in order)
