"""Reports, disputes and rulings, and what the results do to the map."""

from datetime import timedelta

from campaigns.rules import attrition, casualties, events, results, scores
from campaigns.rules.calendar import Calendar, combat_deadline, combat_slot
from campaigns.rules.game import Game
from campaigns.rules.moves import (
    CarryOver,
    Confirm,
    Dispute,
    Phase,
    Report,
    Rule,
    Score,
    Verdict,
    WithdrawReport,
)
from campaigns.rules.state import Battle, Manner, ReportedResult, SettledBy
from rulekit.refusal import Refusal

DISPUTE_HOLD = timedelta(hours=48)


def open_combat(game: Game) -> None:
    start_combat_clock(game)
    attrition.time_the_defaults(game)
    game.record(events.CombatOpened(len(game.turn_battles())))


def start_combat_clock(game: Game) -> None:
    schedule, slot = game.schedule, game.clock.slot
    deadline = combat_deadline(schedule, game.now, slot, game.after_outage)
    if isinstance(schedule, Calendar):
        # A turn that runs over takes the later slot too, or the next turn could close inside it.
        game.set_clock(slot=combat_slot(schedule, game.now, slot, game.after_outage))
    game.set_progress(phase=Phase.COMBAT)
    game.set_clock(deadline=deadline, go_deadline=None)


def unsettled(game: Game) -> list[Battle]:
    return [battle for battle in game.turn_battles() if battle.status not in ("settled", "carried")]


def current_battle(game: Game, number: int) -> Battle:
    if not 0 < number <= game.progress.battles_declared:
        raise Refusal("unknown_battle", number=number)
    battle = game.battles.get(number)
    if battle is None or battle not in game.engagements().values():
        raise Refusal("battle_over")
    return battle


def own_battle(game: Game, player: int, number: int) -> Battle:
    battle = current_battle(game, number)
    if player not in battle.sides:
        raise Refusal("not_your_battle")
    if battle.status == "settled":
        raise Refusal("battle_settled")
    return battle


def _their_report(battle: Battle, player: int) -> ReportedResult:
    if battle.report is None:
        raise Refusal("no_report")
    if battle.report.by == player:
        raise Refusal("own_report")
    return battle.report


def _require_no_dispute(battle: Battle) -> None:
    if battle.status == "disputed":
        raise Refusal("in_dispute")


def report(game: Game, player: int, move: Report) -> None:
    battle = own_battle(game, player, move.battle)
    _require_no_dispute(battle)
    if battle.report and battle.report.by != player:
        raise Refusal("already_reported", player=battle.report.by)
    claim = ReportedResult(player, move.result, move.forfeit, None if move.forfeit else move.score)
    scores.baggage(battle, claim.score)
    if not move.forfeit:
        casualties.mark_fought(game, battle)
    if claim != battle.report:
        game.set_battle(battle.id, status="reported", report=claim, carry_asked_by=None)
        game.record(events.Reported(player, battle.id, battle.sides, move.result, move.forfeit))
    if move.losses and not move.forfeit:
        casualties.enter_losses(game, player, battle.id, move.losses)


def withdraw_report(game: Game, player: int, move: WithdrawReport) -> None:
    battle = own_battle(game, player, move.battle)
    _require_no_dispute(battle)
    if battle.report is None:
        raise Refusal("no_report")
    if battle.report.by != player:
        raise Refusal("already_reported", player=battle.report.by)
    game.set_battle(battle.id, status="open", report=None)
    game.record(events.ReportWithdrawn(player, battle.id))


def confirm(game: Game, player: int, move: Confirm) -> None:
    """Also ends one's own dispute: a player who gives way should not need the organiser."""
    battle = own_battle(game, player, move.battle)
    claim = _their_report(battle, player)
    if move.result not in (None, claim.result) or move.forfeit not in (None, claim.forfeit):
        raise Refusal("report_changed")
    if move.score not in (None, claim.score or Score()):
        raise Refusal("report_changed")
    if move.losses and not claim.forfeit:
        casualties.enter_losses(game, player, battle.id, move.losses)
    _uphold(game, battle, claim, "confirmation")


def dispute(game: Game, player: int, move: Dispute) -> None:
    battle = own_battle(game, player, move.battle)
    _their_report(battle, player)
    _require_no_dispute(battle)
    game.set_battle(battle.id, status="disputed", dispute=move.reason)
    game.record(events.Disputed(player, battle.id, move.reason))


