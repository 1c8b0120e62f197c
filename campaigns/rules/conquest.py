"""The order of play: whose go it is, standing orders, and what a missed go does."""

from collections.abc import Callable
from typing import assert_never

from msgspec.structs import replace

from campaigns.rules import actions, combat, events, pairing, seasons
from campaigns.rules.calendar import conquest_deadline, go_deadline
from campaigns.rules.events import Chosen
from campaigns.rules.game import Game
from campaigns.rules.moves import (
    MAX_ORDERS,
    Action,
    Aid,
    Alert,
    Annex,
    Challenge,
    Deploy,
    Pass,
    Phase,
    Plan,
)
from rulekit.refusal import Refusal


def open_conquest(game: Game, turn: int) -> None:
    game.set_progress(phase=Phase.CONQUEST, turn=turn, to_move=None, acted=(), overtaken=())
    # A turn that opens late is whole, so an outage before it excuses nobody.
    game.set_progress(excused=False)
    game.set_progress(ready=(), unready=())
    combat.carry_in(game)
    # What is certain comes before the draw, where a preview stops.
    deadline, slot = conquest_deadline(game.schedule, game.now, game.clock.slot, game.after_outage)
    game.set_clock(deadline=deadline, slot=slot, go_deadline=None, held_for_dispute=False)
    alert = {player for player, seat in game.seats.items() if seat.alert}
    present = [player for player in game.seats if game.is_present(player)]
    for player in present:
        game.set_seat(player, alert=False, has_moved=bool(game.seats[player].plan))
    # Who plays depends on who has gone dormant, and so on who left orders.
    game.reach_secret()
    order = game.by_lot(present, "conquest")
    if turn > 1:
        order.sort(key=lambda player: (player not in alert, *_precedence(game, player)))
    game.set_progress(order=tuple(order))
    game.record(events.ConquestOpened(turn, tuple(order)))


def _precedence(game: Game, player: int) -> tuple[int, int]:
    seat, by_wait = game.seats[player], game.options.order_of_play == "longest_wait"
    return seat.last_go if by_wait else 0, len(game.holdings(player))


def yet_to_act(game: Game) -> list[int]:
    """In order, the players who have neither acted nor been challenged."""
    done = {*game.progress.acted, *game.engagements()}
    return [
        player for player in game.progress.order if player not in done and game.is_present(player)
    ]


def goes_to_come(game: Game) -> list[int]:
    return [player for player in yet_to_act(game) if player not in game.progress.overtaken]


def check_has_action(game: Game, player: int) -> None:
    if game.seats[player].dormant:
        raise Refusal("dormant")
    if game.is_away(player):
        raise Refusal("away")
    if player in game.engagements():
        raise Refusal("engaged")
    if player in game.progress.acted:
        raise Refusal("already_acted")
    if player not in game.progress.order:
        raise Refusal("plays_next_turn")


def check_go(game: Game, player: int) -> None:
    game.require_phase(Phase.CONQUEST)
    check_has_action(game, player)
    if player != game.progress.to_move and player not in game.progress.overtaken:
        raise Refusal("not_your_go", player=game.progress.to_move)


def has_go(game: Game, player: int) -> bool:
    try:
        check_go(game, player)
    except Refusal:
        return False
    return True


def may_alert_while_engaged(game: Game, player: int) -> bool:
    return (
        game.options.has_conquest
        and player in game.engagements()
        and not game.seats[player].alert
        and game.keeps_alert(player)
    )


def act(game: Game, player: int, action: Action) -> None:
    if isinstance(action, Alert) and may_alert_while_engaged(game, player):
        actions.perform(game, player, action, "in_person")
        return
    check_go(game, player)
    actions.check_action(game, player, action)
    _take_go(game, player, action, "in_person")


def _take_go(game: Game, player: int, action: Action, chosen: Chosen) -> None:
    actions.perform(game, player, action, chosen)
    end_go(game, player)


def end_go(game: Game, player: int) -> None:
    game.set_progress(acted=(*game.progress.acted, player))
    game.set_seat(player, plan=())


