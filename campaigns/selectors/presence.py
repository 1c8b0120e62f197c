"""Who is here, who is not, and what a seat can do about it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from campaigns.models import Player
from campaigns.rules import absence, combat
from campaigns.rules.game import Game
from campaigns.rules.moves import CarryOver, Phase
from campaigns.rules.state import Battle
from campaigns.selectors.desk import dates_ahead
from campaigns.selectors.situation import Situation
from rulekit.refusal import Refusal

CarryStep = Literal["propose", "asked", "answer", "agreed"]


@dataclass(frozen=True)
class Presence:
    is_away: bool
    # Joined or returned after this turn's order was fixed.
    is_waiting: bool
    away_ahead: list[int]
    may_go_away: bool
    may_withdraw: bool
    may_return: bool


def presence_of(situation: Situation, player: int) -> Presence:
    game = situation.game
    seat, progress, clock = game.seats[player], game.progress, game.clock
    running = progress.phase != Phase.FINISHED and not clock.paused_at
    comes_or_goes = running or clock.short_handed
    in_turn = progress.phase in (Phase.DEPLOYMENT, Phase.CONQUEST, Phase.COMBAT)
    ahead = [turn for turn in seat.away if turn > progress.turn]
    on_map = not game.options.series
    has_order = game.options.has_conquest or progress.phase == Phase.DEPLOYMENT
    return Presence(
        is_away=in_turn and game.is_away(player),
        is_waiting=has_order
        and in_turn
        and game.is_present(player)
        and player not in progress.order,
        away_ahead=ahead,
        may_go_away=running and on_map and not seat.dormant and bool(_turns_left(game, player)),
        may_withdraw=comes_or_goes and progress.phase != Phase.LOBBY and not seat.withdrawn,
        may_return=comes_or_goes and (seat.dormant or bool(ahead)),
    )


def _turns_left(game: Game, player: int) -> range:
    return range(absence.first_turn_away(game, player), game.options.turns + 1)


def turns_to_miss(situation: Situation, player: int) -> list[tuple[int, datetime | None]]:
    """Each turn that the player can still be away for, and when it should end."""
    ends = {dates.turn: dates.combat for dates in dates_ahead(situation)}
    return [(turn, ends.get(turn)) for turn in _turns_left(situation.game, player)]


def sitting_out(situation: Situation) -> list[Player]:
    """Those with no place in this turn's order of play."""
    order = set(situation.game.progress.order)
    return [player for number, player in situation.players.items() if number not in order]


def absent_land(game: Game) -> dict[str, list[str]]:
    """The sectors of those who are dormant, and of those who are away this turn."""
    if game.progress.phase == Phase.FINISHED:
        return {}
    in_turn = game.progress.phase != Phase.SEASON_BREAK
    found: dict[str, list[str]] = {}
    for player in game.seats:
        rulers = [game.seats[ruler] for ruler in game.rulers(player)]
        is_gone = all(r.dormant or (in_turn and game.is_away(r.id)) for r in rulers)
        if game.holdings(player) and is_gone:
            kind = "dormant" if all(ruler.dormant for ruler in rulers) else "away"
            found.setdefault(kind, []).extend(game.board.ordered(game.holdings(player)))
    return found


def carry_step(situation: Situation, battle: Battle, player: int) -> CarryStep | None:
    """Where carrying this battle over stands for one side. None if the rules do not allow it."""
    trial = Game(situation.setup, situation.state, situation.game.now)
    if trial.clock.paused_at:
        return None
    try:
        combat.carry_over(trial, player, CarryOver(battle.id))
    except Refusal:
        return None
    if battle.status == "carried":
        return "agreed"
    if battle.carry_asked_by is None:
        return "propose"
    return "asked" if battle.carry_asked_by == player else "answer"
