"""What a battle leaves behind it: each model's fate, and the next action points."""

import dataclasses
from collections.abc import Mapping

from msgspec.structs import replace

from campaigns.rules import attrition, events, moves, scores
from campaigns.rules.game import Game
from campaigns.rules.moves import Losses
from campaigns.rules.state import Battle
from rosters.rules import recovery
from rosters.rules.camp import Camp
from rosters.rules.preparation import BEFORE_THE_ARMY
from rosters.rules.roster import CASUALTY, Debrief, Fate, Roster, Status
from rulekit.refusal import Refusal


def mark_fought(game: Game, battle: Battle, reporter: int | None = None) -> None:
    """A report of a played battle shows the armies, and counts every model as fit.

    A reporter with no final army could withdraw and pick one, so the rival's stays secret.
    """
    if battle.preparations is None:
        return
    for player, preparation in zip(battle.sides, battle.preparations, strict=True):
        if preparation.step in BEFORE_THE_ARMY:
            raise Refusal("still_preparing", player=player)
    with attrition.preparing(game, battle.id) as phase:
        may_still_pick = reporter is not None and not phase.camp(reporter).preparation.final
        for camp in phase.camps:
            if not (camp.preparation.fought or (may_still_pick and camp.preparation.final)):
                fit: dict[int, Status] = dict.fromkeys(fielded(camp), "fit")
                camp.roster = camp.roster.with_fates(battle.id, fit)
                camp.set(fought=True)


def show_held_back_army(game: Game, number: int) -> None:
    """Once the report can no longer be withdrawn."""
    both = game.battles[number].preparations
    if both and both[0].fought != both[1].fought:
        # A correction may have reopened its steps meanwhile.
        attrition.take_defaults(game, game.battles[number])
        mark_fought(game, game.battles[number])


def reopen_armies(game: Game, battle: Battle) -> None:
    """For a withdrawn report that came before both armies were final."""
    if battle.preparations is None or all(own.final for own in battle.preparations):
        return
    with attrition.preparing(game, battle.id) as phase:
        for camp in phase.camps:
            if camp.preparation.fought:
                camp.roster = camp.roster.with_fates(battle.id, {})
                camp.set(fought=False, called_retreat=False)
                # Corrections pass over a side that has fought.
                phase.reconsider(camp)


def fielded(camp: Camp) -> list[int]:
    """With no final army list, any model that could have fought."""
    own = camp.preparation
    if own.final:
        return list(own.army)
    return [n for n in camp.roster.available() if n != own.barred] if camp.roster.frozen else []


def _with_fates(roster: Roster, battle: int, fates: Mapping[int, Fate]) -> Roster:
    whole: dict[int, Status] = dict.fromkeys(roster.fates(battle), "fit")
    for number, fate in fates.items():
        if number not in whole:
            raise Refusal("not_fielded", number=number)
        recovery.check_fate(roster.model(number), fate)
    return roster.with_fates(battle, {**whole, **fates})


def _write(game: Game, player: int, battle: int, losses: Losses, reason: str = "") -> None:
    before = attrition.roster_of(game, player)
    roster, retreat = _with_fates(before, battle, losses.fates), losses.called_retreat
    current = game.engagements().get(player)
    if roster.debrief and roster.debrief.battle == battle:
        roster = replace(roster, debrief=replace(roster.debrief, called_retreat=retreat))
    changed = roster != before
    attrition.store_roster(game, player, roster)
    if current and current.id == battle and current.preparations:
        with attrition.preparing(game, battle) as phase:
            camp = phase.camp(player)
            changed |= camp.preparation.called_retreat != retreat
            camp.set(called_retreat=retreat)
    if changed:
        hurt = sum(fate in CASUALTY for fate in losses.fates.values())
        game.record(events.LossesEntered(player, battle, hurt, retreat, reason))
        if current and current.id != battle:
            attrition.reconsider(game, [player])


def may_enter(game: Game, player: int, battle: int) -> bool:
    """Until the player's next strategic phase begins, so a silent side can still catch up."""
    current, roster = game.engagements().get(player), attrition.roster_of(game, player)
    own = current.preparation_of(player) if current else None
    if current and current.id == battle:
        return own is not None and own.fought
    is_last = roster.debrief is not None and roster.debrief.battle == battle
    return is_last and not (own and (own.action_points is not None or own.fought))


def enter_losses(game: Game, player: int, battle: int, losses: Losses) -> None:
    attrition.require_attrition(game)
    if not may_enter(game, player, battle):
        raise Refusal("losses_closed")
    _write(game, player, battle, losses)


def amend_losses(
    game: Game, move: moves.AmendLosses, organiser_seats: tuple[int | None, ...]
) -> None:
    attrition.require_attrition(game)
    if move.player is None:
        raise Refusal("no_seat")
    game.require_player(move.player)
    if organiser_seats[0] == move.player and set(organiser_seats) != {move.player}:
        raise Refusal("judge_and_party")
    if not attrition.roster_of(game, move.player).fates(move.battle):
        raise Refusal("nobody_fielded", player=move.player)
    _write(game, move.player, move.battle, move.losses, move.reason)


def debrief(game: Game, battle: Battle) -> None:
    """At the end of the turn. A battle that was not played leaves no casualty and earns nothing."""
    if battle.preparations is None:
        return
    played = battle.status == "disputed" or (battle.manner == "played" and battle.result != "void")
    attrition.take_defaults(game, battle)
    if played:
        mark_fought(game, game.battles[battle.id])
    with attrition.preparing(game, battle.id) as phase:
        for camp, taken in zip(phase.camps, scores.action_points(game, battle), strict=True):
            own = camp.preparation
            camp.set(fought=True)
            if not played:
                camp.roster = camp.roster.annulling(battle.id)
            if camp.roster.frozen:
                won = battle.winner == camp.player
                last = Debrief(battle.id, own.size, won, own.called_retreat, taken)
                camp.roster = camp.roster.with_debrief(last, bool(camp.roster.fates(battle.id)))


def amend_debrief(game: Game, battle: Battle) -> None:
    """After a ruling on a past battle. Lists of earlier seasons stay as they are."""
    season = game.options.season_of(battle.turn)
    if battle.preparations is None or season != attrition.list_season(game):
        return
    changed = []
    camps = attrition.phase_of(game, battle).camps
    for camp, taken in zip(camps, scores.action_points(game, battle), strict=True):
        if (roster := _as_ruled(camp, battle, taken)) != camp.roster:
            attrition.store_roster(game, camp.player, roster)
            changed.append(camp.player)
    attrition.reconsider(game, changed)


def _as_ruled(camp: Camp, battle: Battle, packs: int) -> Roster:
    number, roster = battle.id, camp.roster
    roster = roster.reinstating(number) if battle.was_played else roster.annulling(number)
    if battle.was_played and not roster.fates(number):
        # Nobody reported it. Everyone is fit, which lets casualties be entered.
        then = dataclasses.replace(camp, roster=roster.on_the_eve_of(number))
        roster = roster.with_fates(number, dict.fromkeys(fielded(then), "fit"))
    last = roster.debrief or roster.annulled_debrief
    if last is None or last.battle != number:
        return roster
    last = replace(last, won=battle.winner == camp.player, baggage=packs)
    return roster.with_debrief(last, bool(roster.fates(number)))
