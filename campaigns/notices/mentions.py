"""Whom a campaign's Discord channel calls on.

Everybody in the channel sees who is mentioned, when and in what order, so none of these may depend
on a secret. The reminder before a deadline is never one: a standing order spares its player.
"""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from campaigns.models import Campaign, Notice
from campaigns.notices import facts
from campaigns.notices.facts import Fact
from campaigns.notices.second_thoughts import SecondThoughts
from campaigns.selectors.situation import Situation

Mentioned = (
    facts.YourGo
    | facts.OrdersWanted
    | facts.OpenTurn
    | facts.UnderAttack
    | facts.Paired
    | facts.Contest
    | facts.ReportToConfirm
    | facts.Reminded
)


class Mention(NamedTuple):
    """With no facts, there is no longer anything to mention them for."""

    player: int
    account: User
    facts: list[Fact]
    notices: list[int]


def is_wanted(account: User, told: list[Fact]) -> bool:
    return bool(account.discord_id) and any(isinstance(fact, Mentioned) for fact in told)


def unposted(campaign: Campaign) -> QuerySet[Notice]:
    return campaign.notices.filter(mention_waiting=True)


def waiting(situation: Situation, up_to_entry: int) -> list[Mention]:
    """One for each person, by seat: the order in which notices are written follows secrets."""
    rows = unposted(situation.campaign).filter(entry__lte=up_to_entry).select_related("account")
    by_reader = defaultdict(list)
    for notice in rows.order_by("player", "pk"):
        by_reader[notice.player or 0, notice.account].append(notice)
    since = SecondThoughts(situation)
    mentions = []
    for (player, account), notices in by_reader.items():
        standing = [fact for notice in notices for fact in since.still_to_send(notice)]
        told: list[Fact] = [fact for fact in standing if isinstance(fact, Mentioned)]
        listens = account.discord_id and account.is_active
        mentions.append(Mention(player, account, told if listens else [], [n.pk for n in notices]))
    return mentions
