"""What results do to the map and the scores, and how a past one is amended."""

from campaigns.rules import casualties, claims, counters, events, limits, scores, seasons
from campaigns.rules.game import Game
from campaigns.rules.moves import Rule
from campaigns.rules.state import Battle, seats_in
from rulekit.refusal import Refusal


def stake_won(game: Game, battle: Battle) -> str | None:
    if battle.winner is None or battle.winner in battle.no_land:
        return None
    if battle.kind == "contest":
        return battle.target
    if battle.no_land:
        return None
    if battle.result == "attacker":
        return battle.target
    return battle.source if game.options.defender_captures else None


def apply_results(game: Game) -> None:
    """As the turn ends. What applied at once has done so already."""
    game.set_clock(defaults_at=None)
    for battle in game.turn_battles():
        if battle.status in ("carried", "reported") or (battle.at_once and battle.applied):
            continue
        scores.fix_baggage_use(game, battle.id)
        casualties.debrief(game, battle)
        if battle.status == "disputed":
            game.record(events.DisputeLeftOpen(battle.id, battle.sides, battle.lineup))
        else:
            _apply(game, battle, take_stake=True)
    seasons.collect(game)


def apply_late(game: Game, battle: Battle) -> None:
    """For a battle that is settled at any other moment than its turn's end."""
    _apply(game, battle, take_stake=True)


def _apply(game: Game, battle: Battle, take_stake: bool, earns: bool = True) -> None:
    _tally(game, battle, 1)
    sector = stake_won(game, battle) if take_stake else None
    holder = game.owners.get(sector or "")
    if sector and battle.winner:
        _capture(game, battle, sector, battle.winner)
    seized = None if battle.kind == "recorded" else seasons.seize(game, battle)
    game.set_battle(
        battle.id, captured=sector, captured_from=holder, artefact_seized=seized, applied=True
    )
    if earns:
        claims.earn(game, game.battles[battle.id], battle.players)
        counters.pay_battle(game, battle)


def _capture(game: Game, battle: Battle, sector: str, player: int) -> None:
    # After a correction, the holder need not be the other side.
    holder = game.owners.get(sector)
    if holder == player:
        return
    game.give(sector, player)
    if battle.kind == "contest" and holder is None:
        game.record(events.ContestWon(player, sector, battle.id))
        return
    game.record(events.Captured(player, holder or battle.opponent_of(player), sector, battle.id))
    _note_if_wiped_out(game, holder)


def _note_if_wiped_out(game: Game, player: int | None) -> None:
    if player and not game.realm(player):
        for ruler in game.rulers(player):
            game.record(events.WipedOut(ruler))


def _tally(game: Game, battle: Battle, sign: int) -> None:
    played = battle.was_played
    for party, scored in zip(battle.parties, scores.by_side(game, battle), strict=True):
        for player in seats_in(party):
            seat, unscored = game.seats[player], player in battle.no_score
            won = player in battle.winners and battle.manner != "unplayed"
            game.set_seat(
                player,
                played=max(seat.played + sign * played, 0),
                won=max(seat.won + sign * won, 0),
                unscored_played=max(seat.unscored_played + sign * played * unscored, 0),
                unscored_won=max(seat.unscored_won + sign * won * unscored, 0),
                victory_points=seat.victory_points + sign * scored * played,
            )


def promote_after(game: Game, called_off: Battle) -> None:
    """A battle that is called off takes no place in the turn's order, so later ones move up."""
    for before in game.turn_battles():
        if before.id <= called_off.id or set(before.players).isdisjoint(called_off.players):
            continue
        limits.place(game, before)
        if before.applied and (after := game.battles[before.id]) != before:
            _tally(game, before, -1)
            _tally(game, after, 1)
            if promoted := sorted({*before.no_land} - {*after.no_land}):
                _take_stake_late(game, after)
                claims.earn(game, game.battles[after.id], promoted)


