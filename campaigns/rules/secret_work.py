"""What a rewind does with the work that players did in secret: it keeps all that still fits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from campaigns.rules.game import Game
from campaigns.rules.moves import Action, Phase
from campaigns.rules.state import Battle, Progress, State
from rosters.rules.preparation import Preparation
from rosters.rules.roster import Roster

Work = Literal["orders", "draft_list", "covert_plan", "army", "time_off"]
Dropped = dict[int, list[Work]]


def turn_planned_for(phase: Phase, turn: int) -> int | None:
    """The turn in which standing orders left now would be played."""
    if phase in (Phase.LOBBY, Phase.FINISHED):
        return None
    return turn if phase in (Phase.DEPLOYMENT, Phase.CONQUEST) else turn + 1


@dataclass(frozen=True)
class Undoing:
    """The present that a rewind leaves, and what the entries that it strikes out had consumed."""

    present: State
    # By player: the orders last held for the restored turn.
    orders: Mapping[int, Sequence[Action]] = field(default_factory=dict)
    # For the undo of a rewind: the only players who have worked since. The others get back
    # exactly what they had.
    worked_since: frozenset[int] | None = None

    def is_own_work(self, player: int) -> bool:
        return self.worked_since is None or player in self.worked_since


def keep(game: Game, undoing: Undoing) -> Dropped:
    """Carries the present's secrets into a restored game, and returns those that do not fit."""
    dropped: Dropped = defaultdict(list)
    present = undoing.present
    for player in filter(undoing.is_own_work, list(game.seats)):
        seat = present.seats[player]
        game.set_seat(player, lasting_choice=seat.lasting_choice)
        if not _keep_orders(game, player, undoing):
            dropped[player].append("orders")
    for key, roster in present.rosters.items():
        if not roster.frozen and undoing.is_own_work(key[0]):
            if not game.rosters[key].frozen:
                game.rosters[key] = roster
            elif roster != Roster():
                dropped[key[0]].append("draft_list")
    for battle in present.battles.values():
        if battle.preparations and not battle.superseded:
            for player in filter(undoing.is_own_work, battle.sides):
                dropped[player] += _keep_preparation(game, battle, player, present)
    for player, seat in present.seats.items():
        to_come = {turn for turn in seat.away if turn >= present.progress.turn}
        if undoing.worked_since is None and to_come - set(game.seats[player].away):
            dropped[player].append("time_off")
    return {player: work for player, work in dropped.items() if work}


def _has_acted(progress: Progress, player: int) -> bool:
    return progress.phase == Phase.CONQUEST and player in progress.acted


def _keep_orders(game: Game, player: int, undoing: Undoing) -> bool:
    then, now = game.progress, undoing.present.progress
    held, turn = undoing.present.seats[player], turn_planned_for(then.phase, then.turn)
    is_same_turn = turn == turn_planned_for(now.phase, now.turn)
    if turn is None or _has_acted(then, player) or game.seats[player].withdrawn:
        plan: Sequence[Action] = ()
    elif is_same_turn and not (_has_acted(now, player) or held.withdrawn):
        plan = held.plan
    else:
        plan = undoing.orders.get(player, ())
    game.set_seat(player, plan=tuple(plan))
    return not held.plan or (is_same_turn and held.plan == tuple(plan))


def _keep_preparation(game: Game, battle: Battle, player: int, present: State) -> list[Work]:
    restored = game.battles[battle.id]
    own, then = battle.preparation_of(player), restored.preparation_of(player)
    if own is None or then is None or own.fought or battle.status == "settled":
        return []
    key = player, game.options.season_of(battle.turn)
    roster = game.rosters.get(key, Roster())
    if restored.superseded:
        then = Preparation(own.size)
    elif then.plan and own.plan and not then.revealed and roster == present.rosters.get(key):
        then = replace(then, plan=own.plan)
    if then.step == "army":
        fit = set(own.army) <= set(roster.available())
        then = replace(then, army=own.army if fit else (), leader=own.leader if fit else None)
    if restored.preparations and not restored.superseded:
        first, second = restored.preparations
        both = (then, second) if player == battle.attacker else (first, then)
        game.set_battle(battle.id, preparations=both)
    lost: list[Work] = []
    if own.plan and not own.revealed and then.plan != own.plan:
        lost.append("covert_plan")
    if own.army and then.army != own.army:
        lost.append("army")
    return lost
