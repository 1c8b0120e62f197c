"""A whole evening's results, entered at once as the organiser's rulings."""

from dataclasses import dataclass
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.models import User
from campaigns.models import Campaign
from campaigns.rules.moves import Number, Rule, Verdict
from campaigns.selectors.situation import with_battle
from campaigns.services.change import changing
from campaigns.services.play import make_move
from campaigns.services.specs import MAX_PLAYERS
from rulekit.refusal import Forbidden, Refusal
from rulekit.text import Reason

# `unchanged` is for a battle that already had this result.
Fate = Literal["entered", "unchanged", "refused"]


class EnteredResult(Struct, frozen=True, forbid_unknown_fields=True):
    battle: Number
    result: Verdict
    forfeit: bool = False


class Results(Struct, frozen=True, forbid_unknown_fields=True):
    """`turn` is the one that the results are for. `reason` is shown in the journal."""

    turn: Number
    results: Annotated[list[EnteredResult], Meta(max_length=MAX_PLAYERS)]
    reason: Reason | None = None


@dataclass(frozen=True)
class Entry:
    battle: int
    fate: Fate
    refusal: Refusal | None = None


def enter_results(campaign: Campaign, account: User, sent: Results) -> list[Entry]:
    """Each battle stands or falls alone, so one refusal does not cost the others."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        carried = {b.id for b in change.situation.game.turn_battles() if b.status == "carried"}
    entries = []
    # The turn does not wait for a carried battle, so those go in before it can end.
    for result in sorted(sent.results, key=lambda result: result.battle not in carried):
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
        battle = with_battle(change.situation, result.battle).battles.get(result.battle)
        if battle is None:
            raise Refusal("unknown_battle", number=result.battle)
        same_manner = result.result == "void" or (battle.manner == "forfeit") == result.forfeit
        if battle.result == result.result and same_manner and battle.turn == sent.turn:
            return "unchanged"
        if battle.turn != sent.turn or battle not in change.situation.game.engagements().values():
            raise Refusal("stale")
        if battle.status == "settled":
            raise Refusal("battle_settled")
        reason = sent.reason or _("Entered from the club-night sheet.")
        move = Rule(battle.id, result.result, reason, result.forfeit, turn=sent.turn)
        make_move(change.campaign, account, move, now=change.now)
        return "entered"
