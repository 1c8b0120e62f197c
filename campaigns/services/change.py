"""The one road for every change: settle what is due, lock, check, write, journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, JournalEntry, Player
from campaigns.notices import outbox
from campaigns.rules import engine
from campaigns.rules.engine import Outcome
from campaigns.rules.events import Event
from campaigns.rules.moves import Phase
from campaigns.rules.state import State
from campaigns.selectors.access import Actor, Viewer, by_link, organises
from campaigns.selectors.link_visitors import SeatVisitor
from campaigns.selectors.situation import Situation, load, options_of, setup_for
from campaigns.services import repeats
from campaigns.services.ahead import Ahead, is_slow_to_settle
from campaigns.services.revealing import reveal_attached_lists
from campaigns.services.rows import merged, write_state
from campaigns.services.ways_in import end_link
from rulekit.refusal import Forbidden, Refusal


def _as_stored(value: object) -> Any:
    """Through JSON, to leave a row in memory as a fresh read would give it."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Change:
    """A campaign under its lock, as one account or one link's visitor may change it."""

    def __init__(self, situation: Situation, actor: Actor | None, now: datetime) -> None:
        self.situation = situation
        self.campaign = situation.campaign
        self.actor = actor
        self.account = actor if isinstance(actor, User) else None
        self.now = now

    def viewer(self) -> Viewer:
        """Read under the lock, so that a seat or a role just lost no longer counts."""
        if isinstance(self.actor, SeatVisitor):
            return by_link(self.actor, self.situation.players.values())
        if self.account is None:
            return Viewer()
        return Viewer(self.account, organises(self.account, self.campaign), self._accounts_seat())

    def _accounts_seat(self) -> Player | None:
        players = self.situation.players.values()
        return next((p for p in players if self.account and p.account_id == self.account.pk), None)

    def end_organisers_link(self) -> None:
        """Its holder is back at their account, and what they do next may be secret."""
        if (seat := self._accounts_seat()) and seat.link_by_organiser:
            end_link(seat)

    def require_organiser(self) -> None:
        if not self.viewer().is_organiser:
            raise Forbidden("organisers_only")

    def require_unfinished(self) -> None:
        if self.campaign.phase == Phase.FINISHED:
            raise Refusal("finished")

    def commit(
        self,
        outcome: Outcome,
        kind: str,
        player: int | None = None,
        by_organiser: bool = False,
        old: State | None = None,
    ) -> None:
        """Writes the new state. An outcome with no events is secret, and leaves no entry.

        `old` is for an outcome that started from more rows than a situation loads.
        """
        campaign, old = self.campaign, old or self.situation.state
        if self.actor and outcome.events:
            repeats.limit(campaign, self.actor, kind, outcome.events[0], by_organiser)
        restore = write_state(campaign, self.situation.players, old, outcome.state)
        reveal_attached_lists(campaign, outcome)
        outbox.announce(self.situation, old, outcome, self.now, None if by_organiser else player)
        if outcome.options not in (None, self.situation.setup.options):
            campaign.options = _as_stored(outcome.options)
        if options_of(campaign) != self.situation.setup.options:
            restore["options"] = msgspec.to_builtins(self.situation.setup.options)
        if not outcome.events:
            # Kept apart from the journal, so that no rewind takes a secret move back with an entry.
            campaign.secret_restore = _as_stored(merged(campaign.secret_restore, restore))
            campaign.save(update_fields=["secret_restore"])
        else:
            campaign.secret_restore = {}
            campaign.version += 1
            campaign.save()
            JournalEntry.objects.create(
                campaign=campaign,
                number=campaign.version,
                at=self.now,
                turn=old.progress.turn,
                phase=old.progress.phase,
                kind=kind,
                actor=None if kind == "clock" else self.account,
                player=player,
                by_organiser=by_organiser,
                events=msgspec.to_builtins(outcome.events),
                restore=restore,
            )
        setup = setup_for(campaign, options_of(campaign), outcome.state.progress)
        self.situation = replace(self.situation, setup=setup, state=outcome.state.without_history())

    def note(self, event: Event, by_organiser: bool = True) -> None:
        """Journals a change made outside the rules, and saves the campaign's row."""
        self.commit(Outcome(self.situation.state, [event]), "set_up", by_organiser=by_organiser)

    def settle(self, ahead: Ahead | None = None) -> bool:
        """Applies a deadline that has passed, if there is one."""
        situation = self.situation
        wake_at = situation.state.clock.wake_at
        if wake_at is None or self.now < wake_at:
            return False
        outcome = ahead.outcome_in(situation) if ahead else None
        outcome = outcome or engine.settle(situation.setup, situation.state, self.now)
        self.commit(outcome, "clock")
        return bool(outcome.events)


@contextmanager
def changing(
    campaign_id: int, actor: Actor | None, now: datetime | None = None
) -> Iterator[Change]:
    """Each passed deadline is settled in a transaction of its own, which a refusal leaves."""
    ahead = None
    while True:
        with transaction.atomic():
            # On SQLite the transaction itself is the lock.
            campaign = get_object_or_404(Campaign.objects.select_for_update(), pk=campaign_id)
            now = now or timezone.now()
            change = Change(load(campaign), actor, now)
            if ahead or not is_slow_to_settle(change.situation, now):
                if change.settle(ahead):
                    continue
                change.end_organisers_link()
                try:
                    yield change
                except Refusal as refusal:
                    refusal.context = change.situation.names
                    raise
                return
        situation = change.situation
        ahead = Ahead(situation, engine.settle(situation.setup, situation.state, now))
