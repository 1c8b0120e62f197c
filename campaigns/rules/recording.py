"""A game that has already been played. Once recorded, it is a battle like any other."""

from collections import Counter
from datetime import timedelta

from msgspec.structs import replace

from campaigns.rules import combat, events, limits
from campaigns.rules.effects import land_rules
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase, RecordGame, Report, Rule
from campaigns.rules.state import NOBODY, Battle, Lineup, seats_in
from rulekit.refusal import Refusal

# A rival has at least this long to answer, unless the campaign ends first.
TIME_TO_ANSWER = timedelta(hours=24)


def is_open(game: Game) -> bool:
    in_turn = game.progress.phase in (Phase.CONQUEST, Phase.COMBAT)
    return game.options.recorded_games and in_turn and not game.clock.paused_at


def record(game: Game, player: int, move: RecordGame) -> None:
    """The recorder's own report of it, for another side to answer."""
    battle = _battle(game, move, player)
    if player not in battle.players:
        raise Refusal("not_in_this_game")
    _add(game, battle)
    said = {"major": move.major, "victory_points": move.victory_points, "winner": move.winner}
    combat.report(game, player, Report(battle.id, **said))  # type: ignore[arg-type]


def record_as_organiser(game: Game, move: RecordGame, seats: tuple[int | None, ...]) -> None:
    """Final, where a ruling would be. Otherwise it is the organiser's report as a player."""
    battle = _battle(game, move, seats[0])
    if seats[0] in battle.players:
        game.set_seat(seats[0], has_moved=True)
        if not combat.may_rule(battle, seats):
            record(game, seats[0], move)
            return
    _add(game, battle)
    ruling = Rule(battle.id, reason="", major=move.major, winner=move.winner)
    combat.rule(game, replace(ruling, victory_points=move.victory_points), seats)


def _battle(game: Game, move: RecordGame, recorder: int | None) -> Battle:
    if not game.options.recorded_games:
        raise Refusal("no_recorded_games")
    game.require_phase(Phase.CONQUEST, Phase.COMBAT)
    lineup = tuple(tuple(m.strip() if isinstance(m, str) else m for m in s) for s in move.sides)
    _check_lineup(game, lineup)
    if recorder and (waiting := awaiting_answer(game, recorder, lineup)):
        raise Refusal("already_recorded", player=waiting.report and waiting.report.by)
    attacker, defender = (next(iter(seats_in(party)), NOBODY) for party in lineup[:2])
    return Battle(
        id=game.progress.battles_declared + 1,
        turn=game.progress.turn,
        attacker=attacker,
        defender=defender,
        source=None,
        target=None,
        support=None,
        effects=(),
        kind="recorded",
        lineup=lineup,
        recorded_at=game.now,
        at_once=True,
        land_rules=land_rules(game, seats_in(*lineup)),
    )


def _check_lineup(game: Game, lineup: Lineup) -> None:
    if not seats_in(*lineup):
        raise Refusal("only_guests")
    for player, count in Counter(seats_in(*lineup)).items():
        game.require_player(player)
        if count > 1:
            raise Refusal("on_two_sides", player=player)


def awaiting_answer(game: Game, player: int, lineup: Lineup) -> Battle | None:
    """A rival's record of a game between the same players, which may well be the same game."""
    players = set(seats_in(*lineup))
    recorded = (battle for battle in game.undecided() if battle.kind == "recorded")
    return next((b for b in recorded if player in b.awaited and set(b.players) == players), None)


def _add(game: Game, battle: Battle) -> None:
    game.next_battle_number()
    game.add_battle(battle)
    limits.place(game, battle)
    game.record(events.GameRecorded(battle.id, battle.lineup))


def will_stand(game: Game, battle: Battle, is_last: bool = False) -> bool:
    """Whether an unanswered recorded game would stand if the turn ended now."""
    if not combat.answerers(game, battle):
        return False
    turn, end = game.progress.turn, min(game.now, game.clock.deadline or game.now)
    assert battle.recorded_at
    had_time = battle.turn < turn or end - battle.recorded_at >= TIME_TO_ANSWER
    return had_time or is_last or turn >= game.options.turns


def let_stand(game: Game, is_last: bool = False) -> None:
    for battle in game.undecided():
        if battle.kind == "recorded" and will_stand(game, battle, is_last):
            combat.uphold(game, battle, "silence")
