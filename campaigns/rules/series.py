"""A series: two players, no map and no conquest. Each turn is one battle."""

from campaigns.rules import attrition, combat, events
from campaigns.rules.calendar import conquest_deadline
from campaigns.rules.game import Game
from campaigns.rules.state import Battle

ADVISED_BATTLES = range(3, 6)


def open_battle(game: Game, turn: int) -> None:
    first, second = sorted(game.seats)
    number = game.next_battle_number()
    game.set_progress(turn=turn)
    _, slot = conquest_deadline(game.schedule, game.now, game.clock.slot, game.after_outage)
    game.set_clock(slot=slot, held_for_dispute=False)
    combat.start_combat_clock(game)
    battle = Battle(
        id=number,
        turn=turn,
        attacker=first,
        defender=second,
        source=None,
        target=None,
        support=None,
        effects=(),
        mission=game.pool.mission(None, False, game.dice, turn, first),
        special_rules=game.pool.special_rules,
    )
    game.add_battle(battle)
    game.record(events.SeriesBattleOpened(number, turn))
    attrition.open_preparations(game, number, game.options.series[turn - 1])
    attrition.time_the_defaults(game)
