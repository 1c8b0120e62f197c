"""A turn is one phase, in which anyone challenges anyone and each result applies at once."""

from collections.abc import Iterable

from campaigns.rules import actions, combat, events
from campaigns.rules.calendar import conquest_deadline
from campaigns.rules.moves import Action, Challenge, Deploy, Phase
from campaigns.rules.ways.way import Way
from rulekit.refusal import Refusal


class OpenPlay(Way):
    def open_turn(self, turn: int) -> None:
        game = self.game
        game.set_progress(turn=turn, order=(), to_move=None, excused=False)
        combat.carry_in(game)
        for player in game.seats:
            game.set_seat(player, has_moved=False)
        _, slot = conquest_deadline(game.schedule, game.now, game.clock.slot, game.after_outage)
        game.set_clock(slot=slot, held_for_dispute=False)
        combat.start_combat_clock(game)
        game.record(events.TurnOpened(turn))

    def act(self, player: int, action: Action) -> None:
        game = self.game
        if not isinstance(action, Challenge | Deploy):
            raise Refusal("not_in_open_play")
        self.check_present(player)
        if isinstance(action, Challenge) and player in game.engagements():
            raise Refusal("one_challenge_at_a_time")
        actions.check_action(game, player, action)
        actions.perform(game, player, action, "in_person")

    def check_present(self, player: int) -> None:
        self.game.require_phase(Phase.COMBAT)
        if self.game.seats[player].dormant:
            raise Refusal("dormant")
        if self.game.is_away(player):
            raise Refusal("away")

    def may_act(self, player: int) -> bool:
        game = self.game
        is_here = game.progress.phase == Phase.COMBAT and game.is_present(player)
        return is_here and (player not in game.engagements() or not game.realm(player))

    def is_complete(self) -> bool:
        return False

    def expected(self) -> Iterable[int]:
        return list(self.game.seats)

    def has_turn_ahead(self, player: int) -> bool:
        battles = (battle for battle in self.game.turn_battles() if not battle.was_called_off)
        untouched = all(player not in battle.players for battle in battles)
        # A game recorded with an away player must not stop them from returning.
        return self.game.progress.phase == Phase.COMBAT and (untouched or self.game.is_away(player))
