"""A club's own numbers, such as gold: what earns them, and spending them."""

from msgspec.structs import replace

from campaigns.rules import events
from campaigns.rules.events import Gain
from campaigns.rules.game import Game
from campaigns.rules.moves import AdjustCounter, Phase
from campaigns.rules.options import Options
from campaigns.rules.state import Battle, Purse
from rulekit.refusal import Forbidden, Refusal

# An archive holds no larger number.
MOST_HELD = 1_000_000_000


def held(game: Game, player: int) -> dict[str, int]:
    own = game.seats[player].counters
    return {key: own.get(key, counter.start) for key, counter in game.options.counters_in_order}


def hand_out(game: Game) -> None:
    """Once play is under way, an army's `start` is its own, whatever the option becomes."""
    if game.options.counters and game.progress.phase != Phase.LOBBY:
        for player, seat in game.seats.items():
            if not seat.counters.keys() >= game.options.counters.keys():
                game.set_seat(player, counters=held(game, player))


def _add(game: Game, player: int, key: str, by: int) -> list[Gain]:
    """As far as 0. The list is empty if nothing changes."""
    before = held(game, player)[key]
    total = min(max(before + by, 0), MOST_HELD)
    if total == before:
        return []
    game.set_seat(player, counters={**game.seats[player].counters, key: total})
    return [Gain(player, key, game.options.counters[key].name, total - before, total)]


def spend(game: Game, player: int, move: AdjustCounter) -> None:
    if move.by > 0:
        raise Forbidden("only_spending")
    adjust(game, player, move)


def adjust(game: Game, player: int, move: AdjustCounter) -> None:
    game.require_player(player)
    if move.counter not in game.options.counters:
        raise Refusal("unknown_counter", name=move.counter)
    if (total := held(game, player)[move.counter]) + move.by < 0:
        name = game.options.counters[move.counter].name
        raise Refusal("counter_too_low", name=name, player=player, count=total)
    if not (gains := _add(game, player, move.counter, move.by)):
        raise Refusal("nothing_to_correct")
    game.record(events.CounterAdjusted(tuple(gains), move.reason))


def income(game: Game, player: int) -> dict[str, int]:
    """From the land held now. In a team's realm, a sector pays the member who won it."""
    land = game.holdings(player)
    kinds = game.kinds_in(land)
    return {
        key: len(land) * counter.per_sector + sum(kind.income.get(key, 0) for kind in kinds)
        for key, counter in game.options.counters_in_order
    }


def pay_income(game: Game) -> None:
    gains = [
        gain
        for player in (list(game.seats) if game.options.counters else ())
        for key, amount in income(game, player).items()
        for gain in _add(game, player, key, amount)
    ]
    if gains:
        game.record(events.IncomePaid(game.progress.turn, tuple(gains)))


def _due(purse: Purse, battle: Battle, player: int) -> int:
    won = player in battle.winners and battle.manner != "unplayed"
    return purse.per_battle * battle.was_played + purse.per_win * won


def pay_battle(game: Game, battle: Battle, before: Battle | None = None) -> None:
    """With `before`, amends what the battle earned, at the rates that it was first paid at."""
    purses = battle.purses
    if before is None:
        purses = tuple(
            Purse(key, counter.per_battle, counter.per_win, (0,) * len(battle.players))
            for key, counter in game.options.counters_in_order
            if counter.per_battle or counter.per_win
        )
    gains: list[Gain] = []
    stored = []
    for purse in purses:
        paid = dict(zip(battle.players, purse.paid, strict=True))
        for player in paid if purse.counter in game.options.counters else ():
            due = _due(purse, battle, player)
            if before is None or due != _due(purse, before, player):
                # What was spent and could not be taken back is never paid a second time.
                made = _add(game, player, purse.counter, due - paid[player])
                paid[player] += sum(gain.by for gain in made)
                gains += made
        stored.append(replace(purse, paid=tuple(paid.values())))
    if stored:
        game.set_battle(battle.id, purses=tuple(stored))
    if gains:
        game.record(events.BattlePaid(battle.id, tuple(gains), amended=before is not None))


def holders(game: Game, key: str) -> list[int]:
    """The armies that would lose something of their own if this counter were removed."""
    start = game.options.counters[key].start
    return [player for player in game.seats if held(game, player)[key] not in (0, start)]


def remove_missing(game: Game, options: Options, discard: bool = False) -> None:
    """Before `options` take effect. A key that is used again later starts afresh."""
    for key in sorted(game.options.counters.keys() - options.counters.keys()):
        if not discard and (players := holders(game, key)):
            raise Refusal("counter_in_use", name=game.options.counters[key].name, players=players)
        for player, seat in game.seats.items():
            game.set_seat(player, counters={k: n for k, n in seat.counters.items() if k != key})
