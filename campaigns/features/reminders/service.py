"""Reminding those whom the campaign waits for."""

import math
from typing import NamedTuple

from accounts.models import Topic, User
from campaigns.features.reminders.selector import next_reminder_at, out_of_reach
from campaigns.models import Campaign, Player
from campaigns.notices import facts
from campaigns.notices.outbox import tell
from campaigns.rules import offers
from campaigns.services.change import changing
from rulekit.refusal import Refusal


class Round(NamedTuple):
    """Those `missed` have no account, or will only find it in their inbox."""

    reached: list[Player]
    missed: list[Player]


def remind(campaign: Campaign, account: User) -> Round:
    """It goes by the public duties, which no standing order or other secret changes."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        situation, now = change.situation, change.now
        if allowed := next_reminder_at(change.campaign, now):
            minutes = math.ceil((allowed - now).total_seconds() / 60)
            raise Refusal("reminded_already", minutes=minutes)
        game, own = situation.game, change.viewer().number
        duties = {number: duty for number, duty in offers.duties(game).items() if number != own}
        awaited = [player for number, player in situation.players.items() if number in duties]
        if not any(player.account_id for player in awaited):
            raise Refusal("nobody_to_remind")
        for number, duty in duties.items():
            battle = offers.battle_of_duty(game, number, duty)
            fact = facts.Reminded(game.progress.turn, duty, battle.id if battle else None)
            tell(situation, [number], fact, now)
        change.campaign.reminded_at = now
        change.campaign.save(update_fields=["reminded_at"])
        missed = [player for player in out_of_reach(situation, Topic.REMINDER) if player in awaited]
        return Round([player for player in awaited if player not in missed], missed)
