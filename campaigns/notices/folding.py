"""Past a few like notices in an hour, each replaces the last, and only the last is mailed."""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256

from campaigns.models import Notice
from campaigns.notices import facts
from campaigns.notices.facts import Fact
from web.guards.rates import spend
from web.problems import Problem

MAIL_WAITS = timedelta(minutes=30)
DATES = facts.DateProposed | facts.DateAgreed | facts.DateOff
# What somebody can cause again and again within one turn.
REPEATABLE = (
    DATES
    | facts.ReportToConfirm
    | facts.ReportDisputed
    | facts.DisputeToRule
    | facts.GameToRule
    | facts.UnderAttack
    | facts.Paired
    | facts.BattleOff
    | facts.CounterChanged
    | facts.TitleChanged
    | facts.CorrectionMade
    | facts.LinkMade
    | facts.SeatChangedHands
    | facts.OpponentChanged
)


def folded(notice: Notice, told: Sequence[Fact]) -> Notice:
    """For one that is about to be saved."""
    if not all(isinstance(fact, REPEATABLE) for fact in told):
        return notice
    campaign = notice.campaign
    where = campaign.pk, campaign.created_at, campaign.turn
    like = repr((where, notice.account_id, [*map(_likeness, told)]))
    digest = sha256(like.encode()).hexdigest()
    try:
        spend("like_notices", digest)
    except Problem:
        Notice.objects.filter(account=notice.account, campaign=campaign, repeats=digest).delete()
        notice.repeats, notice.mention_waiting = digest, False
        notice.mail_due = notice.mail_due and notice.mail_due + MAIL_WAITS
    return notice


def _likeness(fact: Fact) -> object:
    kind = "date" if isinstance(fact, DATES) else type(fact).__name__
    return kind, getattr(fact, "by", None), getattr(fact, "player", None)