def rule(game: Game, move: Rule, organiser_seats: tuple[int | None, ...]) -> None:
    """`organiser_seats` is the seat of each organiser, the one who rules first.

    A past battle must have been put in the state by the caller.
    """
    battle = game.battles.get(move.battle)
    if battle is None or battle.superseded:
        raise Refusal("unknown_battle", number=move.battle)
    is_past = battle not in game.engagements().values()
    is_party = organiser_seats[0] in battle.sides
    if is_party and any(seat not in battle.sides for seat in organiser_seats):
        raise Refusal("judge_and_party")
    manner: Manner = "forfeit" if move.forfeit else "played"
    score = None if move.forfeit or move.result == "void" else move.score
    _settle(game, battle, move.result, manner, "ruling", move.reason, is_party, score)
    if is_past:
        results.amend(game, battle, move)


def _uphold(game: Game, battle: Battle, claim: ReportedResult, by: SettledBy) -> None:
    _settle(game, battle, claim.result, "forfeit" if claim.forfeit else "played", by)


def _settle(
    game: Game,
    battle: Battle,
    result: Verdict,
    manner: Manner,
    by: SettledBy,
    reason: str = "",
    own_battle: bool = False,
    score: Score | None = None,
) -> None:
    game.set_battle(
        battle.id, status="settled", result=result, manner=manner, settled_by=by, ruling=reason
    )
    if score:
        scores.rule(game, game.battles[battle.id], score)
    points = scores.victory_points(game, game.battles[battle.id]) if score else None
    game.record(
        events.Settled(battle.id, battle.sides, result, manner, by, reason, own_battle, points)
    )


def settle_silent_battles(game: Game, cut_short: bool = False) -> None:
    """Lets unanswered reports stand and decides unplayed battles. Only disputes remain."""
    for battle in unsettled(game):
        if battle.report is None:
            result = "void" if cut_short else _unplayed_result(game, battle)
            _settle(game, battle, result, "unplayed", "deadline")
        elif battle.status == "reported":
            _uphold(game, battle, battle.report, "silence")


def _unplayed_result(game: Game, battle: Battle) -> Verdict:
    if game.options.unplayed != "roll_off":
        return game.options.unplayed
    roll = game.dice.roll(2, "roll_off", battle.turn, battle.attacker)
    return "attacker" if roll == 1 else "defender"


def hold_for_dispute(game: Game) -> bool:
    if game.clock.held_for_dispute or not unsettled(game):
        return False
    until = game.now + DISPUTE_HOLD
    game.set_clock(deadline=until, held_for_dispute=True)
    game.record(events.TurnHeld(until))
    return True


def carry_over(game: Game, player: int, move: CarryOver) -> None:
    battle, options = own_battle(game, player, move.battle), game.options
    if battle.status not in ("open", "carried") or battle.carried:
        raise Refusal("cannot_carry")
    # A campaign list does not outlive its season.
    list_ends = battle.preparations and battle.turn % options.turns_per_season == 0
    if options.series or list_ends or battle.turn >= options.turns:
        raise Refusal("no_turn_to_carry_to")
    asked_by = battle.carry_asked_by
    if not move.agree:
        if asked_by:
            game.set_battle(battle.id, status="open", carry_asked_by=None)
            game.record(events.CarryOverAsked(player, battle.id, agree=False))
    elif asked_by is None:
        game.set_battle(battle.id, carry_asked_by=player)
        game.record(events.CarryOverAsked(player, battle.id, agree=True))
    elif asked_by != player and battle.status == "open":
        game.set_battle(battle.id, status="carried")
        game.record(events.CarriedOver(battle.id, battle.sides))


def forfeit_open_battle(game: Game, player: int) -> None:
    """A battle that has been reported was played, and its report takes its course."""
    for battle in game.turn_battles():
        if player in battle.sides and battle.status in ("open", "carried"):
            result: Verdict = "defender" if player == battle.attacker else "attacker"
            _settle(game, battle, result, "forfeit", "withdrawal")
            if game.progress.phase == Phase.SEASON_BREAK:
                results.apply_late(game, game.battles[battle.id])


def void_carried(game: Game) -> None:
    for battle in game.turn_battles():
        if battle.status == "carried":
            _settle(game, battle, "void", "unplayed", "deadline")
