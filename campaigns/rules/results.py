"""What results do to the map and the scores, and how a past one is amended."""

from campaigns.rules import casualties, events, scores, seasons
from campaigns.rules.game import Game
from campaigns.rules.moves import Rule
from campaigns.rules.state import Battle
from rulekit.refusal import Refusal


def stake_won(game: Game, battle: Battle) -> str | None:
    if battle.result == "attacker":
        return battle.target
    return battle.source if battle.result == "defender" and game.options.defender_captures else None


def apply_results(game: Game) -> None:
    game.set_clock(defaults_at=None)
    for battle in game.turn_battles():
        if battle.status == "carried":
            continue
        scores.fix_baggage_use(game, battle.id)
        casualties.debrief(game, battle)
        if battle.status == "disputed":
            game.record(events.DisputeLeftOpen(battle.id, battle.sides))
        else:
            _apply(game, battle, take_stake=True)
    seasons.collect(game)


def apply_late(game: Game, battle: Battle) -> None:
    """For a carried battle that is settled between two turns."""
    _apply(game, battle, take_stake=True)


def _apply(game: Game, battle: Battle, take_stake: bool) -> None:
    _tally(game, battle, 1)
    sector = stake_won(game, battle) if take_stake else None
    if sector and battle.winner:
        _capture(game, battle, sector, battle.winner)
    game.set_battle(battle.id, captured=sector, artefact_seized=seasons.seize(game, battle))


def _capture(game: Game, battle: Battle, sector: str, player: int) -> None:
    # After a correction, the holder need not be the other side.
    holder = game.owners.get(sector)
    if holder == player:
        return
    game.give(sector, player)
    game.record(events.Captured(player, holder or battle.opponent_of(player), sector, battle.id))
    if holder and not game.realm(holder):
        game.record(events.WipedOut(holder))


def _tally(game: Game, battle: Battle, sign: int) -> None:
    for player, scored in zip(battle.sides, scores.victory_points(game, battle), strict=True):
        seat, played = game.seats[player], battle.was_played
        won = battle.winner == player and battle.manner != "unplayed"
        game.set_seat(
            player,
            played=max(seat.played + sign * played, 0),
            won=max(seat.won + sign * won, 0),
            victory_points=seat.victory_points + sign * scored * played,
        )


def amend(game: Game, before: Battle, move: Rule) -> None:
    """Undoes a past battle's effects and applies those of the ruling, which is already stored."""
    scores.fix_baggage_use(game, before.id)
    after = game.battles[before.id]
    sector = stake_won(game, after)
    unchanged = sector is not None and sector == before.captured
    _tally(game, before, -1)
    if before.captured and before.winner and not unchanged:
        loser = before.opponent_of(before.winner)
        if _may_move(game, before.captured, before.winner, loser, move):
            _capture(game, before, before.captured, loser)
    take = bool(sector and after.winner) and not unchanged
    if take and sector and after.winner:
        take = _may_move(game, sector, after.opponent_of(after.winner), after.winner, move)
    if (before.winner, before.manner) == (after.winner, after.manner) and not take:
        _tally(game, after, 1)
    else:
        _give_back_artefact(game, before)
        _apply(game, after, take)
    game.set_battle(before.id, captured=sector if unchanged or take else None)
    casualties.amend_debrief(game, after)


def _may_move(game: Game, sector: str, expected: int, to: int, move: Rule) -> bool:
    holder = game.owners.get(sector)
    if holder in (expected, to):
        return True
    if move.if_changed_hands is None:
        raise Refusal("sector_conflict", sector=sector, player=holder, opponent=to)
    return move.if_changed_hands == "transfer"


def _give_back_artefact(game: Game, battle: Battle) -> None:
    if battle.winner is not None:
        for artefact in seasons.carried_by(game, battle.winner):
            if artefact.id == battle.artefact_seized:
                seasons.hand_to(game, artefact, battle.opponent_of(battle.winner))
