"""A battle's strategic phase, armies and casualties, as one viewer may see them."""

from datetime import datetime

import msgspec
from django.http import Http404
from msgspec import Struct
from msgspec.structs import replace

from campaigns.models import Player
from campaigns.rules import attrition, casualties, scores
from campaigns.rules.game import Game
from campaigns.rules.moves import Phase
from campaigns.rules.state import Battle
from campaigns.selectors.access import Viewer
from campaigns.selectors.next_step import (
    Miniature,
    NextStep,
    Reason,
    miniature,
    miniatures,
    next_step,
    reasons,
)
from campaigns.selectors.situation import Situation
from campaigns.wording.preparation import word_carried_over, word_plan, word_roll
from rosters.rules.action_points import packs
from rosters.rules.camp import Camp
from rosters.rules.covert import CovertPlan
from rosters.rules.phase import StrategicPhase
from rosters.rules.preparation import BEFORE_THE_ARMY, BaggageUse, Step
from rosters.rules.roster import Roster, Status
from rosters.rules.sums import chance, total


class RollMade(Struct, frozen=True):
    what: str
    outcome: str
    terms: list[Reason]
    target: int
    chance: int
    die: int
    succeeded: bool


class ArmyList(Struct, frozen=True):
    models: list[Miniature]
    leader: int | None
    points: int
    swc: float
    final: bool


class ModelFate(Struct, frozen=True):
    model: Miniature
    fate: Status
    may_leave_egg: bool


class PreparedSide(Struct, frozen=True):
    """`plan` and `army` are null until the viewer may see them. `points_left` ignores the plan."""

    player: int
    name: str
    step: Step
    size: int
    action_points: int
    earned: list[Reason]
    spent: int
    points_left: int
    rolls: list[RollMade]
    plan: CovertPlan | None
    plan_in_words: list[str]
    carried_over: list[str]
    army: ArmyList | None
    casualties: list[ModelFate]
    called_retreat: bool
    victory_points: int | None
    # The part of them that baggage gave or cost.
    for_baggage: int


class BattlePreparation(Struct, frozen=True):
    battle: int
    is_open: bool
    with_covert_actions: bool
    table_dice: bool
    revealed: bool
    baggage_packs: int
    baggage_counts_as: BaggageUse
    waiting_for: list[int]
    defaults_at: datetime | None
    may_force_defaults: bool
    sides: list[PreparedSide]
    # For the seat being played, if it is in this battle and the viewer may choose for it.
    choices: NextStep | None
    # The models whose fate that seat may report now.
    fates_to_enter: list[ModelFate]


def phase_for(situation: Situation, battle: Battle) -> StrategicPhase:
    """Also for a battle of an earlier season, whose lists the situation does not hold."""
    if battle.preparations is None:
        raise Http404
    game, season = situation.game, situation.setup.options.season_of(battle.turn)
    if season < game.season:
        rows = situation.campaign.lists.filter(season=season, player__in=battle.sides)
        rosters = {(row.player, season): msgspec.convert(row.roster, Roster) for row in rows}
        game = Game(situation.setup, replace(situation.state, rosters=rosters), game.now)
    return attrition.phase_of(game, battle)


def preparation(
    situation: Situation, viewer: Viewer, seat: Player | None, battle: Battle
) -> BattlePreparation:
    """`seat` is the viewer's own, or one that an organiser is moving for."""
    game, phase = situation.game, phase_for(situation, battle)
    trusted = seat is not None and viewer.may_see_secrets_of(seat)
    eyes = seat.number if seat and trusted else viewer.number
    may_choose = seat is not None and viewer.may_prepare_for(seat, battle.sides)
    own = phase.camp(seat.number) if seat and seat.number in battle.sides else None
    is_open = battle.status != "settled" and game.is_current(battle)
    steps = {camp.player: phase.step(camp) for camp in phase.camps if is_open}
    owed = any(step in BEFORE_THE_ARMY for step in steps.values())
    first, second = (camp.preparation for camp in phase.camps)
    return BattlePreparation(
        battle=battle.id,
        is_open=is_open and not (first.fought or second.fought),
        with_covert_actions=phase.with_covert_actions,
        table_dice=phase.table_dice,
        revealed=first.revealed,
        baggage_packs=packs((first.size, second.size)),
        baggage_counts_as=scores.baggage_use(game, battle),
        waiting_for=[n for n, step in steps.items() if step not in ("wait", "ready", "over")],
        defaults_at=game.clock.defaults_at if owed and not game.clock.paused_at else None,
        may_force_defaults=owed and viewer.is_organiser and viewer.number not in battle.sides,
        sides=[_side(situation, battle, phase, camp, eyes) for camp in phase.camps],
        choices=next_step(phase, own, trusted, situation.names)
        if own and is_open and may_choose
        else None,
        fates_to_enter=_fates_to_enter(game, battle, own, trusted, is_open) if own else [],
    )


def _side(
    situation: Situation, battle: Battle, phase: StrategicPhase, camp: Camp, eyes: int | None
) -> PreparedSide:
    own, roster, names = camp.preparation, camp.roster, situation.names
    # Once the battle is fought, the list's debrief belongs to a later phase.
    earned = (own.action_points or ()) if own.fought else camp.earned
    plan = own.plan if own.revealed or eyes == camp.player else None
    fates = _fates(roster, roster.fates(battle.id))
    score, index = scores.standing(battle), camp.player == battle.defender
    points = scores.victory_points(situation.game, battle)[index]
    return PreparedSide(
        player=camp.player,
        name=situation.players[camp.player].name,
        step=phase.step(camp),
        size=own.size,
        action_points=total(earned),
        earned=reasons(earned, names),
        spent=own.spent,
        points_left=max(total(earned) - own.spent, 0),
        rolls=[
            RollMade(
                *word_roll(roll, miniature(roster, roll.model).name if roll.model else "", names),
                terms=reasons(roll.terms, names),
                target=roll.target,
                chance=chance(roll.target),
                die=roll.die,
                succeeded=roll.succeeded,
            )
            for roll in own.rolls
        ],
        plan=plan,
        plan_in_words=word_plan(plan, roster, phase.rival(camp).roster, names) if plan else [],
        carried_over=word_carried_over(camp, names),
        army=_army(camp) if own.army and phase.may_see_army(camp, eyes) else None,
        casualties=[line for line in fates if line.fate != "fit"],
        called_retreat=own.called_retreat,
        victory_points=points if score else None,
        for_baggage=points - score.victory_points[index] if score else 0,
    )


def _army(camp: Camp) -> ArmyList:
    own, roster = camp.preparation, camp.roster
    models = miniatures(roster, own.army)
    return ArmyList(models, own.leader, roster.points(own.army), roster.swc(own.army), own.final)


def _fates(roster: Roster, fates: dict[int, Status]) -> list[ModelFate]:
    return [
        ModelFate(miniature(roster, number), fate, roster.model(number).has("shasvastii"))
        for number, fate in sorted(fates.items())
    ]


def _fates_to_enter(
    game: Game, battle: Battle, camp: Camp, trusted: bool, is_open: bool
) -> list[ModelFate]:
    if game.progress.phase == Phase.FINISHED:
        return []
    if casualties.may_enter(game, camp.player, battle.id):
        return _fates(camp.roster, camp.roster.fates(battle.id))
    # Until the army list is shown, these rows would give it away.
    if trusted and is_open and not (battle.report and battle.report.forfeit):
        return _fates(camp.roster, dict.fromkeys(casualties.fielded(camp), "fit"))
    return []
