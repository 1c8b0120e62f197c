"""How one phase leads to the next, by play, by the clock or by the organiser's hand."""

from datetime import datetime, timedelta

from campaigns.rules import (
    absence,
    attrition,
    claims,
    combat,
    conquest,
    counters,
    deployment,
    events,
    recording,
    results,
    seasons,
)
from campaigns.rules.calendar import (
    LATE,
    conquest_deadline,
    deployment_deadline,
    resumed_go_deadline,
)
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.standings import leaders, winning_teams
from campaigns.rules.ways import way_of
from rulekit.refusal import Refusal

MIN_PLAYERS = 2
TIMED = (Phase.DEPLOYMENT, Phase.CONQUEST, Phase.COMBAT)
UNDER_WAY = (*TIMED, Phase.SEASON_BREAK)
# Dates end with the year 9999, and later deadlines are worked out from this one.
FARTHEST_DEADLINE = timedelta(days=1000 * 366)


def start(game: Game) -> None:
    game.require_phase(Phase.LOBBY)
    if len(game.seats) < MIN_PLAYERS:
        raise Refusal("too_few_players", count=MIN_PLAYERS)
    if game.options.land == "teams":
        _check_teams(game)
    for season in range(1, game.season + 1):
        seasons.open_season(game, season)
    if game.owners or game.options.series:
        way_of(game).open_turn(game.progress.turn)
    else:
        deployment.open_deployment(game)


def _check_teams(game: Game) -> None:
    for player, seat in game.seats.items():
        if not seat.team:
            raise Refusal("team_needed", player=player)
    if len({seat.team for seat in game.seats.values()}) < MIN_PLAYERS:
        raise Refusal("one_team")


def carry_on(game: Game) -> None:
    """Closes each phase that has nothing left to wait for."""
    if game.clock.short_handed and _has_quorum(game):
        _take_in_latecomers(game)
        resume(game)
    while not game.clock.paused_at:
        # Battles that are all decided still count before the campaign stops.
        decided = game.progress.phase == Phase.COMBAT and _is_complete(game)
        if game.progress.phase in UNDER_WAY and not decided and not _has_quorum(game):
            game.set_clock(paused_at=game.now, short_handed=True)
            game.record(events.Paused(short_handed=True))
            return
        _play_for_the_absent(game)
        if not _is_complete(game):
            return
        close_phase(game)


def _has_quorum(game: Game) -> bool:
    return sum(not seat.dormant for seat in game.seats.values()) >= MIN_PLAYERS


def _take_in_latecomers(game: Game) -> None:
    """Those who end the wait play at once, since the turn has been waiting for them."""
    order = game.progress.order
    if game.progress.phase == Phase.CONQUEST:
        late = (player for player in game.seats if player not in order and game.is_present(player))
        game.set_progress(order=(*order, *late))


def _play_for_the_absent(game: Game) -> None:
    """A dormant player's pick, and standing orders whose go has come."""
    if game.progress.phase == Phase.DEPLOYMENT:
        deployment.make_picks(game, lambda player: game.seats[player].dormant)
    else:
        way_of(game).carry_on()


def _is_complete(game: Game) -> bool:
    match game.progress.phase:
        case Phase.DEPLOYMENT:
            return not deployment.pickers_to_come(game)
        case Phase.CONQUEST | Phase.COMBAT:
            return way_of(game).is_complete()
    return False


def close_phase(game: Game) -> None:
    game.require_phase(*TIMED)
    match game.progress.phase:
        case Phase.DEPLOYMENT:
            deployment.make_picks(game)
            way_of(game).open_turn(game.progress.turn)
        case Phase.CONQUEST:
            way_of(game).close_conquest()
            combat.open_combat(game)
        case Phase.COMBAT:
            combat.settle_silent_battles(game)
            recording.let_stand(game)
            _end_turn(game)


def meet_deadlines(game: Game) -> None:
    """What the clock owes. Whatever comes next is timed from now, so nothing cascades."""
    clock, phase = game.clock, game.progress.phase
    if clock.wake_at is None or game.now < clock.wake_at:
        return
    if clock.deadline and clock.deadline <= game.now:
        game.after_outage = game.now - clock.deadline > LATE
        if game.after_outage:
            game.set_progress(excused=True)
            game.record(events.ClosedLate(clock.deadline))
        if phase == Phase.COMBAT:
            combat.settle_silent_battles(game)
            if combat.hold_for_dispute(game):
                return
        close_phase(game)
    elif phase == Phase.COMBAT:
        attrition.meet_half_time(game)
    elif phase == Phase.DEPLOYMENT:
        deployment.make_pick(game)
    elif game.progress.to_move is not None:
        conquest.overtake(game, game.progress.to_move)


