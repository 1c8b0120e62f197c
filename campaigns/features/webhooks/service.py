"""Setting a campaign's webhook, and posting its journal there. Posting takes no campaign's lock."""

import logging
from copy import copy
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables
from msgspec.structs import replace

from accounts.models import User
from campaigns.features.webhooks import discord
from campaigns.features.webhooks.selector import Post, next_post
from campaigns.models import Campaign, Notice, Webhook
from campaigns.notices import mentions
from campaigns.rules.events import TurnEnded
from campaigns.selectors.journal import events_of
from campaigns.selectors.past import as_it_ended, options_before, restored
from campaigns.selectors.posters import map_png
from campaigns.selectors.situation import Situation, read, setup_for
from campaigns.services.change import changing
from rulekit.refusal import Malformed, Refusal

logger = logging.getLogger(__name__)

HOLD = timedelta(minutes=5)
FIRST_RETRY_SECONDS, SLOWEST_RETRY_SECONDS = 30, 3600
# A long backlog gives way to other campaigns, and goes on at the next sweep.
POSTS_A_RUN = 4
# A 400 that gives no known reason is put down to the post's words at this try.
TRIES_OF_A_REJECTED_POST = 3


@sensitive_variables()
def set_webhook(campaign: Campaign, account: User, address: str, language: str) -> None:
    """A blank address keeps the old one. Saving takes up whatever is still waiting, at once."""
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        if language not in dict(settings.LANGUAGES):
            raise Malformed("unknown_language", choices=", ".join(dict(settings.LANGUAGES)))
        address, rows = address.strip(), Webhook.objects.filter(campaign=campaign)
        is_new = not rows.update(language=language)
        if is_new or address:
            discord.check_address(address)
        if is_new:
            rows.create(
                campaign=campaign, address=address, language=language, entry=change.campaign.version
            )
            mentions.unposted(campaign).update(mention_waiting=False)
            return
        if address:
            rows.exclude(address=address).update(address=address, problem="", not_before=None)
        # A pause that Discord asked for still holds.
        failing = rows.exclude(problem__in=("", "rate_limit"))
        failing.update(problem="", not_before=None)
        rows.update(failures=0, most_lines=None, skipped_at=None)


def remove_webhook(campaign: Campaign, account: User) -> None:
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        Webhook.objects.filter(campaign=campaign).delete()


def queue_test(campaign: Campaign, account: User) -> None:
    with changing(campaign.pk, account) as change:
        change.require_organiser()
        working = Webhook.objects.filter(campaign=campaign).exclude(problem="gone")
        if not working.update(test_waiting=True):
            raise Refusal("no_webhook")


def due_webhooks() -> list[int]:
    return list(_due(timezone.now()).values_list("pk", flat=True))


def post_due(webhook_id: int) -> None:
    for _attempt in range(POSTS_A_RUN):
        now = timezone.now()
        # One statement, so that of two workers only one finds the row free.
        if not _due(now).filter(pk=webhook_id).update(held_until=now + HOLD):
            return
        _post_next(Webhook.objects.filter(pk=webhook_id, held_until=now + HOLD))


def _due(now: datetime) -> QuerySet[Webhook]:
    # A subquery, not a join: an UPDATE then tests the hold on the very row that it locks.
    behind = Webhook.objects.filter(entry__lt=F("campaign__version")).values("pk")
    to_mention = Notice.objects.filter(mention_waiting=True).values("campaign")
    return Webhook.objects.exclude(problem="gone").filter(
        Q(test_waiting=True) | Q(pk__in=behind) | Q(campaign__in=to_mention),
        Q(not_before=None) | Q(not_before__lte=now),
        Q(held_until=None) | Q(held_until__lte=now),
    )


def _post_next(held: QuerySet[Webhook]) -> None:
    webhook = held.select_related("campaign").first()
    if webhook is None:
        return
    try:
        answer = _send(held, webhook)
    except Exception:
        logger.exception("Could not post the journal of %s", webhook.campaign.slug)
        answer = discord.Answer("fault")
    _record(held.filter(address=webhook.address), webhook, answer)
    held.update(held_until=None)


def _send(held: QuerySet[Webhook], webhook: Webhook) -> discord.Answer:
    with translation.override(webhook.language):
        situation = read(webhook.campaign)
        post = next_post(situation, webhook)
        picture = _picture(situation, post)
    if not post.size:
        _move_past(held, webhook, post)
        return discord.Answer()
    answer = discord.send(webhook.address, post.text, picture, post.pinged)
    if picture and _will_never_pass(webhook, answer):
        answer = discord.send(webhook.address, post.text)
    if _will_never_pass(webhook, answer):
        _close_in(held, webhook, post)
        return discord.Answer(wait=answer.wait)
    if not answer.problem:
        _move_past(held, webhook, post)
        held.update(posted_at=timezone.now(), most_lines=None)
    return answer


def _will_never_pass(webhook: Webhook, answer: discord.Answer) -> bool:
    tries = webhook.failures + 1 if webhook.problem == "rejected" else 1
    is_known = tries >= TRIES_OF_A_REJECTED_POST or webhook.most_lines is not None
    return answer.problem == "blocked" or (answer.problem == "rejected" and is_known)


def _close_in(held: QuerySet[Webhook], webhook: Webhook, post: Post) -> None:
    """Halves a post that Discord will not take, down to the one line that is then left out."""
    held.update(most_lines=max(post.size // 2, 1))
    if post.size == 1:
        _move_past(held, webhook, post)
        held.update(skipped_at=timezone.now())


def _move_past(held: QuerySet[Webhook], webhook: Webhook, post: Post) -> None:
    tested = {"test_waiting": False} if webhook.test_waiting else {}
    held.update(entry=post.entry, lines=post.lines, **tested)
    Notice.objects.filter(pk__in=post.notices).update(mention_waiting=False)


def _record(row: QuerySet[Webhook], webhook: Webhook, answer: discord.Answer) -> None:
    failures, wait = webhook.failures + 1 if answer.problem else 0, answer.wait
    if failures and not (answer.problem == "rate_limit" and wait):
        wait = max(wait, min(FIRST_RETRY_SECONDS * 2 ** (failures - 1), SLOWEST_RETRY_SECONDS))
    row.update(
        problem=answer.problem,
        status=answer.status,
        failures=failures,
        not_before=timezone.now() + timedelta(seconds=wait) if wait else None,
    )


def _picture(situation: Situation, post: Post) -> bytes | None:
    """The map as the turn left it, however late the post is."""
    if not post.ends_turn or situation.campaign.is_series:
        return None
    campaign = copy(situation.campaign)
    entry, *later = campaign.journal.filter(number__range=(post.entry, campaign.version)).order_by(
        "number"
    )
    steps = [row.restore for row in reversed(later)]
    turn = [event.turn for event in events_of(entry) if isinstance(event, TurnEnded)][-1]
    state = as_it_ended(restored(replace(situation.state, battles={}), steps), entry, turn)
    campaign.turn = turn
    setup = setup_for(campaign, options_before(campaign, steps), state.progress)
    then = Situation(campaign, situation.players, setup, state)
    return map_png(then, _("After turn %(turn)s") % {"turn": turn})
