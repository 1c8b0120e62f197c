"""Reports, disputes and rulings, and what the results do to the map."""

from datetime import timedelta

from campaigns.rules import attrition, casualties, events, limits, results, scores, verdicts
from campaigns.rules.calendar import Calendar, combat_deadline, combat_slot
from campaigns.rules.game import Game
from campaigns.rules.moves import (
    CallOff,
    CarryOver,
    Confirm,
    Dispute,
    Phase,
    Report,
    Rule,
    Verdict,
    WithdrawReport,
)
from campaigns.rules.state import Battle, Manner, ReportedResult, SettledBy
from campaigns.rules.verdicts import Said
from rulekit.refusal import Refusal

DISPUTE_HOLD = timedelta(hours=48)


def open_combat(game: Game) -> None:
    start_combat_clock(game)
    attrition.time_the_defaults(game)
    game.record(events.CombatOpened(sum(battle.engages for battle in game.turn_battles())))


def start_combat_clock(game: Game) -> None:
    schedule, slot = game.schedule, game.clock.slot
    deadline = combat_deadline(schedule, game.now, slot, game.after_outage)
    if isinstance(schedule, Calendar):
        # A turn that runs over takes the later slot too, or the next turn could close inside it.
        game.set_clock(slot=combat_slot(schedule, game.now, slot, game.after_outage))
    game.set_progress(phase=Phase.COMBAT)
    game.set_clock(deadline=deadline, go_deadline=None)


def unsettled(game: Game) -> list[Battle]:
    """What keeps combat open: this turn's, and older recorded games that a player can answer."""
    turn = game.progress.turn
    return [
        battle
        for battle in game.battles.values()
        if battle.status not in ("settled", "carried")
        and not battle.superseded
        and (battle.turn == turn or answerers(game, battle))
    ]


def answerers(game: Game, battle: Battle) -> list[int]:
    """With none, a recorded game needs an organiser's word."""
    recorded = battle.kind == "recorded"
    return [player for player in battle.awaited if not (recorded and game.seats[player].dormant)]


def needs_ruling(game: Game, battle: Battle) -> bool:
    unanswerable = battle.status == "reported" and not answerers(game, battle)
    return battle.status == "disputed" or unanswerable


def current_battle(game: Game, number: int) -> Battle:
    if not 0 < number <= game.progress.battles_declared:
        raise Refusal("unknown_battle", number=number)
    battle = game.battles.get(number)
    if battle is None or not game.is_current(battle):
        raise Refusal("battle_over")
    return battle


def own_battle(game: Game, player: int, number: int) -> Battle:
    battle = current_battle(game, number)
    if player not in battle.players:
        raise Refusal("not_your_battle")
    if battle.status == "settled":
        raise Refusal("battle_settled")
    return battle


def _their_report(game: Game, battle: Battle, player: int) -> ReportedResult:
    if battle.report is None:
        raise Refusal("no_report")
    if player not in battle.rivals_of(battle.report.by):
        raise Refusal("own_report")
    if battle.kind == "recorded" and game.seats[player].dormant:
        raise Refusal("dormant")
    return battle.report


def _require_no_dispute(battle: Battle) -> None:
    if battle.status == "disputed":
        raise Refusal("in_dispute")


def report(game: Game, player: int, move: Report) -> None:
    battle = own_battle(game, player, move.battle)
    _require_no_dispute(battle)
    if battle.report and battle.report.by != player:
        raise Refusal("already_reported", player=battle.report.by)
    if battle.turn != game.progress.turn:
        # It stands when this turn ends, which could leave no time to answer a change.
        raise Refusal("battle_over")
    said = verdicts.read(battle, move)
    assert said.result != "void"
    word = ReportedResult(
        player, said.result, move.forfeit, said.score, said.major, said.victory_points, said.winner
    )
    scores.baggage(battle, word.score)
    if not move.forfeit:
        casualties.mark_fought(game, battle, player)
    if word != battle.report:
        game.set_battle(battle.id, status="reported", report=word, carry_asked_by=None)
        if battle.kind == "recorded":
            game.set_battle(battle.id, recorded_at=game.now)
        game.record(reported(battle, word))
    if move.losses and not move.forfeit:
        casualties.enter_losses(game, player, battle.id, move.losses)


def reported(battle: Battle, word: ReportedResult) -> events.Reported:
    told = (word.by, battle.id, battle.sides, word.result, word.forfeit)
    return events.Reported(*told, battle.lineup, word.winner, word.major, word.victory_points)


def withdraw_report(game: Game, player: int, move: WithdrawReport) -> None:
    battle = own_battle(game, player, move.battle)
    _require_no_dispute(battle)
    if battle.report is None:
        raise Refusal("no_report")
    if battle.report.by != player:
        raise Refusal("already_reported", player=battle.report.by)
    if battle.kind == "recorded":
        cancel(game, battle, player)
        return
    game.set_battle(battle.id, status="open", report=None)
    game.record(events.ReportWithdrawn(player, battle.id))
    casualties.reopen_armies(game, battle)


def call_off(game: Game, player: int, move: CallOff) -> None:
    battle = own_battle(game, player, move.battle)
    if not battle.at_once:
        raise Refusal("cannot_call_off")
    if battle.report:
        raise Refusal("call_off_too_late")
    cancel(game, battle, player)


