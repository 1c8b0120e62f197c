"""Nobody has a go: everyone gives secret orders, which are played in order when conquest closes."""

from campaigns.rules import actions, conquest, events, seasons
from campaigns.rules.effects import realm_effects
from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Alert, Annex, Phase
from campaigns.rules.ways.in_turn import InTurn
from mapgraph.support import SideSupport, Support, SupportItem
from rulekit.refusal import Refusal


class Sealed(InTurn):
    def act(self, player: int, action: Action) -> None:
        if isinstance(action, Alert) and conquest.may_alert_while_engaged(self.game, player):
            super().act(player, action)
            return
        self.game.require_phase(Phase.CONQUEST)
        raise Refusal("orders_only")

    def carry_on(self) -> None:
        """Publishes who has given orders. Changing them changes nothing here."""
        if not self.in_conquest:
            return
        game, was = self.game, self.game.progress.ready
        game.reach_secret()
        waiting = conquest.yet_to_act(game)
        ready = tuple(player for player in waiting if game.seats[player].plan)
        for player in waiting:
            if (player in ready) != (player in was):
                game.record(events.OrdersGiven(player, player in ready))
        game.set_progress(ready=ready, unready=tuple(p for p in waiting if p not in ready))

    def is_complete(self) -> bool:
        return not self.game.progress.unready if self.in_conquest else super().is_complete()

    def close_conquest(self) -> None:
        conquest.close_conquest(self.game, Closing(self.game).play_orders)


class Closing:
    """One closing, in which two players may turn out to want the same free sector."""

    def __init__(self, game: Game) -> None:
        self.game, self.start = game, len(game.events)
        self.lying = [artefact for artefact in game.progress.artefacts if artefact.sector]

    def play_orders(self, game: Game, player: int) -> bool:
        for order in game.seats[player].plan:
            if actions.is_legal(game, player, order):
                actions.perform(game, player, order, "standing_order")
            elif isinstance(order, Annex) and (rival := self.rival_for(player, order.sector)):
                self.contest(player, rival, order.sector)
            else:
                continue
            conquest.end_go(game, player)
            return True
        return False

    def rival_for(self, player: int, sector: str) -> int | None:
        game, holder = self.game, self.game.owners.get(sector)
        annexed = (e for e in game.events[self.start :] if isinstance(e, events.Annexed))
        if holder is None or all(event.sector != sector for event in annexed):
            return None
        if holder in game.engagements() or game.are_team_mates(player, holder):
            return None
        within_reach = not game.realm(player).isdisjoint(game.board.neighbours(sector))
        return holder if within_reach and sector not in game.protected() else None

    def contest(self, player: int, rival: int, sector: str) -> None:
        game = self.game
        game.give(sector, None)
        game.record(events.Contested(player, rival, game.progress.battles_declared + 1, sector))
        seasons.put_back(game, [artefact for artefact in self.lying if artefact.sector == sector])
        support = Support(self.support(player, sector), self.support(rival, sector))
        effects = realm_effects(game, player, rival)
        actions.open_battle(game, "contest", (player, rival), (None, sector), support, effects)

    def support(self, player: int, sector: str) -> SideSupport:
        board = self.game.board
        if not board.has_borders:
            return SideSupport(0, (), ())
        front = tuple(board.ordered(board.neighbours(sector) & self.game.realm(player)))
        points = self.game.options.support_per_sector * len(front[1:])
        items = (SupportItem("front", points, front[1:]),) if points else ()
        return SideSupport(points, front, items)
