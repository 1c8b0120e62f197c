"""Reports, disputes and rulings, and what the results do to the map."""

from datetime import timedelta

from campaigns.rules import attrition, casualties, events
from campaigns.rules.calendar import Calendar, combat_deadline, combat_slot
from campaigns.rules.game import Game
from campaigns.rules.moves import (
    Confirm,
    Dispute,
    Phase,
    Report,
    Rule,
    Score,
    Verdict,
    WithdrawReport,
)
from campaigns.rules.state import Battle, Claim, Manner, SettledBy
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
    return [battle for battle in game.turn_battles() if battle.status != "settled"]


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


def _their_report(battle: Battle, player: int) -> Claim:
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
    claim = Claim(player, move.result, move.forfeit, None if move.forfeit else move.score)
    casualties.baggage(battle, claim.score)
    if not move.forfeit:
        casualties.mark_fought(game, battle)
    if claim != battle.report:
        game.set_battle(battle.id, status="reported", report=claim)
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
    """`organiser_seats` is the seat of each organiser, the one who rules first."""
    battle = current_battle(game, move.battle)
    is_party = organiser_seats[0] in battle.sides
    if is_party and any(seat not in battle.sides for seat in organiser_seats):
        raise Refusal("judge_and_party")
    manner: Manner = "forfeit" if move.forfeit else "played"
    _settle(game, battle, move.result, manner, "ruling", move.reason, is_party)


def _uphold(game: Game, battle: Battle, claim: Claim, by: SettledBy) -> None:
    _settle(game, battle, claim.result, "forfeit" if claim.forfeit else "played", by)


def _settle(
    game: Game,
    battle: Battle,
    result: Verdict,
    manner: Manner,
    by: SettledBy,
    reason: str = "",
    own_battle: bool = False,
) -> None:
    game.set_battle(
        battle.id, status="settled", result=result, manner=manner, settled_by=by, ruling=reason
    )
    game.record(events.Settled(battle.id, battle.sides, result, manner, by, reason, own_battle))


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


def stake_won(game: Game, battle: Battle) -> str | None:
    if battle.result == "attacker":
        return battle.target
    return battle.source if battle.result == "defender" and game.options.defender_captures else None


def apply_results(game: Game) -> None:
    game.set_clock(defaults_at=None)
    for battle in game.turn_battles():
        casualties.debrief(game, battle)
        if battle.status == "disputed":
            game.record(events.DisputeLeftOpen(battle.id, battle.sides))
            continue
        if battle.manner == "played" and battle.result != "void":
            for player, scored in zip(
                battle.sides, casualties.victory_points(game, battle), strict=True
            ):
                seat = game.seats[player]
                game.set_seat(
                    player, played=seat.played + 1, victory_points=seat.victory_points + scored
                )
        if (winner := battle.winner) is None:
            continue
        if battle.manner != "unplayed":
            game.set_seat(winner, won=game.seats[winner].won + 1)
        if sector := stake_won(game, battle):
            loser = battle.opponent_of(winner)
            game.give(sector, winner)
            game.record(events.Captured(winner, loser, sector, battle.id))
            if not game.realm(loser):
                game.record(events.WipedOut(loser))