def cancel(game: Game, battle: Battle, player: int | None) -> None:
    """Voids a battle at once, which frees its players. With no player, a pairing does it."""
    by: SettledBy = "pairing" if player is None else "call_off"
    void = {"status": "settled", "result": "void", "manner": "unplayed", "settled_by": by}
    game.set_battle(battle.id, **void, report=None, carry_asked_by=None)
    game.record(events.CalledOff(battle.id, battle.parties, player))
    casualties.debrief(game, game.battles[battle.id])
    game.set_battle(battle.id, at_once=True, applied=True)
    if battle.turn == game.progress.turn:
        results.promote_after(game, battle)


def confirm(game: Game, player: int, move: Confirm) -> None:
    """Also ends one's own dispute: a player who gives way should not need the organiser."""
    battle = own_battle(game, player, move.battle)
    word = _their_report(game, battle, player)
    verdicts.check_unchanged(word, move)
    casualties.show_held_back_army(game, battle.id)
    if move.losses and not word.forfeit:
        casualties.enter_losses(game, player, battle.id, move.losses)
    uphold(game, battle, "confirmation")


def dispute(game: Game, player: int, move: Dispute) -> None:
    battle = own_battle(game, player, move.battle)
    word = _their_report(game, battle, player)
    _require_no_dispute(battle)
    verdicts.check_unchanged(word, move)
    game.set_battle(battle.id, status="disputed", dispute=move.reason)
    game.record(events.Disputed(player, battle.id, move.reason))
    casualties.show_held_back_army(game, battle.id)


def may_rule(battle: Battle, organiser_seats: tuple[int | None, ...]) -> bool:
    """Not on one's own battle, while another organiser was not in it."""
    players = battle.players
    return organiser_seats[0] not in players or all(seat in players for seat in organiser_seats)


def rule(game: Game, move: Rule, organiser_seats: tuple[int | None, ...]) -> None:
    """`organiser_seats` is the seat of each organiser, the one who rules first.

    A past battle must have been put in the state by the caller.
    """
    battle = game.battles.get(move.battle)
    if battle is None or battle.superseded:
        raise Refusal("unknown_battle", number=move.battle)
    if not may_rule(battle, organiser_seats):
        raise Refusal("judge_and_party")
    is_past = battle.applied or not game.is_current(battle)
    manner: Manner = "forfeit" if move.forfeit else "played"
    said, is_party = verdicts.read(battle, move), organiser_seats[0] in battle.players
    _store(game, battle, said, manner, "ruling", move.reason or "", is_party)
    if is_past:
        results.amend(game, battle, move)
    elif battle.at_once:
        results.apply_late(game, game.battles[battle.id])


def uphold(game: Game, battle: Battle, by: SettledBy) -> None:
    word = battle.report
    assert word
    said = Said(word.result, word.winner, word.major, None, word.victory_points)
    _settle(game, battle, said, "forfeit" if word.forfeit else "played", by)


def _settle(game: Game, battle: Battle, said: Said, manner: Manner, by: SettledBy) -> None:
    _store(game, battle, said, manner, by)
    if battle.at_once:
        results.apply_late(game, game.battles[battle.id])


def _store(
    game: Game,
    battle: Battle,
    said: Said,
    manner: Manner,
    by: SettledBy,
    reason: str = "",
    own_battle: bool = False,
) -> None:
    casualties.show_held_back_army(game, battle.id)
    result, winner, major, score, points = said
    # Victory points count with the result that they were given for.
    word, kept = battle.report, points
    if not points and (battle.result, battle.won_by) == (result, winner):
        kept = battle.victory_points
    elif not points and word and (word.result, word.winner) == (result, winner):
        kept = word.victory_points
    game.set_battle(
        battle.id,
        status="settled",
        result=result,
        manner=manner,
        settled_by=by,
        ruling=reason,
        won_by=winner,
        major=major,
        victory_points=kept if manner == "played" else None,
    )
    if score:
        scores.rule(game, game.battles[battle.id], score)
        points = scores.victory_points(game, game.battles[battle.id])
    told = (battle.id, battle.sides, result, manner, by, reason, own_battle)
    game.record(events.Settled(*told, points, battle.lineup, winner, major))


def settle_silent_battles(game: Game, cut_short: bool = False) -> None:
    """Lets unanswered reports stand and decides unplayed battles. Recorded games are left."""
    for number in [battle.id for battle in unsettled(game) if battle.kind != "recorded"]:
        battle = game.battles[number]
        if battle.report is None:
            result = "void" if cut_short else _unplayed_result(game, battle)
            _settle(game, battle, Said(result), "unplayed", "deadline")
        elif battle.status == "reported":
            uphold(game, battle, "silence")


def _unplayed_result(game: Game, battle: Battle) -> Verdict:
    if game.options.unplayed != "roll_off":
        return game.options.unplayed
    roll = game.dice.roll(2, "roll_off", battle.turn, battle.attacker)
    return "attacker" if roll == 1 else "defender"


def hold_for_dispute(game: Game) -> bool:
    if game.clock.held_for_dispute or all(b.status != "disputed" for b in game.turn_battles()):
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
            _settle(game, battle, Said(result), "forfeit", "withdrawal")
            if game.progress.phase == Phase.SEASON_BREAK and not battle.at_once:
                results.apply_late(game, game.battles[battle.id])


def void_carried(game: Game) -> None:
    for battle in game.turn_battles():
        if battle.status == "carried":
            _settle(game, battle, Said("void"), "unplayed", "deadline")


def carry_in(game: Game) -> None:
    """Brings the battles that were carried over into the turn that has just opened."""
    for battle in list(game.battles.values()):
        if battle.status == "carried" and not battle.superseded:
            turn = game.progress.turn
            game.set_battle(battle.id, turn=turn, status="open", carried=True, carry_asked_by=None)
            limits.place(game, battle)