def _take_stake_late(game: Game, battle: Battle) -> None:
    """Only while the sector is as the battle left it."""
    sector, winner = stake_won(game, battle), battle.winner
    if sector is None or winner is None or battle.captured:
        return
    holder = game.owners.get(sector)
    loser = None if battle.kind == "contest" else battle.opponent_of(winner)
    if game.share_realm(holder, loser) and claims.can_pay_for_stake(game, battle, sector):
        _capture(game, battle, sector, winner)
        game.set_battle(battle.id, captured=sector, captured_from=holder)
        claims.pay_for_stake(game, game.battles[battle.id])


def amend(game: Game, before: Battle, move: Rule) -> None:
    """Undoes a past battle's effects and applies those of the ruling, which is already stored."""
    scores.fix_baggage_use(game, before.id)
    after = game.battles[before.id]
    earns_again = _earning(before) != _earning(after)
    if earns_again:
        _take_back_claims(game, before, move)
    sector = stake_won(game, after)
    unchanged = sector is not None and (sector, after.winner) == (before.captured, before.winner)
    _tally(game, before, -1)
    if before.captured and before.winner and not unchanged:
        _give_back_stake(game, before, before.captured, before.winner, move)
    take = bool(sector and after.winner) and not unchanged
    if take and sector and after.winner:
        loser = None if after.kind == "contest" else after.opponent_of(after.winner)
        take = _may_move(game, sector, loser, after.winner, move)
    if (before.winner, before.manner) == (after.winner, after.manner) and not take:
        _tally(game, after, 1)
    else:
        _give_back_artefact(game, before)
        _apply(game, after, take, earns=False)
    game.set_battle(before.id, captured=sector if unchanged or take else None, applied=True)
    if unchanged:
        game.set_battle(before.id, captured_from=before.captured_from)
    if earns_again:
        claims.earn(game, game.battles[before.id], before.players)
    elif take:
        claims.pay_for_stake(game, game.battles[before.id])
    has_counted = before.status == "settled" and not before.was_called_off
    counters.pay_battle(game, after, before if has_counted else None)
    casualties.amend_debrief(game, after)


def _earning(battle: Battle) -> tuple[object, ...]:
    return battle.was_played, battle.winning_side, battle.major


def _take_back_claims(game: Game, battle: Battle, move: Rule) -> None:
    if not battle.claims:
        return
    game.record(events.ClaimsTakenBack(battle.id))
    for claim in battle.claims:
        if claim.sector and _may_move(game, claim.sector, claim.player, claim.taken_from, move):
            _hand_back(game, claim.sector, claim.taken_from)
    game.set_battle(battle.id, claims=(), claims_until=None)


def _hand_back(game: Game, sector: str, to: int | None) -> None:
    if (holder := game.owners.get(sector)) != to:
        game.give(sector, to)
        game.record(events.Reassigned(sector, to))
        _note_if_wiped_out(game, holder)


def _give_back_stake(game: Game, battle: Battle, sector: str, winner: int, move: Rule) -> None:
    if battle.kind == "contest":
        if _may_move(game, sector, winner, None, move):
            _hand_back(game, sector, None)
        return
    loser = battle.opponent_of(winner)
    if battle.captured_from and game.share_realm(battle.captured_from, loser):
        loser = battle.captured_from
    if _may_move(game, sector, winner, loser, move):
        _capture(game, battle, sector, loser)


def _may_move(game: Game, sector: str, expected: int | None, to: int | None, move: Rule) -> bool:
    holder = game.owners.get(sector)
    is_untouched = game.share_realm(holder, expected) and sector not in game.setup.changed_hands
    if is_untouched or game.share_realm(holder, to):
        return True
    if move.if_changed_hands is None:
        raise Refusal("sector_conflict", sector=sector, player=holder, opponent=to)
    return move.if_changed_hands == "transfer"


def _give_back_artefact(game: Game, battle: Battle) -> None:
    if battle.winner is not None:
        for artefact in seasons.carried_by(game, battle.winner):
            if artefact.id == battle.artefact_seized:
                seasons.hand_to(game, artefact, battle.opponent_of(battle.winner))
