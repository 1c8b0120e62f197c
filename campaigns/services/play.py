import dataclasses
import hashlib
from copy import copy
from datetime import datetime

from django.utils import timezone
from msgspec.structs import replace

from campaigns.models import Campaign, Challenge, Player, Receipt
from campaigns.rules import engine, events
from campaigns.rules.game import Setup
from campaigns.rules.moves import (
    AdjustCounter,
    AmendLosses,
    ClosePhase,
    Confirm,
    Move,
    OrganiserMove,
    Plan,
    PlayerMove,
    PreparationMove,
    RecordGame,
    Report,
    Rewind,
    Rule,
    SecretMove,
    Start,
)
from campaigns.rules.state import State
from campaigns.selectors.access import Actor, Viewer
from campaigns.selectors.past import changed_hands_since
from campaigns.selectors.situation import Situation, read, with_battle
from campaigns.services.ahead import Ahead, has_many_picks_to_come
from campaigns.services.change import Change, changing
from campaigns.services.rewind import rewind
from rulekit.refusal import Forbidden, Refusal
from web.seen import is_stale
from web.visitors import known_as


def make_move(
    campaign: Campaign,
    actor: Actor,
    move: Move,
    key: str = "",
    now: datetime | None = None,
    version: int | None = None,
    plan_seen: str | None = None,
) -> Situation:
    """Makes one move and returns the new situation. A repeated `key` applies once.

    With a `version`, the move is refused unless the campaign is still at it.
    """
    ahead = _played_ahead(campaign, actor, move, now)
    with changing(campaign.pk, actor, now) as change:
        viewer = change.viewer()
        if key and not _is_first_use(change, actor, key):
            return change.situation
        if version not in (None, change.campaign.version):
            raise Refusal("stale")
        if isinstance(move, OrganiserMove):
            _organise(change, viewer, move, campaign, ahead)
        elif isinstance(move, RecordGame) and viewer.is_organiser and move.player is None:
            _record_as_organiser(change, viewer, move)
        elif isinstance(move, AdjustCounter) and move.to is not None:
            _adjust_counter(change, viewer, move)
        else:
            _play(change, viewer, move, plan_seen)
        return change.situation


def tell_story(
    campaign: Campaign, actor: Actor, battle: int, player: int, story: str, seen: str | None = None
) -> None:
    """Writes one side's account of a battle, however long ago it was fought."""
    with changing(campaign.pk, actor) as change:
        viewer = change.viewer()
        seat_for(change, viewer, player)
        if _write_story(change, battle, player, story, seen):
            change.note(events.StoryTold(player, battle), by_organiser=player != viewer.number)


def _is_first_use(change: Change, actor: Actor, key: str) -> bool:
    digest = hashlib.sha256(f"{known_as(actor)}:{key}".encode()).hexdigest()
    if Receipt.objects.filter(campaign=change.campaign, key=digest).exists():
        return False
    # A refusal rolls this back, so the same key can be tried again.
    Receipt.objects.create(campaign=change.campaign, key=digest)
    return True


def _played_ahead(
    campaign: Campaign, actor: Actor, move: Move, now: datetime | None
) -> Ahead | None:
    if not (isinstance(move, ClosePhase | Start) and has_many_picks_to_come(campaign)):
        return None
    unlocked = Change(read(copy(campaign)), actor, now or timezone.now())
    situation, viewer = unlocked.situation, unlocked.viewer()
    if not viewer.is_organiser:
        return None
    try:
        seats = (viewer.number,)
        outcome = engine.play(situation.setup, situation.state, move, unlocked.now, seats)
    except Refusal:
        # It is given under the lock, where it is sure.
        return None
    return Ahead(situation, outcome)


def _organise(
    change: Change, viewer: Viewer, move: OrganiserMove, seen: Campaign, ahead: Ahead | None
) -> None:
    if not viewer.is_organiser:
        raise Forbidden("organisers_only")
    campaign, situation = change.campaign, change.situation
    overtaken = (seen.turn, seen.phase) != (campaign.turn, campaign.phase)
    if isinstance(move, ClosePhase) and overtaken and None in (move.turn, move.phase):
        # The deadline got there first. Going on would close a second phase.
        engine.check_not_stale(situation.state, move)
        return
    if isinstance(move, Rewind):
        rewind(change, move)
        return
    state, seats = ruling_from(situation, viewer, move)
    setup = setup_of_ruling(situation, state, move)
    outcome = ahead.outcome_in(situation) if ahead else None
    outcome = outcome or engine.play(setup, state, move, change.now, seats)
    change.commit(outcome, _kind(move), by_organiser=True, old=state)


