"""The two ways that a game changes: somebody moves, or time passes."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import assert_never

from campaigns.rules import (
    absence,
    attrition,
    casualties,
    claims,
    combat,
    conquest,
    corrections,
    counters,
    deployment,
    events,
    moves,
    pairing,
    phases,
    recording,
    seasons,
    secret_work,
    titles,
)
from campaigns.rules.events import Event
from campaigns.rules.foresight import SecretAhead, UnrolledDice
from campaigns.rules.game import Game, Setup
from campaigns.rules.moves import Move, OrganiserMove, Phase, PlayerMove
from campaigns.rules.options import Options
from campaigns.rules.secret_work import Dropped, Undoing
from campaigns.rules.state import State
from campaigns.rules.ways import way_of
from rulekit.refusal import Refusal

# A mistake can be put right at any time, and a title given.
AMENDING = moves.Rule | moves.Correction | moves.AmendLosses | moves.TitleMove


@dataclass(frozen=True)
class Outcome:
    state: State
    events: list[Event]
    # The campaign's options, where they may have changed.
    options: Options | None = None
    # A preview that stopped before a secret.
    is_cut_short: bool = False
    # By player, the work that a rewind could not keep. It is secret.
    dropped: Dropped = field(default_factory=dict)


def settle(setup: Setup, state: State, now: datetime) -> Outcome:
    """Applies any deadline that has passed."""
    game = Game(setup, state, now)
    phases.meet_deadlines(game)
    return _outcome(game)


def play(
    setup: Setup,
    state: State,
    move: Move,
    now: datetime,
    organiser_seats: tuple[int | None, ...] = (None,),
) -> Outcome:
    """Applies a move or raises a `Refusal`. A player's move names its seat in `player`.

    `organiser_seats` is for those who must not judge their own battle: each organiser's seat,
    the mover's first.
    """
    game = Game(setup, state, now)
    _apply(game, move, organiser_seats)
    return _outcome(game)


def _apply(game: Game, move: Move, organiser_seats: tuple[int | None, ...]) -> None:
    state = game.state()
    check_not_stale(state, move)
    if isinstance(move, moves.AdjustCounter) and move.player is None and move.to is not None:
        # An organiser's, which is a correction and so can come at any time.
        counters.adjust(game, move.to, move)
        return
    if state.progress.phase == Phase.FINISHED and not isinstance(move, AMENDING):
        raise Refusal("finished")
    comes_or_goes = state.clock.short_handed and isinstance(move, moves.Return | moves.Withdraw)
    if state.clock.paused_at and not (
        comes_or_goes or isinstance(move, moves.Resume | moves.Finish | AMENDING)
    ):
        raise Refusal("paused")
    if isinstance(move, OrganiserMove):
        _organise(game, move, organiser_seats)
    elif isinstance(move, moves.RecordGame) and move.player is None:
        recording.record_as_organiser(game, move, organiser_seats)
    elif move.player is None:
        raise Refusal("no_seat")
    else:
        game.require_player(move.player)
        _move(game, move.player, move)
        if _is_taking_part(game, move):
            game.set_seat(move.player, has_moved=True)


def _is_taking_part(game: Game, move: PlayerMove) -> bool:
    """A challenge that can be called off counts when the turn ends, if it still stands."""
    if isinstance(move, moves.Challenge):
        return game.options.has_conquest
    return not isinstance(move, moves.SetLastingChoice | moves.CallOff | moves.AdjustCounter)


def preview(
    setup: Setup, state: State, move: OrganiserMove, now: datetime, seats: tuple[int | None, ...]
) -> Outcome:
    """The move and all that follows from it, as far as the first secret order or draw."""
    game = Game(replace(setup, dice=UnrolledDice()), state, now)
    with suppress(SecretAhead):
        _apply(game, move, seats)
        return _outcome(game)
    return Outcome(game.state(), game.events, game.base_options, is_cut_short=True)


def take_up_again(
    setup: Setup,
    state: State,
    move: moves.Rewind,
    handed_over: Collection[int],
    now: datetime,
    undoing: Undoing | None = None,
) -> Outcome:
    """Play from a restored state. A seat's new holder does not inherit the old one's secrets.

    With `UnrolledDice` in the set-up, this is the rewind's preview.
    """
    for player in sorted(state.seats.keys() & handed_over):
        state = drop_secrets(setup, state, player, now)
    game = Game(setup, state, now)
    dropped = secret_work.keep(game, undoing) if undoing else {}
    game.record(events.Rewound(move.to, move.reason))
    phases.restart_clock(game)
    with suppress(SecretAhead):
        return replace(_outcome(game), dropped=dropped)
    return Outcome(game.state(), game.events, game.base_options, is_cut_short=True)


def drop_secrets(setup: Setup, state: State, player: int, now: datetime) -> State:
    """For a seat that changes hands."""
    game = Game(setup, state, now)
    game.set_seat(player, plan=(), lasting_choice="pass")
    if player in game.progress.ready:
        ready = tuple(other for other in game.progress.ready if other != player)
        game.set_progress(ready=ready, unready=(*game.progress.unready, player))
    attrition.drop_secrets(game, player)
    return game.state()


def check_not_stale(state: State, move: Move) -> None:
    progress = state.progress
    if move.turn not in (None, progress.turn) or move.phase not in (None, progress.phase):
        raise Refusal("stale")


def _outcome(game: Game) -> Outcome:
    seasons.collect(game)
    phases.carry_on(game)
    phases.recount_winners(game)
    counters.hand_out(game)
    return Outcome(game.state(), game.events, game.base_options)


def _move(game: Game, player: int, move: PlayerMove) -> None:
    match move:
        case moves.Deploy() if game.progress.phase == Phase.DEPLOYMENT:
            deployment.take_pick(game, player, move)
        case (
            moves.Deploy()
            | moves.Challenge()
            | moves.Annex()
            | moves.Aid()
            | moves.Alert()
            | moves.Pass()
        ):
            way_of(game).act(player, move)
        case moves.Plan() | moves.SetLastingChoice() if game.options.play == "open":
            raise Refusal("not_in_open_play")
        case moves.Plan():
            conquest.leave_plan(game, player, move)
        case moves.SetLastingChoice():
            game.set_seat(player, lasting_choice=move.choice)
        case moves.Report():
            combat.report(game, player, move)
        case moves.Confirm():
            combat.confirm(game, player, move)
        case moves.Dispute():
            combat.dispute(game, player, move)
        case moves.WithdrawReport():
            combat.withdraw_report(game, player, move)
        case moves.CarryOver():
            combat.carry_over(game, player, move)
        case moves.CallOff():
            combat.call_off(game, player, move)
        case moves.RecordGame():
            recording.record(game, player, move)
        case moves.ClaimSector():
            claims.spend(game, player, move.sector)
        case moves.AdjustCounter():
            counters.spend(game, player, move)
        case moves.Away():
            absence.go_away(game, player, move)
        case moves.Withdraw():
            absence.withdraw(game, player)
        case moves.Return():
            absence.come_back(game, player)
        case moves.EnterLosses():
            casualties.enter_losses(game, player, move.battle, move.losses)
        case moves.WriteList():
            attrition.write_list(game, player, move)
        case moves.FreezeList():
            attrition.freeze_list(game, player)
        case _:
            # mypy holds what is left to `PreparationMove`.
            attrition.prepare(game, player, combat.own_battle(game, player, move.battle), move)


def _organise(game: Game, move: OrganiserMove, organiser_seats: tuple[int | None, ...]) -> None:
    match move:
        case moves.Start():
            phases.start(game)
        case moves.ClosePhase():
            phases.close_phase(game)
        case moves.AdvanceSeason():
            phases.advance_season(game)
        case moves.Pause():
            phases.pause(game)
        case moves.Resume():
            phases.resume(game)
        case moves.Finish():
            phases.finish(game)
        case moves.SetDeadline():
            phases.set_deadline(game, move.at)
        case moves.Rule():
            combat.rule(game, move, organiser_seats)
        case moves.Pair():
            pairing.pair(game, move)
        case moves.ForceDefaults():
            battle = combat.current_battle(game, move.battle)
            attrition.force_defaults(game, battle, organiser_seats[0])
        case moves.AmendLosses():
            casualties.amend_losses(game, move, organiser_seats)
        case (
            moves.Reassign()
            | moves.SetSite()
            | moves.SetBorder()
            | moves.Award()
            | moves.SetOptions()
        ):
            corrections.correct(game, move)
        case moves.GiveTitle():
            titles.give(game, move)
        case moves.TakeBackTitle():
            titles.take_back(game, move)
        case moves.Rewind():
            # It needs the journal, which the rules never see: it goes through `take_up_again`.
            pass
        case _:
            assert_never(move)
