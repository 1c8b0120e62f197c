"""An evening's changes: its battles, started together, and its results, entered together."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from accounts.models import User
from campaigns.models import Campaign
from campaigns.rules import combat, pairing, verdicts
from campaigns.rules.moves import Confirm, Move, Number, Pair, Report, Rule, SideIndex, Verdict
from campaigns.rules.state import Battle, ReportedResult
from campaigns.selectors.situation import with_battle
from campaigns.services.change import changing
from campaigns.services.play import make_move, organiser_seats
from campaigns.services.specs import MAX_PLAYERS
from rulekit.refusal import Forbidden, Refusal
from rulekit.text import Reason

# `unchanged` is for a battle that already had this result, and `reported` for `report_own`.
Fate = Literal["entered", "unchanged", "refused", "reported"]


class EnteredResult(Struct, frozen=True, forbid_unknown_fields=True):
    """With more than two sides, `winner` is the winning side's index from 0."""

    battle: Number
    result: Verdict
    forfeit: bool = False
    major: bool = False
    winner: SideIndex | UnsetType = UNSET


class Results(Struct, frozen=True, forbid_unknown_fields=True):
    """`turn` is the one that the results are for. `reason` is shown in the journal.

    With `report_own`, a battle that the caller may not rule on takes their word as a player.
    """

    turn: Number
    results: Annotated[list[EnteredResult], Meta(max_length=MAX_PLAYERS)]
    reason: Reason | None = None
    report_own: bool = False


@dataclass(frozen=True)
class Entry:
    battle: int
    fate: Fate
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Start:
    move: Pair
    # The battles that the organiser was told it would void.
    voids: frozenset[int]
    # The same for the same form sent twice.
    key: str


def start_battles(campaign: Campaign, account: User, start: Start) -> int:
    """Gives the number of new battles. It never voids one that the organiser was not shown."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        game = change.situation.game
        if any(b.id not in start.voids for b in pairing.in_the_way(game, start.move.pairs)):
            raise Refusal("stale")
        after = make_move(change.campaign, account, start.move, start.key, change.now)
        # Pairing may close conquest, whose standing orders declare battles of their own.
        asked = {frozenset(pair) for pair in start.move.pairs}
        new = (
            battle for number, battle in after.state.battles.items() if number not in game.battles
        )
        return sum(frozenset(battle.sides) in asked for battle in new)


def enter_results(campaign: Campaign, account: User, sent: Results) -> list[Entry]:
    """Each battle stands or falls alone, so one refusal does not cost the others."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        awaited = {battle.id for battle in combat.unsettled(change.situation.game)}
    entries = []
    # Those that the turn does not wait for, such as a carried one, go in before it can end.
    for result in sorted(sent.results, key=lambda result: result.battle in awaited):
        try:
            entries.append(Entry(result.battle, _enter(campaign, account, sent, result)))
        except Forbidden:
            raise
        except Refusal as refusal:
            entries.append(Entry(result.battle, "refused", refusal))
    return entries


def _enter(campaign: Campaign, account: User, sent: Results, result: EnteredResult) -> Fate:
    """Checked under the lock: a ruling would otherwise amend a result settled meanwhile."""
    with changing(campaign.pk, account) as change:
        situation, game = change.situation, change.situation.game
        battle = with_battle(situation, result.battle).battles.get(result.battle)
        if battle is None:
            raise Refusal("unknown_battle", number=result.battle)
        ruling = Rule(
            battle.id,
            result.result,
            sent.reason or "",
            result.forfeit,
            major=result.major,
            winner=result.winner,
            turn=sent.turn,
        )
        said = verdicts.read(battle, ruling)
        # A recorded game may wait for its answer beyond its own turn.
        of_this_turn = battle.turn == sent.turn or bool(battle.lineup)
        if of_this_turn and _is_settled_as(battle, said, result.forfeit):
            return "unchanged"
        if sent.turn != game.progress.turn or not game.is_current(battle):
            raise Refusal("stale")
        if battle.status == "settled":
            raise Refusal("battle_settled")
        move: Move = ruling
        seats = organiser_seats(situation, change.viewer())
        if sent.report_own and result.result != "void" and not combat.may_rule(battle, seats):
            word = battle.report
            if word is None or not _agrees(word, said, result.forfeit):
                told = (battle.id, result.result, result.forfeit)
                move = Report(*told, major=result.major, winner=result.winner, turn=sent.turn)
            elif seats[0] in battle.rivals_of(word.by):
                move = Confirm(battle.id, turn=sent.turn)
            else:
                return "unchanged"
        make_move(change.campaign, account, move, now=change.now)
        return "reported" if isinstance(move, Report) else "entered"


def _is_settled_as(battle: Battle, said: verdicts.Said, forfeit: bool) -> bool:
    same_manner = said.result == "void" or (battle.manner == "forfeit") == forfeit
    same_winner = (battle.result, battle.won_by) == (said.result, said.winner)
    return same_manner and same_winner and (battle.major or not said.major)


def _agrees(word: ReportedResult, said: verdicts.Said, forfeit: bool) -> bool:
    theirs = (word.result, word.winner, word.major, word.forfeit)
    return theirs == (said.result, said.winner, said.major, forfeit)