def _end_turn(game: Game) -> None:
    turn = game.progress.turn
    results.apply_results(game)
    claims.run_out(game, everything=turn >= game.options.turns)
    counters.pay_income(game)
    absence.count_misses(game)
    game.record(events.TurnEnded(turn))
    if turn >= game.options.turns:
        _end_campaign(game)
    elif turn % game.options.turns_per_season:
        way_of(game).open_turn(turn + 1)
    else:
        game.record(events.SeasonEnded(game.season))
        game.set_progress(phase=Phase.SEASON_BREAK)
        game.set_clock(deadline=None, held_for_dispute=False)
        if game.options.auto_advance_seasons:
            advance_season(game)


def advance_season(game: Game) -> None:
    game.require_phase(Phase.SEASON_BREAK)
    seasons.open_season(game, game.season + 1)
    way_of(game).open_turn(game.progress.turn + 1)


def finish(game: Game) -> None:
    """Ends the campaign early. What was played counts, and the rest is void."""
    game.require_phase(*UNDER_WAY)
    combat.void_carried(game)
    if game.progress.phase in (Phase.CONQUEST, Phase.COMBAT):
        conquest.grant_reservations(game)
        combat.settle_silent_battles(game, cut_short=True)
        results.apply_results(game)
    recording.let_stand(game, is_last=True)
    claims.run_out(game, everything=True)
    _end_campaign(game)


def _end_campaign(game: Game) -> None:
    combat.void_carried(game)
    game.set_clock(short_handed=False)
    for player in game.seats:
        game.set_seat(player, plan=())
    game.set_progress(phase=Phase.FINISHED, to_move=None, winners=leaders(game))
    game.set_progress(ready=(), unready=())
    game.set_clock(deadline=None, go_deadline=None, paused_at=None, held_for_dispute=False)
    game.record(events.Finished(game.progress.winners, winning_teams(game)))


def pause(game: Game) -> None:
    game.require_phase(*UNDER_WAY)
    game.set_clock(paused_at=game.now)
    game.record(events.Paused())


def resume(game: Game) -> None:
    clock = game.clock
    if clock.paused_at is None:
        raise Refusal("not_paused")
    if not _has_quorum(game):
        raise Refusal("short_handed")
    deadline = clock.deadline and clock.deadline + (game.now - clock.paused_at)
    defaults_at = clock.defaults_at and clock.defaults_at + (game.now - clock.paused_at)
    game.set_clock(paused_at=None, short_handed=False, deadline=deadline, defaults_at=defaults_at)
    if deadline and clock.go_deadline:
        # Picks count the nights, so only a go needs the calendar.
        schedule = game.schedule if game.progress.phase == Phase.CONQUEST else None
        ends = resumed_go_deadline(schedule, clock.paused_at, clock.go_deadline, game.now, deadline)
        game.set_clock(go_deadline=ends)
    game.record(events.Resumed())


def set_deadline(game: Game, at: datetime) -> None:
    game.require_phase(*TIMED)
    if at <= game.now:
        raise Refusal("deadline_past")
    if at > game.now + FARTHEST_DEADLINE:
        raise Refusal("deadline_too_far")
    at = game.now + (at - game.now)  # The same instant, in UTC.
    half_time_passed = game.clock.deadline and not game.clock.defaults_at
    game.set_clock(deadline=at)
    if game.progress.phase == Phase.DEPLOYMENT:
        deployment.begin_pick(game)
    elif game.progress.phase == Phase.CONQUEST:
        conquest.start_go_clock(game)
    elif not half_time_passed:
        attrition.time_the_defaults(game)
    game.record(events.DeadlineMoved(at))


def restart_clock(game: Game) -> None:
    """After a rewind. What is still ahead keeps its date, and what has passed starts again."""
    clock, schedule, now, phase = game.clock, game.schedule, game.now, game.progress.phase
    if clock.paused_at or clock.deadline is None:
        return
    if clock.deadline <= now:
        game.set_clock(deadline=None, go_deadline=None, defaults_at=None)
        if phase == Phase.DEPLOYMENT:
            game.set_clock(deadline=deployment_deadline(schedule, now))
        elif phase == Phase.CONQUEST:
            deadline, slot = conquest_deadline(schedule, now, None)
            game.set_clock(deadline=deadline, slot=slot)
        elif phase == Phase.COMBAT:
            combat.start_combat_clock(game)
    elif clock.wake_at and clock.wake_at > now:
        return
    if phase == Phase.DEPLOYMENT:
        deployment.begin_pick(game)
    elif phase == Phase.CONQUEST:
        game.set_clock(go_deadline=None)
        conquest.start_go_clock(game)
    elif phase == Phase.COMBAT:
        game.set_clock(defaults_at=None)
        attrition.time_the_defaults(game)


def recount_winners(game: Game) -> None:
    """After a correction to a campaign that has finished."""
    if game.progress.phase != Phase.FINISHED:
        return
    claims.run_out(game, everything=True)
    if leaders(game) != game.progress.winners:
        game.set_progress(winners=leaders(game))
        game.record(events.Finished(game.progress.winners, winning_teams(game)))
