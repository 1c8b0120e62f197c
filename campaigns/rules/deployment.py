"""Taking a first foothold: the two rounds of picks, and a landless player's return."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, takewhile

from campaigns.rules import events
from campaigns.rules.calendar import deployment_deadline
from campaigns.rules.events import Chosen
from campaigns.rules.game import Game
from campaigns.rules.moves import Deploy, Phase
from campaigns.rules.options import Options
from campaigns.rules.prospects import Prospects
from mapgraph.standard_sites import STARTING_SITE
from rulekit.refusal import Refusal

FIRST_PICK, SECOND_PICK = 3, 2
MIN_SECTORS_EACH = FIRST_PICK + SECOND_PICK
ADVISED_SECTORS_EACH = 8


@dataclass(frozen=True)
class Pick:
    """What a player's next pick must be."""

    fewest: int
    most: int
    # The size of the connected group that it must hold; on a tight map, less than `most`.
    connected: int = 0
    # In the second round, the free neighbours of the first three.
    near: tuple[str, ...] | None = None


def sectors_each(options: Options) -> int:
    return options.starting_sectors if options.is_mapless else MIN_SECTORS_EACH


def check_room(options: Options, sectors: int, players: int) -> None:
    if sectors < (needed := players * sectors_each(options)):
        if options.is_mapless:
            raise Refusal("too_few_territories", sectors=sectors, players=players, needed=needed)
        raise Refusal("map_too_small", sectors=sectors, players=players, needed=needed)


def open_deployment(game: Game) -> None:
    check_room(game.options, len(game.board.sectors), len(game.seats))
    order = tuple(game.by_lot(list(game.seats), "deployment"))
    game.set_progress(phase=Phase.DEPLOYMENT, order=order)
    game.record(events.DeploymentOpened(order))
    if game.options.is_drafted:
        game.set_clock(deadline=deployment_deadline(game.schedule, game.now))
        begin_pick(game)
    elif game.options.is_mapless:
        _deal_territories(game)
    else:
        make_picks(game, chosen="dealt")


def _deal_territories(game: Game) -> None:
    order, each = game.progress.order, game.options.starting_sectors
    pack = game.dice.shuffled(game.free_sectors(), "deal")
    for place, player in enumerate(order):
        hand = game.board.ordered(pack[place * each : (place + 1) * each])
        deploy(game, player, Deploy(tuple(hand)), "dealt")
    game.set_progress(picks_made=2 * len(order))


def pickers_to_come(game: Game) -> tuple[int, ...]:
    order = game.progress.order
    return (order + order[::-1])[game.progress.picks_made :]


def begin_pick(game: Game) -> None:
    pickers, deadline = pickers_to_come(game), game.clock.deadline
    game.set_progress(to_move=pickers[0] if pickers else None)
    if pickers and deadline:
        game.set_clock(go_deadline=game.now + (deadline - game.now) / len(pickers))


def next_pick(game: Game, player: int, prospects: Prospects | None = None) -> Pick:
    if game.progress.phase != Phase.DEPLOYMENT:
        return Pick(1, FIRST_PICK, connected=FIRST_PICK)
    if first := game.seats[player].first_pick:
        return Pick(SECOND_PICK, SECOND_PICK, near=tuple(game.free_around(first)))
    free = prospects.free if prospects else game.free_sectors()
    sizes = range(FIRST_PICK, 0, -1)
    largest = next(size for size in sizes if any(_has_room(game, s, size) for s in free))
    return Pick(FIRST_PICK, FIRST_PICK, connected=largest)


def _has_room(game: Game, sector: str, size: int) -> bool:
    """Whether this free sector is in a free group of that size, or more."""
    group = {sector}
    while len(group) < size:
        if not (more := set(filter(game.is_free, game.board.around(group) - group))):
            return False
        group |= more
    return True


def places_bastion(game: Game, pick: Pick) -> bool:
    return pick.near is not None and game.options.starting_bastion


def bastion_sites(game: Game, player: int, sectors: Sequence[str]) -> list[str]:
    """Where the starting bastion may go, in the order picked."""
    return [s for s in (*game.seats[player].first_pick, *sectors) if s not in game.sites]


def check_pick(game: Game, player: int, move: Deploy) -> None:
    pick = next_pick(game, player)
    for sector in move.sectors:
        game.require_free(sector)
    if len(set(move.sectors)) != len(move.sectors):
        raise Refusal("sector_repeated")
    _check_shape(game, pick, move.sectors)
    if move.bastion is None:
        return
    if not places_bastion(game, pick):
        raise Refusal("no_bastion_now")
    if move.bastion not in bastion_sites(game, player, move.sectors):
        raise Refusal("bad_bastion", sector=move.bastion)


