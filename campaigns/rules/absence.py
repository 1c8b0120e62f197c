"""Players who miss turns, go away, withdraw and return."""

from collections import defaultdict

from campaigns.rules import combat, events, seasons
from campaigns.rules.game import Game
from campaigns.rules.moves import Away, Phase
from campaigns.rules.state import Battle
from campaigns.rules.ways import way_of
from rulekit.refusal import Refusal

MOST_TURNS_AWAY = 2


def count_misses(game: Game) -> None:
    """At the end of a turn, while its battles are still engaged."""
    if game.is_preview:
        # A standing order counts as a move, so who missed the turn is a secret until it ends.
        return
    limit, battles = game.options.dormant_after, defaultdict(list)
    for battle in game.turn_battles():
        if battle.settled_by != "call_off":
            for player in battle.players:
                battles[player].append(battle)
    for player in way_of(game).expected():
        seat, own = game.seats[player], battles[player]
        if seat.dormant or game.is_away(player):
            continue
        if seat.has_moved or any(_took_part(battle, player) for battle in own):
            game.set_seat(player, misses=0)
        elif not (game.progress.excused or _had_no_chance(game, player, own)):
            game.set_seat(player, misses=seat.misses + 1)
            game.record(events.TurnMissed(player, seat.misses + 1))
            if 0 < limit <= seat.misses + 1:
                game.set_seat(player, dormant=True, alert=False)
                game.record(events.WentDormant(player, withdrew=False))


def _took_part(battle: Battle, player: int) -> bool:
    """Until it is settled, a report is taken at its word."""
    if battle.kind != "recorded" and battle.at_once and player == battle.attacker:
        # A challenge that can be called off is a move only if it never was.
        return True
    if battle.status != "settled" and battle.report:
        return not battle.report.forfeit
    return battle.was_played


def _had_no_chance(game: Game, player: int, battles: list[Battle]) -> bool:
    """Challenged before their go, and with no forfeit against them."""
    challenges = [battle for battle in battles if battle.kind != "recorded"]
    if not challenges or player in (*game.progress.acted, *game.progress.overtaken):
        return False
    return all(
        b.manner != "forfeit" or b.result == "void" or b.winner == player for b in challenges
    )


def _give_up_late_go(game: Game, player: int) -> None:
    game.set_progress(overtaken=tuple(p for p in game.progress.overtaken if p != player))


def withdraw(game: Game, player: int) -> None:
    if game.progress.phase == Phase.LOBBY:
        raise Refusal("not_started")
    if game.seats[player].withdrawn:
        raise Refusal("already_withdrawn")
    game.set_seat(player, dormant=True, withdrawn=True, alert=False, plan=())
    game.record(events.WentDormant(player, withdrew=True))
    _give_up_late_go(game, player)
    combat.forfeit_open_battle(game, player)
    seasons.leave_behind(game, player)


def come_back(game: Game, player: int) -> None:
    seat, turn = game.seats[player], game.progress.turn
    if not (seat.dormant or game.is_away(player) or max(seat.away, default=0) > turn):
        raise Refusal("not_absent")
    if seat.dormant and game.progress.phase == Phase.CONQUEST:
        game.set_progress(order=tuple(other for other in game.progress.order if other != player))
    past = tuple(away for away in seat.away if away < first_turn_away(game, player))
    game.set_seat(player, dormant=False, withdrawn=False, misses=0, away=past)
    game.record(events.Returned(player))


def first_turn_away(game: Game, player: int) -> int:
    """This turn, while the player still has all of it before them."""
    phase, turn = game.progress.phase, game.progress.turn
    untouched = way_of(game).has_turn_ahead(player)
    return turn if phase in (Phase.LOBBY, Phase.DEPLOYMENT) or untouched else turn + 1


def go_away(game: Game, player: int, move: Away) -> None:
    """Replaces the turns to come that the player had announced."""
    if game.options.series:
        raise Refusal("series_has_no_map")
    seat, first = game.seats[player], first_turn_away(game, player)
    if seat.dormant:
        raise Refusal("dormant")
    asked = set(move.turns or (first,))
    if min(asked) < first or max(asked) > game.options.turns:
        raise Refusal("away_out_of_range", first=first, last=game.options.turns)
    away = asked | {turn for turn in seat.away if turn < first}
    if any(away.issuperset(range(turn, turn + MOST_TURNS_AWAY + 1)) for turn in away):
        raise Refusal("away_too_long")
    game.set_seat(player, away=tuple(sorted(away)))
    if game.is_away(player):
        _give_up_late_go(game, player)
    game.record(events.WentAway(player, tuple(sorted(asked))))
