"""Writing notices, under the campaign's lock and in the change's own transaction."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta

import msgspec
from django.db.models import Exists, OuterRef

from accounts.models import Device, User
from campaigns.models import Campaign, Notice
from campaigns.notices import audience, duties, facts, folding, mentions, push
from campaigns.notices.facts import Fact
from campaigns.rules.engine import Outcome
from campaigns.rules.game import Game
from campaigns.rules.state import Clock, State
from campaigns.selectors.situation import Situation

LONGEST_WARNING = timedelta(hours=24)
HAS_DEVICE = "has_device"


def tell(situation: Situation, players: Iterable[int], fact: Fact, now: datetime) -> None:
    """Tells these seats one fact, for a change made outside the rules."""
    _write(situation, {player: [fact] for player in players}, [], now, situation.campaign.version)


def announce(
    situation: Situation, old: State, outcome: Outcome, now: datetime, mover: int | None = None
) -> None:
    """One notice at most for each person. The caller then saves the campaign's row."""
    campaign, clock = situation.campaign, outcome.state.clock
    if clock.deadline != old.clock.deadline:
        campaign.remind_at = clock.deadline and (
            clock.deadline - min(LONGEST_WARNING, (clock.deadline - now) / 4)
        )
    _set_alarm(campaign, clock)
    if outcome.events:
        told = audience.for_players(old, outcome, mover), audience.for_organisers(outcome)
        _write(situation, *told, now, campaign.version + 1)


def remind(situation: Situation, now: datetime) -> None:
    """Clearing `remind_at` under the lock is what makes it one reminder for each deadline."""
    campaign, clock = situation.campaign, situation.state.clock
    if not (campaign.remind_at and clock.deadline) or clock.paused_at or now < campaign.remind_at:
        return
    owed = duties.owed(Game(situation.setup, situation.state, now))
    told = {player: [facts.DeadlineNear(clock.deadline, *duty)] for player, duty in owed.items()}
    _write(situation, told, [], now, campaign.version)
    campaign.remind_at = None
    _set_alarm(campaign, clock)
    campaign.save(update_fields=["remind_at", "wake_at"])


def _set_alarm(campaign: Campaign, clock: Clock) -> None:
    campaign.wake_at = clock.wake_at and min(clock.wake_at, campaign.remind_at or clock.wake_at)


def _write(
    situation: Situation,
    for_players: Mapping[int, Sequence[Fact]],
    for_organisers: Sequence[Fact],
    now: datetime,
    entry: int,
) -> None:
    told: dict[User, list[Fact]] = defaultdict(list)
    seats: dict[User, int] = {}
    holders = {number: situation.players[number].account_id for number in for_players}
    # Asked along with the accounts, so that people with no device cost no query.
    has_device = {HAS_DEVICE: Exists(Device.objects.filter(account=OuterRef("pk")))}
    accounts = User.objects.annotate(**has_device).in_bulk(set(holders.values()) - {None})
    for number, own in for_players.items():
        if account := accounts.get(holders[number]):
            told[account] += own
            seats[account] = number
    if for_organisers:
        for organiser in situation.campaign.organisers.annotate(**has_device):
            told[organiser] += for_organisers
    written = (
        Notice(
            account=account,
            campaign=situation.campaign,
            player=seats.get(account),
            at=now,
            entry=entry,
            facts=msgspec.to_builtins(own),
            is_parting=isinstance(own[0], facts.SeatLost),
            is_secret=any(map(facts.is_secret, own)),
            mention_waiting=mentions.is_wanted(account, own),
            mail_due=now if any(account.gets_mail_about(fact.topic) for fact in own) else None,
        )
        for account, own in told.items()
        if account.is_active
    )
    notices = Notice.objects.bulk_create([folding.folded(n, told[n.account]) for n in written])
    pushed = (one for one in notices if getattr(one.account, HAS_DEVICE) and not one.repeats)
    push.queue({one: told[one.account] for one in pushed})
