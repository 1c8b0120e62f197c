"""A campaign's webhook as its organisers see it, and what it has to post next."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from textwrap import shorten, wrap
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sending
from campaigns.features.webhooks.wording import escaped, word_problem
from campaigns.models import Campaign, Webhook
from campaigns.notices import mentions
from campaigns.notices.wording import path_for, word_notice
from campaigns.rules.events import TurnEnded
from campaigns.selectors.journal import Entry, entries
from campaigns.selectors.situation import Situation

# Discord's limit on a message, which some of its clients count in UTF-16 units.
LONGEST_POST = 2000
# Escaped or in UTF-16, a character is two units at most, so such a line always fits.
LONGEST_LINE = 900
LONGEST_CALL = 300
ENTRIES_A_POST = 50
SKIP_SHOWN_FOR = timedelta(days=7)


@dataclass(frozen=True)
class WebhookStatus:
    # Enough of the address to tell it from another, and none of its token.
    address: str
    language: str
    entries_waiting: int
    test_waiting: bool
    posted_at: datetime | None
    problem: str
    stopped: bool
    retry_at: datetime | None
    # When a line that Discord would not take was last left out, if within the past week.
    skipped_at: datetime | None = None


@dataclass(frozen=True)
class Post:
    """`entry` and `lines` are where the webhook's cursor stands once this is posted."""

    text: str
    entry: int
    lines: int = 0
    ends_turn: bool = False
    # The Discord ids that it mentions, and the notices that it thereby settles.
    pinged: tuple[str, ...] = ()
    notices: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        """In lines, below its heading."""
        return self.text.count("\n")


def webhook_status(campaign: Campaign) -> WebhookStatus | None:
    webhook = Webhook.objects.filter(campaign=campaign).first()
    if webhook is None:
        return None
    parts, skipped = urlsplit(webhook.address), webhook.skipped_at
    return WebhookStatus(
        address=f"{parts.netloc}/…{parts.path.split('/')[-2][-4:]}/…",
        language=webhook.language,
        entries_waiting=max(campaign.version - webhook.entry, 0),
        test_waiting=webhook.test_waiting,
        posted_at=webhook.posted_at,
        problem=word_problem(webhook),
        stopped=webhook.stopped,
        retry_at=webhook.not_before if webhook.problem and not webhook.stopped else None,
        skipped_at=skipped if skipped and timezone.now() - skipped < SKIP_SHOWN_FOR else None,
    )


def next_post(situation: Situation, webhook: Webhook) -> Post:
    """As much as fits, in the active language. A turn's end closes a post, for its picture."""
    campaign = situation.campaign
    text = f"**{escaped(campaign.name)}**"
    if webhook.test_waiting:
        test = _("This is a test. The campaign’s journal is posted here.")
        return Post(f"{text}\n{escaped(test)}", webhook.entry, webhook.lines)
    if webhook.entry >= campaign.version:
        return _mentions(situation, webhook, text)
    last, skip = min(campaign.version, webhook.entry + ENTRIES_A_POST), webhook.lines
    for entry in reversed(entries(situation, before=last + 1, size=last - webhook.entry)):
        for sent, line in enumerate(_lines(entry)[skip:], skip):
            longer = f"{text}\n{line}"
            if not _fits(longer, webhook):
                return Post(text, entry.number - 1, sent)
            text = longer
        if any(isinstance(line.event, TurnEnded) for line in entry.lines):
            return Post(text, entry.number, ends_turn=True)
        skip = 0
    return Post(text, last)


def _mentions(situation: Situation, webhook: Webhook, text: str) -> Post:
    """They follow the entries that explain them, in a post of their own."""
    pinged: list[str] = []
    notices: list[int] = []
    for mention in mentions.waiting(situation, webhook.entry):
        if mention.facts:
            longer = f"{text}\n{_call(situation, mention)}"
            if not _fits(longer, webhook):
                break
            text = longer
            pinged.append(mention.account.discord_id)
        notices += mention.notices
    return Post(text, webhook.entry, pinged=tuple(pinged), notices=tuple(notices))


def _call(situation: Situation, mention: mentions.Mention) -> str:
    """It names the army, which shows whose doing it is if the id is somebody else's."""
    names, account = situation.names, mention.account
    title, _paragraphs = word_notice(mention.facts, names)
    words = shorten(f"{names.player(mention.player)} · {title}", LONGEST_CALL, placeholder="…")
    link = sending.link(account, path_for(mention.facts, situation.campaign))
    line = f"<@{account.discord_id}> {escaped(words)}"
    return f"{line} <{link}>" if link.startswith("http") else line


def _fits(text: str, webhook: Webhook) -> bool:
    is_short = webhook.most_lines is None or text.count("\n") <= webhook.most_lines
    return is_short and len(text.encode("utf-16-le")) // 2 <= LONGEST_POST


def _lines(entry: Entry) -> list[str]:
    texts = [line.text for line in entry.lines]
    if entry.by_organiser:
        texts[-1] += f" ({entry.author})"
    return [escaped(piece) for text in texts for piece in wrap(text, LONGEST_LINE)]
