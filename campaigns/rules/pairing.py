"""Battles that nobody challenged for: an organiser's pairs, and `pair_everyone`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

import networkx as nx

from campaigns.rules import actions, combat, events
from campaigns.rules.effects import realm_effects
from campaigns.rules.game import Game
from campaigns.rules.moves import Challenge, Pair, Phase
from campaigns.rules.state import Battle
from mapgraph.support import SideSupport, Support
from rulekit.refusal import Refusal


def pair_everyone(game: Game) -> None:
    """As many neighbours as can be paired, and then the rest by air assault."""
    for neighbours_only in (True, False):
        engaged = game.engagements()
        idle = [p for p in game.progress.order if p not in engaged and game.is_present(p)]
        graph: nx.Graph[int] = nx.Graph(list(_pairs(game, idle, neighbours_only)))
        matched = {player: pair for pair in nx.max_weight_matching(graph) for player in pair}
        for player in idle:
            if player in matched and player not in game.engagements():
                rival = next(other for other in matched[player] if other != player)
                _set_fighting(game, player, rival, busy=())


def _pairs(game: Game, idle: list[int], neighbours_only: bool) -> Iterator[tuple[int, int]]:
    near = {player: game.board.around(game.realm(player)) for player in idle}
    for one, other in combinations(idle, 2):
        if neighbours_only and near[one].isdisjoint(game.realm(other)):
            continue
        try:
            actions.check_opponent(game, *((one, other) if game.realm(other) else (other, one)))
        except Refusal:
            continue
        yield one, other


def _set_fighting(game: Game, first: int, second: int, busy: Iterable[int]) -> None:
    """The first attacks, if the rules give them ground. With none for either, there is no stake."""
    taken = actions.Taken({*game.engagements(), *busy}, game.protected())
    for attacker, defender in ((first, second), (second, first)):
        if attack := _attack(game, attacker, defender, taken):
            actions.perform(game, attacker, attack, "paired")
            return
    sides, none = (first, second), SideSupport(0, (), ())
    game.record(events.FriendlyPaired(game.progress.battles_declared + 1, sides))
    effects = realm_effects(game, *sides)
    actions.open_battle(game, "friendly", sides, (None, None), Support(none, none), effects)


def _attack(game: Game, attacker: int, defender: int, taken: actions.Taken) -> Challenge | None:
    board, own = game.board, game.realm(attacker) - taken.sectors
    targets = game.realm(defender) - taken.sectors
    if actions.share_border(game, attacker, defender):
        targets &= board.around(own)
    if not targets:
        return None
    name = ("pairing", game.progress.turn, attacker)
    target = game.dice.shuffled(targets, *name)[0]
    sources = game.dice.shuffled(board.neighbours(target) & own, *name)
    attack = Challenge(defender, target, sources[0] if sources else None)
    try:
        actions.check_ground(game, attacker, attack)
        if not sources:
            actions.check_last_resort(game, attacker, taken)
    except Refusal:
        return None
    return attack


def in_the_way(game: Game, pairs: Iterable[tuple[int, int]]) -> list[Battle]:
    """The unplayed battles that these pairs would void. Refuses pairs that cannot be made."""
    pairs, engaged = list(pairs), game.engagements()
    paired = Counter(player for pair in pairs for player in pair)
    for player, count in paired.items():
        game.require_player(player)
        if count > 1:
            raise Refusal("paired_twice", player=player)
    voided: dict[int, Battle] = {}
    for pair in pairs:
        for player in pair:
            if (battle := engaged.get(player)) is None or set(battle.sides) == set(pair):
                continue
            if battle.status not in ("open", "carried"):
                raise Refusal("has_fought", player=player)
            if (opponent := battle.opponent_of(player)) in paired:
                raise Refusal("engaged_together", player=player, opponent=opponent)
            voided[battle.id] = battle
        if game.are_team_mates(*pair):
            raise Refusal("team_mates_paired", player=pair[0], opponent=pair[1])
    return [voided[number] for number in sorted(voided)]


def pair(game: Game, move: Pair) -> None:
    if game.options.series:
        raise Refusal("series_has_no_map")
    game.require_phase(Phase.CONQUEST, Phase.COMBAT)
    for battle in in_the_way(game, move.pairs):
        combat.cancel(game, battle, None)
    engaged = game.engagements()
    pairs = [pair for pair in move.pairs if pair[0] not in engaged]
    paired = [player for pair in pairs for player in pair]
    for player in paired:
        _bring_in(game, player)
    order = game.progress.order or game.by_lot(list(game.seats), "pairing")
    ranked = (sorted(pair, key=order.index) for pair in pairs)
    for first, second in sorted(ranked, key=lambda pair: order.index(pair[0])):
        _set_fighting(game, first, second, busy=paired)


def _bring_in(game: Game, player: int) -> None:
    """A paired player is back, if they were gone, and has had their go."""
    seat, progress = game.seats[player], game.progress
    if not game.is_present(player):
        away = tuple(turn for turn in seat.away if turn != progress.turn)
        game.set_seat(player, dormant=False, withdrawn=False, misses=0, away=away)
        game.record(events.Returned(player))
    game.set_seat(player, has_moved=True)
    if game.options.has_conquest:
        game.set_progress(
            order=tuple(dict.fromkeys((*progress.order, player))),
            acted=tuple(dict.fromkeys((*progress.acted, player))),
        )
        game.set_seat(player, last_go=progress.turn)
    if progress.phase == Phase.CONQUEST:
        game.set_seat(player, plan=())