def ruling_from(
    situation: Situation, viewer: Viewer, move: OrganiserMove
) -> tuple[State, tuple[int | None, ...]]:
    """The state that an organiser's move works on, and the organisers' seats, theirs first."""
    if not isinstance(move, Rule | AmendLosses):
        return situation.state, (viewer.number,)
    return with_battle(situation, move.battle), organiser_seats(situation, viewer)


def setup_of_ruling(situation: Situation, state: State, move: OrganiserMove) -> Setup:
    if not isinstance(move, Rule) or (battle := state.battles.get(move.battle)) is None:
        return situation.setup
    moved = changed_hands_since(situation.campaign, battle)
    return dataclasses.replace(situation.setup, changed_hands=moved)


def organiser_seats(situation: Situation, viewer: Viewer) -> tuple[int | None, ...]:
    held = {player.account_id: number for number, player in situation.players.items()}
    able = situation.campaign.organisers.filter(is_active=True).values_list("pk", flat=True)
    return (viewer.number, *map(held.get, able))


def _record_as_organiser(change: Change, viewer: Viewer, move: RecordGame) -> None:
    situation = change.situation
    seats = organiser_seats(situation, viewer)
    outcome = engine.play(situation.setup, situation.state, move, change.now, seats)
    battle = outcome.state.battles[outcome.state.progress.battles_declared]
    if battle.report:
        change.commit(outcome, _kind(move), viewer.number)
    else:
        change.commit(outcome, _kind(move), by_organiser=True)
    if move.story:
        # An organiser who did not play writes for the first who did, as they may for anyone.
        teller = viewer.number if viewer.number in battle.players else battle.players[0]
        _write_story(change, battle.id, teller or 0, move.story)


def _adjust_counter(change: Change, viewer: Viewer, move: AdjustCounter) -> None:
    """For one that names an army. A player may name only their own, and is then spending."""
    if not viewer.is_organiser:
        seat_for(change, viewer, move.to)
        _play(change, viewer, replace(move, to=None), None)
        return
    situation, move = change.situation, replace(move, player=None)
    outcome = engine.play(situation.setup, situation.state, move, change.now)
    change.commit(outcome, _kind(move), by_organiser=True)


def _play(change: Change, viewer: Viewer, move: PlayerMove, plan_seen: str | None) -> None:
    seat = seat_for(change, viewer, viewer.number if move.player is None else move.player)
    if isinstance(move, SecretMove) and not viewer.may_see_secrets_of(seat):
        raise Forbidden("secret_move", player=seat.number)
    situation = change.situation
    if isinstance(move, PreparationMove):
        battle = situation.state.battles.get(move.battle)
        if battle and not viewer.may_prepare_for(seat, battle.sides):
            raise Forbidden("opponents_choice", player=seat.number)
    plan = situation.state.seats[seat.number].plan
    if isinstance(move, Plan) and is_stale(plan_seen, plan, move.orders):
        raise Refusal("plan_changed")
    move = replace(move, player=seat.number)
    outcome = engine.play(situation.setup, situation.state, move, change.now)
    if (
        isinstance(move, Report | Confirm)
        and move.story is not None
        and _write_story(change, move.battle, seat.number, move.story)
        and not outcome.events
    ):
        outcome.events.append(events.StoryTold(seat.number, move.battle))
    if not outcome.events and outcome.state != situation.state:
        seat.secret_moves += 1
        seat.save(update_fields=["secret_moves"])
    change.commit(outcome, _kind(move), seat.number, by_organiser=seat.number != viewer.number)
    if isinstance(move, RecordGame) and move.story:
        _write_story(change, outcome.state.progress.battles_declared, seat.number, move.story)


def seat_for(change: Change, viewer: Viewer, number: int | None) -> Player:
    if number is None:
        raise Forbidden("no_seat")
    if number != viewer.number and not viewer.is_organiser:
        raise Forbidden("not_your_seat")
    if number not in change.situation.players:
        raise Refusal("unknown_player", number=number)
    return change.situation.players[number]


def _write_story(
    change: Change, battle: int, player: int, story: str, seen: str | None = None
) -> bool:
    row = Challenge.objects.filter(campaign=change.campaign, number=battle).first()
    if row is None:
        raise Refusal("unknown_battle", number=battle)
    if player not in row.players:
        raise Refusal("not_your_battle")
    if (stored := row.stories[player]) == story:
        return False
    # Adding to one's own text loses nothing, as when two saves of it waited for the network.
    if is_stale(seen, stored, story) and stored not in story:
        raise Refusal("story_changed", story=stored)
    field = {row.attacker: "attacker_story", row.defender: "defender_story"}.get(player)
    setattr(
        row, field or "other_stories", story if field else {**row.other_stories, str(player): story}
    )
    row.save(update_fields=[field or "other_stories"])
    return True


def _kind(move: Move) -> str:
    return str(move.__struct_config__.tag)
