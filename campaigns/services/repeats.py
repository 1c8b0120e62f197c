"""The journal only grows, so what one person can do over and over is limited."""

from hashlib import sha256

from django.conf import settings

from campaigns.models import Campaign
from campaigns.rules import events
from campaigns.rules.events import Event
from campaigns.selectors.access import Actor
from rulekit.refusal import Refusal
from web.guards.rates import spend
from web.problems import Problem
from web.visitors import known_as

# Kinds of entry that no rule of the game bounds. Resuming is left out: it follows a pause.
REPEATABLE = {
    *("set_up", "new_map", "news", "report", "withdraw_report", "dispute", "challenge"),
    *("record_game", "call_off", "adjust_counter", "carry_over", "away", "withdraw", "return"),
    *("enter_losses", "pause", "set_deadline", "give_title", "take_back_title", "award"),
}


def limit(campaign: Campaign, actor: Actor, kind: str, event: Event, by_organiser: bool) -> None:
    """Refuses one too many like entries in a turn. Counted in the cache, so it costs no query."""
    is_leaving = isinstance(event, events.SeatChanged) and event.change in ("vacated", "removed")
    if kind not in REPEATABLE or is_leaving:
        return
    # An organiser rightly does one thing for each of hundreds of armies or battles.
    about = _subject(event) if by_organiser else None
    where = campaign.pk, campaign.created_at, campaign.turn
    like = repr((where, known_as(actor), kind, type(event).__name__, about))
    try:
        spend("repeats", sha256(like.encode()).hexdigest())
    except Problem as problem:
        # A 429 would make a page's outbox wait, and hold up every other press.
        rate, minutes = settings.RATE_LIMITS["repeats"], -(-problem.retry_after // 60)
        raise Refusal("too_many_repeats", count=rate and rate.most, minutes=minutes) from None


def _subject(event: Event) -> object:
    if isinstance(event, events.CounterAdjusted):
        return event.gains[0].player
    return getattr(event, "player", None), getattr(event, "battle", None)