def _check_shape(game: Game, pick: Pick, sectors: Sequence[str]) -> None:
    if not pick.fewest <= len(sectors) <= pick.most:
        if pick.fewest == pick.most:
            raise Refusal("pick_size", count=pick.most)
        raise Refusal("landing_size", count=pick.most)
    if pick.near is None:
        if len(game.board.groups(sectors)[0]) < min(pick.connected, len(sectors)):
            raise Refusal("not_connected")
    elif sum(sector in pick.near for sector in sectors) < min(pick.most, len(pick.near)):
        raise Refusal("not_next_to_first_pick", sector=min(set(sectors) - set(pick.near)))


def is_whole_pick(game: Game, pick: Pick, sectors: Sequence[str]) -> bool:
    try:
        _check_shape(game, pick, sectors)
    except Refusal:
        return False
    return True


def ways_on(game: Game, pick: Pick, picked: Sequence[str]) -> list[str]:
    """The sectors that can be added to a part-made pick and still lead to a legal one."""
    if len(picked) >= pick.most:
        return []
    ways = _ways(game, pick, picked)
    return list(filter(ways, game.free_sectors())) if callable(ways) else ways


def _ways(game: Game, pick: Pick, picked: Sequence[str]) -> list[str] | Callable[[str], bool]:
    """A few sectors near by, or else the test that a free sector anywhere must pass."""
    if pick.near is not None:
        owed = min(pick.most, len(pick.near)) - sum(sector in pick.near for sector in picked)
        if owed < pick.most - len(picked):
            return lambda sector: sector not in picked
        return [sector for sector in pick.near if sector not in picked]
    if picked and pick.connected == pick.most:
        return [sector for sector in game.free_around(tuple(picked)) if sector not in picked]
    if pick.connected == pick.most:
        return lambda sector: _has_room(game, sector, pick.fewest)
    return lambda sector: sector not in picked and _can_complete(game, pick, [*picked, sector])


def _can_complete(game: Game, pick: Pick, picked: list[str]) -> bool:
    """On a tight map. With one sector picked, the largest free group still fits beside it."""
    missing = pick.most - len(picked)
    if missing >= pick.connected:
        return True
    near = [sector for sector in game.free_around(tuple(picked)) if sector not in picked]
    if len(game.board.groups(picked)[0]) >= pick.connected:
        return True
    return any(is_whole_pick(game, pick, [*picked, *rest]) for rest in combinations(near, missing))


def pick_for(game: Game, player: int, prospects: Prospects | None = None) -> Deploy:
    """A legal pick that keeps away from rivals and leaves room to grow."""
    if game.options.is_mapless:
        pack = game.dice.shuffled(game.free_sectors(), "pick", game.progress.turn, player)
        return Deploy(tuple(pack[:FIRST_PICK]))
    prospects = prospects or Prospects(game)
    pick, picked = next_pick(game, player, prospects), list[str]()
    while len(picked) < pick.most:
        ways = _ways(game, pick, picked)
        best = prospects.best(player, ways) if callable(ways) else prospects.best_of(player, ways)
        if best is None:
            break
        picked.append(best)
    return Deploy(tuple(picked))


def deploy(game: Game, player: int, move: Deploy, chosen: Chosen) -> None:
    bastion = None
    if game.progress.phase == Phase.DEPLOYMENT:
        if not game.seats[player].first_pick:
            game.set_seat(player, first_pick=move.sectors)
        elif game.options.starting_bastion:
            bastion = move.bastion or next(iter(bastion_sites(game, player, move.sectors)), None)
        game.set_progress(picks_made=game.progress.picks_made + 1)
    for sector in move.sectors:
        game.give(sector, player)
    if bastion:
        game.sites[bastion] = STARTING_SITE
    game.record(events.Deployed(player, move.sectors, bastion, chosen))


def take_pick(game: Game, player: int, move: Deploy) -> None:
    if game.progress.to_move != player:
        raise Refusal("not_your_go", player=game.progress.to_move)
    check_pick(game, player, move)
    deploy(game, player, move, "in_person")
    begin_pick(game)


def make_pick(game: Game) -> None:
    """Picks for the player whose time has run out."""
    player = pickers_to_come(game)[0]
    deploy(game, player, pick_for(game, player), "default")
    begin_pick(game)


def make_picks(
    game: Game, wanted: Callable[[int], bool] = lambda player: True, chosen: Chosen = "default"
) -> None:
    """Picks for each player to come, as far as the first who is not `wanted`."""
    prospects = None
    for player in takewhile(wanted, pickers_to_come(game)):
        prospects = prospects or Prospects(game)
        move = pick_for(game, player, prospects)
        deploy(game, player, move, chosen)
        prospects.take(move.sectors, player)
        begin_pick(game)