def check_may_plan(game: Game, player: int) -> None:
    if game.options.series:
        raise Refusal("series_has_no_map")
    if not game.options.has_conquest:
        raise Refusal("not_in_open_play")
    game.require_phase(Phase.DEPLOYMENT, Phase.CONQUEST, Phase.COMBAT, Phase.SEASON_BREAK)
    if game.seats[player].dormant:
        raise Refusal("dormant")
    if game.progress.phase == Phase.CONQUEST:
        check_has_action(game, player)
    elif game.progress.phase == Phase.COMBAT and game.progress.turn == game.options.turns:
        raise Refusal("no_next_turn")


def leave_plan(game: Game, player: int, plan: Plan) -> None:
    if plan.orders:
        check_may_plan(game, player)
    if len(plan.orders) > MAX_ORDERS:
        raise Refusal("too_many_orders", count=MAX_ORDERS)
    for order in plan.orders:
        _check_names(game, order)
    orders = tuple(replace(order, player=None, turn=None, phase=None) for order in plan.orders)
    game.set_seat(player, plan=orders)
    if has_go(game, player):
        _play_plan(game, player)


def _check_names(game: Game, order: Action) -> None:
    """An order may be illegal today and legal when the go comes, but it must name real things."""
    named: tuple[str | None, ...] = ()
    match order:
        case Challenge():
            game.require_player(order.opponent)
            named = (order.source, order.target)
        case Annex():
            named = (order.sector,)
        case Aid():
            game.require_player(order.ally)
        case Deploy():
            named = (*order.sectors, order.bastion)
        case Alert() | Pass():
            pass
        case _:
            assert_never(order)
    for sector in filter(None, named):
        game.require_sector(sector)


def _play_plan(game: Game, player: int) -> bool:
    game.reach_secret()
    for order in game.seats[player].plan:
        if actions.is_legal(game, player, order):
            _take_go(game, player, order, "standing_order")
            return True
    return False


def pass_the_go(game: Game) -> None:
    """Moves the go on to whoever is next, playing standing orders on the way."""
    while (goes := goes_to_come(game)) and goes[0] != game.progress.to_move:
        if not _play_plan(game, goes[0]):
            game.set_progress(to_move=goes[0])
            start_go_clock(game)
    if not goes:
        game.set_progress(to_move=None)
        game.set_clock(go_deadline=None)


def start_go_clock(game: Game) -> None:
    deadline, goes = game.clock.deadline, len(goes_to_come(game))
    if deadline and goes and game.options.go_clock and game.progress.to_move:
        game.set_clock(go_deadline=go_deadline(game.schedule, game.now, deadline, goes))


def overtake(game: Game, player: int) -> None:
    game.set_progress(overtaken=(*game.progress.overtaken, player))
    game.record(events.GoRanOut(player))


def close_conquest(game: Game, play_plan: Callable[[Game, int], bool] = _play_plan) -> None:
    while waiting := yet_to_act(game):
        game.reach_secret()
        if not play_plan(game, waiting[0]):
            _take_go(game, waiting[0], _lasting_action(game, waiting[0]), "default")
    for player in {*game.progress.acted, *game.progress.overtaken}:
        game.set_seat(player, last_go=game.progress.turn)
    for player in game.seats:
        game.set_seat(player, plan=())
    grant_reservations(game)
    if game.options.pair_everyone:
        pairing.pair_everyone(game)
    game.set_progress(to_move=None, ready=(), unready=())


def grant_reservations(game: Game) -> None:
    for sector in game.board.ordered(game.reserved):
        player = game.reserved.pop(sector)
        game.give(sector, player)
        game.record(events.AnnexationEnded(player, sector, granted=True))
    seasons.collect(game)


def _lasting_action(game: Game, player: int) -> Action:
    choice = game.seats[player].lasting_choice
    if choice == "annex":
        return actions.best_annexation(game, player) or Pass()
    return Alert() if choice == "alert" else Pass()
